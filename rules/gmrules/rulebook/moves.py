"""One move between two sets of values: rolling it, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from gmrules.dice import TooCostly, odds
from gmrules.rulebook import dice_templates
from gmrules.rulebook.formulas import Lookup, value_of
from gmrules.rulebook.schema import Move, Outcome

T = TypeVar("T")
MAX_CASES = 50_000
_DICE_BUDGET = 1_000_000
Changes = tuple[tuple[str, str, int], ...]  # whose, which track, and how much is lost


class Situation(NamedTuple):
    move: Move
    asks: Mapping[str, int | str]
    a: Mapping[str, int]
    b: Mapping[str, int]

    def lookup(self, totals: dict[str, int], throw: Callable[[str, str], int]) -> Lookup:
        """`throw` gets a die's name and notation when it is first needed, and its total goes in `totals`."""

        def lookup(name: str) -> int:
            who, _, key = name.rpartition(".")
            if who:
                asked = self.asks.get(key)
                return (self.a if who == "a" else self.b)[asked if isinstance(asked, str) else key]
            if key in self.asks:
                return int(self.asks[key])
            if key not in totals:
                totals[key] = throw(key, dice_templates.filled(self.move.dice[key], lookup))
            return totals[key]

        return lookup


def outcome_of(move: Move, lookup: Lookup) -> Outcome:
    return next(one for one in move.outcomes if one.when is None or value_of(one.when, lookup))


def changes_of(outcome: Outcome, lookup: Lookup) -> Changes:
    net: dict[tuple[str, str], int] = defaultdict(int)
    for who, track, formula, sign in outcome.changes():
        net[who, track] += sign * max(0, value_of(formula, lookup))
    return tuple((who, track, amount) for (who, track), amount in net.items() if amount)


class _Unrolled(Exception):
    """Has the name and the notation of a die that the rule needs."""


def _ask_for(name: str, notation: str) -> int:
    raise _Unrolled(name, notation)


@lru_cache(maxsize=500)
def weights_of(notation: str) -> tuple[dict[int, int], int]:
    """And their sum. The little chance of exploding past the cut-off counts as the highest total."""
    found = odds(notation, _DICE_BUDGET)
    weights = dict(found.weights)
    weights[max(weights)] += found.denominator - sum(weights.values())
    return weights, found.denominator


def exactly(situation: Situation, rule: Callable[[Lookup], T]) -> dict[T, Fraction]:
    """The chance of each result, branching on a die's totals only where the rule reads it."""
    sums: dict[tuple[T, int], int] = defaultdict(int)
    waiting: list[tuple[dict[str, int], int, int]] = [({}, 1, 1)]
    cases = 0
    while waiting:
        totals, weight, out_of = waiting.pop()
        try:
            sums[rule(situation.lookup(totals, _ask_for)), out_of] += weight
        except _Unrolled as die:
            name, notation = die.args
            weights, denominator = weights_of(notation)
            if (cases := cases + len(weights)) > MAX_CASES:
                raise TooCostly("These odds are too costly to work out. The roll still works.") from None
            waiting += (
                ({**totals, name: total}, weight * own, out_of * denominator)
                for total, own in weights.items()
            )
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (result, out_of), weight in sums.items():
        chances[result] += Fraction(weight, out_of)
    return chances


def chances_of(situation: Situation) -> dict[str, Fraction]:
    found = exactly(situation, lambda lookup: outcome_of(situation.move, lookup).id)
    return {outcome.id: found.get(outcome.id, Fraction(0)) for outcome in situation.move.outcomes}
