"""Limits that a roll can't pass, found without working out its odds."""

from typing import NamedTuple

from gmrules.dice.distribution import Budget, TooCostly
from gmrules.dice.evaluation import distribution_of
from gmrules.dice.syntax import (
    COMPARISONS,
    DIVISIONS,
    OPERATIONS,
    Bracket,
    Clamp,
    Explode,
    Keep,
    Node,
    NotationError,
    Operation,
    Pool,
    StatRoll,
)

_UNBOUNDED = 10**30
_DIVISOR_BUDGET = 200_000


class Reach(NamedTuple):
    """The least and most dice that a pool can end with, and the least and most that one can count as."""

    fewest: int
    most: int
    low: int
    high: int


def reach_of(pool: Pool) -> Reach:
    faces = pool.die.faces
    fewest = most = pool.size
    low, high = faces[0], faces[-1]
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            fewest, most = (span.stop - span.start for span in map(modifier.span, (fewest, most)))
        elif isinstance(modifier, Clamp):
            low, high = modifier.applied(low), modifier.applied(high)
        elif isinstance(modifier, Explode) and modifier.compound:
            low, high = (low if faces[0] > 0 else -_UNBOUNDED), _UNBOUNDED
        elif isinstance(modifier, Explode):
            most, low, high = _UNBOUNDED, min(low, faces[0] - modifier.penalty), max(high, faces[-1])
        else:
            low, high = min(low, faces[0]), max(high, faces[-1])
    return Reach(fewest, most, low, high)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest, most, low, high = reach_of(pool)
    if pool.counting:
        return (-most if pool.failing else 0), most
    return min(low * fewest, low * most), max(high * fewest, high * most)


def _divisors(node: Operation, low: int, high: int) -> list[int]:
    if not low <= 0 <= high:
        return [low, high]
    try:
        divisors = list(distribution_of(node.right, Budget(_DIVISOR_BUDGET)).weights)
    except TooCostly:
        divisors = [0]
    if 0 in divisors:
        raise NotationError(f"The division at character {node.at + 1} could be by zero.", node.at)
    return divisors


def bounds(node: Node) -> tuple[int, int]:
    """Return lower and upper limits on an expression's total, refusing any division that could be by zero."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Bracket):
        return bounds(node.inner)
    if isinstance(node, Pool):
        return _pool_bounds(node)
    if isinstance(node, StatRoll):
        return 1 - abs(node.stat), 12 + abs(node.stat)
    lefts, rights = list(bounds(node.left)), list(bounds(node.right))
    if node.sign in COMPARISONS:
        return 0, 1
    if node.sign in DIVISIONS:
        rights = _divisors(node, *rights)
    if node.sign == "%":
        return min(0, min(rights) + 1), max(0, max(rights) - 1)
    if node.sign == "abs" and lefts[0] < 0 < lefts[1]:
        lefts.append(0)
    corners = [OPERATIONS[node.sign](left, right) for left in lefts for right in rights]
    return min(corners), max(corners)
