"""Dice notation: read it, say it in words, roll it, and give its exact odds."""

from gmrules.dice.distribution import TooCostly
from gmrules.dice.exact import Odds, odds
from gmrules.dice.reading import parse
from gmrules.dice.rolling import Roll, roll
from gmrules.dice.sources import Dice, SeededDice, TypedDice
from gmrules.dice.syntax import NotationError
from gmrules.dice.words import in_words

__all__ = [
    "Dice",
    "NotationError",
    "Odds",
    "Roll",
    "SeededDice",
    "TooCostly",
    "TypedDice",
    "in_words",
    "odds",
    "parse",
    "roll",
]
