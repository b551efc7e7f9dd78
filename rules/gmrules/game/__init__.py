"""A game, as shared code sees it: a definition, and five parts that each do one job."""

from gmrules.game.definition import AnyDefinition, GameDefinition
from gmrules.game.instance import AnyFighter, AnyGame, Game

__all__ = ["AnyDefinition", "AnyFighter", "AnyGame", "Game", "GameDefinition"]
