"""A duel's odds, where blows may miss, or both hurt and bring a counter."""

from collections.abc import Sequence

from gmrules.dice import TooCostly
from gmrules.exchange import Blow

ENDINGS = ("first", "second", "both", "neither")
_MOST_PAIRS = 40_000


def _next_state(turn: int, attacker: int, countered: bool) -> int:
    """A state is whose turn it is, and who is attacking in it."""
    return 2 * turn + 1 - attacker if countered else 3 * (1 - turn)


def solve(healths: tuple[int, int], blows: tuple[Sequence[Blow], Sequence[Blow]]) -> dict[str, float]:
    """Each pair of healths depends on lower pairs, and through harmless blows on itself."""
    import numpy as np

    if healths[0] * healths[1] > _MOST_PAIRS:
        raise TooCostly("That duel is too long to solve.")
    harmless = np.zeros((4, 4))
    steps = []
    for state in range(4):
        turn, attacker = divmod(state, 2)
        for blow in blows[attacker]:
            lost = (blow.to_attacker, blow.to_defender)[:: -1 if attacker else 1]
            after = _next_state(turn, attacker, blow.countered)
            if any(lost):
                steps.append((state, after, *lost, float(blow.chance)))
            else:
                harmless[state, after] += float(blow.chance)
    # Twice the steps at each doubling. States that can never hurt anyone add nothing, however long it goes.
    onward, power = np.eye(4), harmless
    for _ in range(40):
        onward, power = onward + power @ onward, power @ power
    table = np.zeros((healths[0] + 1, healths[1] + 1, 4, 3))
    table[1:, 0, :, 0] = table[0, 1:, :, 1] = table[0, 0, :, 2] = 1
    if steps:
        states, afters, first_lost, second_lost = np.array([step[:4] for step in steps], dtype=np.int64).T
        shares = onward[:, states] * np.array([step[4] for step in steps])
        for first in range(1, healths[0] + 1):
            rows = np.maximum(first - first_lost, 0)
            for second in range(1, healths[1] + 1):
                table[first, second] = shares @ table[rows, np.maximum(second - second_lost, 0), afters]
    ends = [min(1.0, float(chance)) for chance in table[healths[0], healths[1], 0]]
    return dict(zip(ENDINGS, (*ends, max(0.0, round(1 - sum(ends), 9))), strict=True))
