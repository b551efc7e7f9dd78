"""Prints the seconds that we, and then icepool, take over two pools of ten dice. Neither has it cached."""

from fractions import Fraction
from time import perf_counter

import icepool

from gmrules import load_rulebook
from gmrules.character import Fighter
from gmrules.ids import CharacterId

_BOOK = """format = 1
id = "pools"
title = "Pools"
stats.pool = {}
[[moves]]
name = "Push"
against = true
dice = { x = "(a.pool)d6>=5", y = "(b.pool)d6>=5" }
outcomes = [{ id = "won", when = "x > y" }, { id = "level", when = "x == y" }, { id = "lost" }]
"""


def _ours(size: int) -> tuple[float, Fraction]:
    game = load_rulebook(_BOOK)
    pair = {CharacterId(n): Fighter(CharacterId(n), game.character("x", pool=size)) for n in (1, 2)}
    declared, began = game.declare(*pair.values()), perf_counter()
    chance = game.chances(declared, pair)["won"]
    return perf_counter() - began, chance


def _theirs(size: int) -> tuple[float, Fraction]:
    began = perf_counter()
    pool = size @ icepool.d6.map(lambda face: int(face >= 5))
    chance = icepool.map(lambda x, y: (x > y) - (x < y), pool, pool).probability(1)
    return perf_counter() - began, chance


if __name__ == "__main__":
    _ours(1), _theirs(1)  # loads whatever each needs
    (ours, our_chance), (theirs, their_chance) = _ours(10), _theirs(10)
    assert our_chance == their_chance
    print(ours, theirs)
