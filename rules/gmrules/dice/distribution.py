"""Exact distributions as whole-number weights, and the arithmetic on them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import lcm
from typing import NamedTuple

from gmrules.errors import UserError

# Python refuses to print integers of more than 4,300 digits.
_MAX_BITS = 12_000


class TooCostly(UserError):
    """The error that exact odds would take too long. The roll itself still works."""

    def __init__(self, message: str = "These odds are too costly to compute exactly. The roll still works."):
        super().__init__(message)


class Budget:
    """Work allowed, in steps of roughly one small multiplication. It counts work, so no clock is needed."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.cut_off = 0

    def spend(self, steps: int, bits: int = 0) -> None:
        self.steps -= steps * (1 + bits // 400)
        if self.steps < 0 or bits > _MAX_BITS:
            raise TooCostly

    def require(self, steps: int) -> None:
        """Raise TooCostly at once if this much work, which is sure to come, would exceed the budget."""
        if steps > self.steps:
            raise TooCostly


class Distribution(NamedTuple):
    """Weights by total, short of the denominator by the chance of exploding past the cut-off."""

    weights: dict[int, int]
    denominator: int = 1

    @property
    def bits(self) -> int:
        return self.denominator.bit_length()


def certain(value: int) -> Distribution:
    return Distribution({value: 1})


def combine(
    left: Distribution, right: Distribution, operation: Callable[[int, int], int], budget: Budget
) -> Distribution:
    budget.spend(len(left.weights) * len(right.weights), left.bits + right.bits)
    weights: dict[int, int] = defaultdict(int)
    for a, a_weight in left.weights.items():
        for b, b_weight in right.weights.items():
            weights[operation(a, b)] += a_weight * b_weight
    return Distribution(dict(weights), left.denominator * right.denominator)


def mix(parts: Iterable[tuple[int, Distribution]], out_of: int, budget: Budget) -> Distribution:
    """Return the mixture of distributions in which each part happens `weight` times in `out_of`."""
    listed = list(parts)
    common = lcm(*{part.denominator for _, part in listed})
    weights: dict[int, int] = defaultdict(int)
    for weight, part in listed:
        budget.spend(len(part.weights) + 3, (common * out_of).bit_length())
        scale = weight * (common // part.denominator)
        for value, own in part.weights.items():
            weights[value] += own * scale
    return Distribution(dict(weights), common * out_of)


def repeated_sum(one: Distribution, count: int, budget: Budget) -> Distribution:
    if count == 0:
        return certain(0)
    low, span = min(one.weights), max(one.weights) - min(one.weights)
    if count > 1 and set(one.weights.values()) == {1} and len(one.weights) == span + 1:
        budget.spend(8 * count * span, count * one.bits)
        ways = _ways_to_sum(count, span + 1)
        return Distribution(dict(enumerate(ways, count * low)), one.denominator**count)
    budget.spend(0, count * one.bits)
    # Each die adds at least this many totals, so a hopeless sum is refused before any of it is done.
    budget.require(
        sum(n * (len(one.weights) - 1) * len(one.weights) * (1 + n * one.bits // 400) for n in range(count))
    )
    total = one
    for _ in range(count - 1):
        total = combine(total, one, int.__add__, budget)
    return total


def _ways_to_sum(count: int, sides: int) -> list[int]:
    """Return the ways to roll each sum: the coefficients of P = ((1 - x^sides) / (1 - x))^count.

    The recurrence comes from comparing coefficients in
    (1 - x)(1 - x^s) P' = n (1 - s x^(s-1) + (s-1) x^s) P.
    """
    top = count * (sides - 1)
    ways = [0] * sides + [1]  # the padding stands for the coefficients below x^0
    for k in range(top):
        ways.append(
            (
                (k + count) * ways[k + sides]
                + (k + 1 - sides - count * sides) * ways[k + 1]
                + (top + sides - k) * ways[k]
            )
            // (k + 1)
        )
    return ways[sides:]
