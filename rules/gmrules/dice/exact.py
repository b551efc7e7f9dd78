"""Exact odds of an expression."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gmrules.dice.checks import verdict_chances
from gmrules.dice.distribution import Budget, TooCostly
from gmrules.dice.evaluation import distribution_of
from gmrules.dice.reading import parse
from gmrules.dice.syntax import StatRoll

FULL_BUDGET = 20_000_000
QUICK_BUDGET = 12_000
_MAX_TOTALS = 100_000


class Odds(NamedTuple):
    """The odds of one roll. Exploding dice are followed for `cut_off` explosions each."""

    weights: dict[int, int]
    denominator: int
    cut_off: int
    verdicts: dict[str, Fraction]

    @property
    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(weight, self.denominator) for total, weight in self.weights.items()}

    @property
    def beyond(self) -> Fraction:
        """The chance that a die explodes past the cut-off. With `chances`, it adds up to 1."""
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    @property
    def mean(self) -> Fraction:
        return Fraction(
            sum(total * weight for total, weight in self.weights.items()), sum(self.weights.values())
        )

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(w for value, w in self.weights.items() if value >= total), self.denominator)

    def at_most(self, total: int) -> Fraction:
        return Fraction(sum(w for value, w in self.weights.items() if value <= total), self.denominator)


def odds(text: str, budget: int = FULL_BUDGET) -> Odds:
    """Return an expression's exact odds (of one repeat, if it repeats), or raise TooCostly."""
    root = parse(text).root
    allowance = Budget(budget)
    weights, denominator = distribution_of(root, allowance)
    if len(weights) > _MAX_TOTALS:
        raise TooCostly
    verdicts = verdict_chances(root.kind, root.stat) if isinstance(root, StatRoll) else {}
    return Odds(dict(sorted(weights.items())), denominator, allowance.cut_off, verdicts)


@lru_cache(maxsize=1_000)  # each redraw asks for the same few, and fractions are slow to compare
def percent(chance: Fraction | float, places: int = 0) -> str:
    """Format a chance as a percentage, never rounding a possibility to 0% or a doubt to 100%."""
    step = 10.0**-places
    if 0 < chance * 100 < step:
        return f"<{step:.{places}f}%"
    if 100 - step < chance * 100 < 100:
        return f">{100 - step:.{places}f}%"
    return f"{float(chance) * 100:.{places}f}%"
