"""One move between two sets of values: rolling it, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from gmrules.dice import TooCostly, odds
from gmrules.rulebook import dice_templates
from gmrules.rulebook.formulas import Lookup, compiled, value_of
from gmrules.rulebook.schema import Move, Outcome

T = TypeVar("T")
MAX_CASES = 50_000
_DICE_BUDGET = 1_000_000
_DICE_WORK_A_CASE = _DICE_BUDGET // MAX_CASES
Changes = tuple[tuple[str, str, int], ...]  # whose, which track, and how much is lost
_Case = tuple[dict[str, int], int, int]  # the dice rolled so far, and their chance as a weight out of a sum


class Situation(NamedTuple):
    move: Move
    asks: Mapping[str, int | str]
    a: Mapping[str, int]
    b: Mapping[str, int]

    def lookup(self, totals: dict[str, int], throw: Callable[[str, str], int]) -> Lookup:
        """Return a name lookup that rolls a die by `throw(name, notation)` once, kept in `totals`."""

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
    """The signal that a rule needs a die that isn't rolled yet. It holds the die's name and notation."""


def _ask_for(name: str, notation: str) -> int:
    raise _Unrolled(name, notation)


@lru_cache(maxsize=500)
def weights_of(notation: str, budget: int = _DICE_BUDGET) -> tuple[dict[int, int], int]:
    """Return each total's weight, and their sum. Exploding past the cut-off counts as the highest total."""
    found = odds(notation, budget)
    weights = dict(found.weights)
    weights[max(weights)] += found.denominator - sum(weights.values())
    return weights, found.denominator


def _dice_read(move: Move, outcomes: Sequence[Outcome]) -> set[str]:
    """Return the dice that these outcomes may read, directly or through another die's notation."""
    formulas = [one.when for one in outcomes] + [change[2] for one in outcomes for change in one.changes()]
    found: set[str] = set()
    while formulas:
        if isinstance(formula := formulas.pop(), str):
            for die in compiled(formula).names & move.dice.keys() - found:
                found.add(die)
                formulas += dice_templates.pieces(move.dice[die])[1::2]
    return found


def _branches(
    situation: Situation, rule: Callable[[Lookup], T], waiting: list[_Case], most_cases: int = MAX_CASES
) -> Iterator[tuple[T, _Case]]:
    """Yield the rule's result in every case, branching on a die's totals only where the rule reads it."""
    totals: dict[str, int] = {}
    lookup, cases = situation.lookup(totals, _ask_for), 0
    while waiting:
        rolled, weight, out_of = case = waiting.pop()
        totals.clear()
        totals.update(rolled)
        try:
            yield rule(lookup), case
        except _Unrolled as die:
            name, notation = die.args
            weights, denominator = weights_of(notation, most_cases * _DICE_WORK_A_CASE)
            if (cases := cases + len(weights)) > most_cases:
                raise TooCostly("These odds are too costly to work out. The roll still works.") from None
            waiting += (
                ({**rolled, name: total}, weight * own, out_of * denominator)
                for total, own in weights.items()
            )


def _chances(branches: Iterable[tuple[T, _Case]]) -> dict[T, Fraction]:
    sums: dict[tuple[T, int], int] = defaultdict(int)
    for result, (_, weight, out_of) in branches:
        sums[result, out_of] += weight
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (result, out_of), weight in sums.items():
        chances[result] += Fraction(weight, out_of)
    return chances


def exactly(
    situation: Situation, rule: Callable[[Lookup], T], most_cases: int = MAX_CASES
) -> dict[T, Fraction]:
    return _chances(_branches(situation, rule, [({}, 1, 1)], most_cases))


def by_outcome(situation: Situation, rule: Callable[[Outcome, Lookup], T]) -> dict[T, Fraction]:
    """Return each result's chance, faster than `exactly`, by merging cases that differ only in spent dice."""

    def result_if(outcome: Outcome, lookup: Lookup) -> T | None:
        return rule(outcome, lookup) if outcome.when is None or value_of(outcome.when, lookup) else None

    outcomes = situation.move.outcomes
    settled: list[tuple[T, _Case]] = []
    waiting: list[_Case] = [({}, 1, 1)]
    for place, outcome in enumerate(outcomes, 1):
        kept = _dice_read(situation.move, outcomes[place:])
        merged: dict[tuple[frozenset[tuple[str, int]], int], int] = defaultdict(int)
        for result, case in _branches(situation, partial(result_if, outcome), waiting):
            if result is None:
                rolled, weight, out_of = case
                merged[frozenset([die for die in rolled.items() if die[0] in kept]), out_of] += weight
            else:
                settled.append((result, case))
        waiting = [(dict(dice), weight, out_of) for (dice, out_of), weight in merged.items()]
    return _chances(settled)


def chances_of(situation: Situation, most_cases: int = MAX_CASES) -> dict[str, Fraction]:
    found = exactly(situation, lambda lookup: outcome_of(situation.move, lookup).id, most_cases)
    return {outcome.id: found.get(outcome.id, Fraction(0)) for outcome in situation.move.outcomes}
