"""The exact odds of a duel, solved over every pair of healths."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmrules.dice import TooCostly
from gmrules.exchange import Blow

MAX_HEALTH = 2_000
_MOST_CELLS = 30_000_000  # held at once
_MOST_WORK = 1_000_000_000  # pairs of healths times different blows


class Duel(NamedTuple):
    """The chance of each way that a fight to the finish can end."""

    first: float
    second: float
    both: float
    neither: float = 0.0  # the chance that it goes on for ever


ENDLESS = Duel(first=0.0, second=0.0, both=0.0, neither=1.0)
# The state that follows a blow that hurts, and the damage to the first and the second fighter.
_Hurt = tuple[int, int, int]


def solve(first_health: int, second_health: int, first: Sequence[Blow], second: Sequence[Blow]) -> Duel:
    """Return a duel's odds. `first` and `second` are the blows of each one's attack. The first starts."""
    if not first_health or not second_health:
        return Duel(float(first_health > 0), float(second_health > 0), float(first_health == second_health))
    if max(first_health, second_health) > MAX_HEALTH:
        raise TooCostly(f"A duel is forecast up to {MAX_HEALTH:,} health a side.")
    if not (hurts := _next_hurts((first, second), first_health, second_health)):
        return ENDLESS
    ends = _sweep(first_health, second_health, hurts)
    return Duel(*ends, max(0.0, round(1 - sum(ends), 9)))


def _next_hurts(blows: Sequence[Sequence[Blow]], most_to_first: int, most_to_second: int) -> dict[_Hurt, Any]:
    """Return each blow that hurts, with its chance of being the next one from each state.

    States 0 and 1 begin the first's turn and the second's. States 2 and 3 are counters in those turns.
    """
    import numpy as np

    harmless = np.zeros((4, 4))
    direct: dict[_Hurt, Any] = defaultdict(lambda: np.zeros(4))
    for state, (turn, attacker) in enumerate(((0, 0), (1, 1), (0, 1), (1, 0))):
        for chance, to_attacker, to_defender, countered in blows[attacker]:
            after = (state + 2) % 4 if countered else 1 - turn
            to_first, to_second = (to_defender, to_attacker) if attacker else (to_attacker, to_defender)
            if to_first or to_second:
                direct[after, min(to_first, most_to_first), min(to_second, most_to_second)][state] += float(
                    chance
                )
            else:
                harmless[state, after] += float(chance)
    # Each doubling counts twice as many harmless blows. States that never hurt anyone add nothing.
    onward, power = np.eye(4), harmless
    for _ in range(40):
        onward, power = onward + power @ onward, power @ power
    return {hurt: onward @ chances for hurt, chances in direct.items()}


def _sweep(rows: int, columns: int, hurts: Mapping[_Hurt, Any]) -> tuple[float, float, float]:
    """Return the chances that the first wins, that the second does, and that both fall.

    Every hurt lowers the sum of the two healths, so all the pairs with one sum are worked out together, from
    the last few sums. `table[sum, state, first's health, ending]` is padded for blows that overshoot 0.
    """
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    after, to_first, to_second = np.array(list(hurts)).T
    states, reach, kept = max(2, after.max() + 1), to_first.max(), (to_first + to_second).max() + 1
    if kept * states * (rows + reach) * 3 > _MOST_CELLS or rows * columns * len(hurts) > _MOST_WORK:
        raise TooCostly("That duel is too long to solve.")
    chances = np.array(list(hurts.values())).T[:states]
    width = min(rows, columns)
    table = np.zeros((kept, states, reach + rows + width, 3))
    windows = sliding_window_view(table.reshape(kept, states, -1), 3 * width, axis=2)
    for total in range(2 - kept, rows + columns + 1):
        row = table[total % kept]
        first_stands, second_falls = reach + 1, max(0, reach + total)
        row[:, : min(first_stands, second_falls)] = 0, 1, 0
        row[:, second_falls:first_stands] = 0, 0, 1
        row[:, max(first_stands, second_falls) :] = 1, 0, 0
        low, high = reach + max(1, total - columns), reach + min(rows, total - 1) + 1
        if low < high:
            earlier = windows[
                (total - to_first - to_second) % kept, after, 3 * (low - to_first), : 3 * (high - low)
            ]
            row[:, low:high] = (chances @ earlier).reshape(states, -1, 3)
    first, second, both = (min(1.0, float(chance)) for chance in row[0, reach + rows])
    return first, second, both
