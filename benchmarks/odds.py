"""Exact odds beside icepool, and the duel beside a plain-Python solver of the same chain."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isclose
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import icepool
from icepool import d

from benchmarks.measuring import Row, duration, faster, medians
from gmrules.character import Fighter
from gmrules.dawn_guard import DawnGuard
from gmrules.dice import odds
from gmrules.exchange import Blow
from gmrules.forecast import duel
from gmrules.ids import CharacterId

EVERYDAY: dict[str, Callable[[], Any]] = {
    "d20": lambda: d(20),
    "2d6": lambda: 2 @ d(6),
    "3d6+2": lambda: 3 @ d(6) + 2,
    "8d6": lambda: 8 @ d(6),
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ icepool.Die([-1, 0, 1]),
    "2d20kh1+5": lambda: d(20).highest(2) + 5,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d6r1": lambda: 2 @ d(6).reroll([1], depth="inf"),
    "5d10>7": lambda: 5 @ (d(10) > 7),
    "1d10x10": lambda: d(10) * 10,
    "3d6!": lambda: 3 @ d(6).explode(depth=9),
}
_ALL: dict[str, Callable[[], Any]] = {**EVERYDAY, "100d100": lambda: 100 @ d(100)}


def _once(text: str) -> tuple[float, float]:
    """Runs in a new process, so that both sides are loaded but neither has the answer cached."""
    odds("3d5kh2")
    d(5).highest(3, 2)
    began = perf_counter()
    ours = odds(text)
    between = perf_counter()
    theirs = _ALL[text]()
    ended = perf_counter()
    assert isclose(ours.mean, theirs.mean(), abs_tol=1e-4)
    return between - began, ended - between


def _cold(text: str, rounds: int) -> tuple[float, float]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        ours, theirs = zip(*pool.map(_once, [text] * rounds, chunksize=1), strict=True)
    return median(ours), median(theirs)


def _plain_duel(health: int, blows: Sequence[Blow]) -> tuple[float, float, float]:
    """Two equals share one table: the endings for whoever is up, by their health and the other's."""
    counter = float(sum((blow.chance for blow in blows if blow.countered), Fraction(0)))
    direct = [
        (b.to_attacker, b.to_defender, float(b.chance) / (1 - counter**2)) for b in blows if not b.countered
    ]
    turn = direct + [(other, own, chance * counter) for own, other, chance in direct]
    table = [[(0.0, 0.0, 0.0)] * (health + 1) for _ in range(health + 1)]
    for total in range(2, 2 * health + 1):
        for mine in range(max(1, total - health), min(health, total - 1) + 1):
            wins = loses = both = 0.0
            for own, other, chance in turn:
                left, theirs = mine - own, total - mine - other
                if left > 0 and theirs > 0:
                    next_loses, next_wins, next_both = table[theirs][left]
                    wins += chance * next_wins
                    loses += chance * next_loses
                    both += chance * next_both
                elif left > 0:
                    wins += chance
                elif theirs > 0:
                    loses += chance
                else:
                    both += chance
            table[mine][total - mine] = wins, loses, both
    return table[health][health]


def measure(folder: Path) -> Iterator[Row]:
    times = {text: _cold(text, 5) for text in EVERYDAY}
    worst, (ours, theirs) = max(times.items(), key=lambda pair: pair[1][0] - pair[1][1])
    what, lag = f"Odds of a dozen rolls, beside icepool; the worst is `{worst}`", ours - theirs
    yield Row(what, duration(ours), duration(theirs), f"{lag * 1000:+.1f} ms", "≤ +5 ms", lag <= 0.005)
    yield faster("Odds of `100d100`, beside icepool", *_cold("100d100", 1), 100)
    game = DawnGuard()
    pair = (Fighter(CharacterId(who), game.character("Anyone", body=4, soul=20)) for who in (1, 2))
    blows = game.conflict.blows(*pair)
    assert all(map(isclose, duel.solve(120, 120, blows, blows), _plain_duel(120, blows)))
    ours, theirs = medians(9, lambda: duel.solve(120, 120, blows, blows), lambda: _plain_duel(120, blows))
    yield faster("Duel at 120 v 120, beside plain Python", ours, theirs, 5)
