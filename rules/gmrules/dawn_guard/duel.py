"""A duel's odds, solved over every pair of healths."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gmrules.dice import TooCostly
from gmrules.exchange import Blow

MAX_HEALTH = 2_000


class Duel(NamedTuple):
    """The chance of each way that a fight to the finish can end."""

    first: float
    second: float
    both: float
    neither: float = 0.0  # 1 if nobody can ever be hurt, and 0 otherwise


ENDLESS = Duel(first=0.0, second=0.0, both=0.0, neither=1.0)


def _whole_turn(own: Sequence[Blow], reply: Sequence[Blow]) -> list[tuple[int, int, float]]:
    """(damage to the one whose turn it is, to the other, chance), once all counters have played out."""
    countered, recountered = (
        sum((b.chance for b in side if b.countered), Fraction(0)) for side in (own, reply)
    )
    ends = float(1 - countered * recountered)
    if not ends:
        return []
    direct = [(b.to_attacker, b.to_defender, float(b.chance) / ends) for b in own if not b.countered]
    share = float(countered) / ends
    return direct + [
        (b.to_defender, b.to_attacker, float(b.chance) * share) for b in reply if not b.countered
    ]


def solve(first_health: int, second_health: int, first: Sequence[Blow], second: Sequence[Blow]) -> Duel:
    """`first` and `second` are the blows of each one's attack. The first named starts."""
    if not first_health or not second_health:
        return Duel(float(first_health > 0), float(second_health > 0), float(first_health == second_health))
    if max(first_health, second_health) > MAX_HEALTH:
        raise TooCostly(f"A duel is forecast up to {MAX_HEALTH:,} health a side.")
    turns = [_whole_turn(first, second), [(b, a, chance) for a, b, chance in _whole_turn(second, first)]]
    if not turns[0]:
        return ENDLESS
    capped = [[(min(a, first_health), min(b, second_health), p) for a, b, p in turn] for turn in turns]
    return Duel(*_sweep(first_health, second_health, capped))


def _sweep(rows: int, columns: int, turns: list[list[tuple[int, int, float]]]) -> list[float]:
    """Every turn hurts someone, so the healths with one sum depend only on smaller sums.

    `table[turn, sum, first's health, ending]` is filled one sum at a time, each by one matrix product.
    Both indices are padded, so that a blow that overshoots 0 still lands in the table.
    """
    import numpy as np
    from numpy.lib.stride_tricks import as_strided

    reach = max(a for turn in turns for a, _, _ in turn)
    depth = max(a + b for turn in turns for a, b, _ in turn)
    kernel = np.zeros((2, reach + 1, depth))
    for turn, blows in enumerate(turns):
        for a, b, chance in blows:
            kernel[1 - turn, reach - a, depth - a - b] += chance
    health = np.arange(-reach, rows + 1)
    other = np.arange(-depth, rows + columns + 1)[:, None] - health
    endings = np.stack(
        [(health > 0) & (other <= 0), (health <= 0) & (other > 0), (health <= 0) & (other <= 0)], -1
    )
    table = np.stack([endings, endings], dtype=float).reshape(2, len(other), -1)
    spread = np.zeros((2, reach + 1, table.shape[2]))
    by_turn, by_damage, by_cell = spread.strides
    # Row d of `spread`, read d healths further along, is what damage (reach - d) contributes.
    aligned = as_strided(spread, (2, reach + 1, 3 * (rows + 1)), (by_turn, by_damage + 3 * by_cell, by_cell))
    for total in range(2, rows + columns + 1):
        low, high = 3 * max(1, total - columns), 3 * min(rows, total - 1) + 3
        wide = slice(low, high + 3 * reach)
        np.matmul(kernel, table[:, total : total + depth, wide], out=spread[:, :, wide])
        table[::-1, total + depth, low + 3 * reach : high + 3 * reach] = aligned[:, :, low:high].sum(axis=1)
    return [min(1.0, float(chance)) for chance in table[0, -1, -3:]]
