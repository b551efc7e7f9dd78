"""Prints as JSON the seconds that we and icepool take over some pools, and we over a duel. None is cached."""

import json
from collections.abc import Callable
from fractions import Fraction
from time import perf_counter
from typing import Any

import icepool

from gmrules import load_rulebook
from gmrules.character import Fighter
from gmrules.ids import CharacterId
from gmscreen.paths import resource

_BOOK = """format = 2
id = "pools"
title = "Pools"
stats.n = {}
[[moves]]
name = "Push"
against = true
dice = { x = "(a.n)d6", y = "(b.n)d6" }
outcomes = [{ id = "yes", when = "WHEN" }, { id = "no" }]
"""
_SIZES = (5, 10, 20)


def _hits(size: int, least: int) -> Any:
    return size @ icepool.Die([int(face >= least) for face in range(1, 7)])


# Each with our formula, and icepool's way to the same chance.
_QUESTIONS: dict[str, tuple[str, Callable[[int], Any]]] = {
    "the highest of {}d6": ("highest(x) == 6", lambda size: icepool.d6.highest(size).probability(6)),
    "the sixes in {}d6": ("faces(x, 6) >= 2", lambda size: _hits(size, 6).probability(">=", 2)),
    "the matches in {}d6": (
        "matches(x) >= 4",
        lambda size: icepool.d6.pool(size).largest_count().probability(">=", 4),
    ),
    "two pools of {}d6": (
        "faces(x, 5, 6) > faces(y, 5, 6)",
        lambda size: ((pool := _hits(size, 5)) > pool).probability(True),
    ),
}


def _pair(game: Any, *sheets: Any) -> tuple[Any, dict[CharacterId, Any]]:
    pair = {CharacterId(n): Fighter(CharacterId(n), sheet) for n, sheet in enumerate(sheets, 1)}
    return game.declare(*pair.values()), pair


def _odds(when: str, theirs: Callable[[int], Fraction], size: int) -> tuple[float, float]:
    game = load_rulebook(_BOOK.replace("WHEN", when))
    declared = _pair(game, *[game.character("x", n=size)] * 2)
    began = perf_counter()
    our_chance = game.chances(*declared)["yes"]
    between = perf_counter()
    their_chance = theirs(size)
    ended = perf_counter()
    assert our_chance == their_chance
    return between - began, ended - between


def _duel(size: int, *gear: str) -> float:
    game = load_rulebook(resource("rulebooks", "lantern-and-loam.toml"))
    declared = _pair(game, *(game.character("x", hp=size, str=size, gear=own) for own in gear))
    began = perf_counter()
    assert list(game.outlook(*declared)) == ["duel"]
    return perf_counter() - began


if __name__ == "__main__":
    for question in _QUESTIONS.values():
        _odds(*question, 2)  # loads whatever each needs
    _duel(1, "Rope", "Rope")
    odds = {
        title.format(size): _odds(*question, size)
        for title, question in _QUESTIONS.items()
        for size in _SIZES
    }
    print(json.dumps({"odds": odds, "duel": _duel(20, "Spear, Helmet", "Halberd, Mail")}))
