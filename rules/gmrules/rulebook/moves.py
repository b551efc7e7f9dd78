"""One move between two sets of values: the values of its names, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from gmrules.dice import TooCostly
from gmrules.rulebook import dice_templates, readings
from gmrules.rulebook.formulas import READING, compiled
from gmrules.rulebook.schema import Move, Outcome, WrittenFormula

T = TypeVar("T")
MAX_CASES = 50_000
_DICE_WORK_A_CASE = readings.DICE_BUDGET // MAX_CASES
Changes = tuple[tuple[str, str, int], ...]  # whose, which track, and by how much it is lowered
Answers = Mapping[str, int | str]
ReadDie = Callable[[str, str, str], int]  # takes a die's name, its notation, and what to read off it


class Situation(NamedTuple):
    """A move with its answers, and the value of every name in it but its dice and `let` values."""

    move: Move
    asks: Answers
    known: Mapping[str, int]
    stats: Mapping[str, str]  # by question, the stat that its answer stands for


class Scope(dict[str, int]):
    """The values of a move's names. A `let` is worked out, and a die read, only when first needed."""

    move: Move
    stats: Mapping[str, str]
    read_die: ReadDie
    tested: frozenset[str] = frozenset()  # the dice of which a comparison asks only whether it holds

    @classmethod
    def of(cls, situation: Situation, read_die: ReadDie) -> "Scope":
        scope = cls(situation.known)
        scope.move, scope.stats, scope.read_die = situation.move, situation.stats, read_die
        return scope

    def __missing__(self, name: str) -> int:
        if name in self.move.let:
            value = self.value(self.move.let[name])
        else:
            die, _, reading = name.partition(READING)
            value = self.read_die(die, dice_templates.filled(self.move.dice[die], self.__getitem__), reading)
        self[name] = value
        return value

    def value(self, formula: WrittenFormula) -> int:
        return formula if isinstance(formula, int) else compiled(formula, self.tested).value(self.__getitem__)

    def outcome(self) -> Outcome:
        for outcome in self.move.outcomes[:-1]:
            if self.value(outcome.when or 0):
                return outcome
        return self.move.outcomes[-1]

    def changes(self, outcome: Outcome) -> Changes:
        net: dict[tuple[str, str], int] = {}
        for who, key, formula, sign in outcome.changes():
            track = self.stats.get(key, key)
            net[who, track] = net.get((who, track), 0) + sign * max(0, self.value(formula))
        return tuple((who, track, amount) for (who, track), amount in net.items() if amount)


class _Case(NamedTuple):
    """One way that the dice may have fallen so far, and its chance as a weight out of a sum."""

    values: Mapping[str, int]
    seen: Mapping[str, readings.Seen]  # by die
    weight: int = 1
    out_of: int = 1


class _Brancher:
    """Runs a rule in every case. It branches on a die only where the rule reads it, and only on that."""

    def __init__(self, situation: Situation, most_cases: int) -> None:
        self._scope = Scope.of(situation, self._read)
        self._scope.tested = frozenset(situation.move.dice)
        self.seen: Mapping[str, readings.Seen] = {}
        self.weight = self.out_of = 1
        self._cases_left, self._budget = most_cases, most_cases * _DICE_WORK_A_CASE

    def _read(self, die: str, notation: str, reading: str) -> int:
        """Return a reading's first value, and leave a case waiting for each of the others."""
        earlier = self.seen.get(die, ())
        options = readings.given(notation, earlier, reading, self._budget)
        if len(options) == 1:
            return options[0][0]
        self._cases_left -= len(options)
        if self._cases_left < 0:
            raise TooCostly("These odds are too costly to work out. The roll still works.")
        name = f"{die}{READING}{reading}" if reading else die
        out_of = self.out_of * sum(weight for _, weight in options)
        for value, weight in options:
            seen = {**self.seen, die: (*earlier, (reading, value))}
            self._waiting.append(_Case({**self._scope, name: value}, seen, self.weight * weight, out_of))
        _, self.seen, self.weight, self.out_of = self._waiting.pop()
        return value

    def run(self, rule: Callable[[Scope], T], cases: list[_Case]) -> Iterator[T]:
        """Yield the rule's result in each case. `seen`, `weight` and `out_of` are then that case's."""
        self._waiting = cases
        while cases:
            values, self.seen, self.weight, self.out_of = cases.pop()
            self._scope.clear()
            self._scope.update(values)
            yield rule(self._scope)


def _as_chances(weights: Mapping[tuple[T, int], int]) -> dict[T, Fraction]:
    chances: dict[T, Fraction] = {}
    for (result, out_of), weight in weights.items():
        chance = Fraction(weight, out_of)
        chances[result] = chances[result] + chance if result in chances else chance
    return chances


def exactly(
    situation: Situation, rule: Callable[[Scope], T], most_cases: int = MAX_CASES
) -> dict[T, Fraction]:
    brancher, weights = _Brancher(situation, most_cases), defaultdict[tuple[T, int], int](int)
    for result in brancher.run(rule, [_Case(situation.known, {})]):
        weights[result, brancher.out_of] += brancher.weight
    return _as_chances(weights)


def by_outcome(
    situation: Situation, rule: Callable[[Outcome, Scope], T], dice_kept: Mapping[str, frozenset[str]]
) -> dict[T, Fraction]:
    """Return the chance of each result of a rule that, for each outcome's id, reads only `dice_kept`.

    Cases that differ only in other dice are merged first, so a roll to hit doesn't multiply the damage.
    """
    brancher, weights = _Brancher(situation, MAX_CASES), defaultdict[tuple[T, int], int](int)
    merged: dict[str, dict[tuple[tuple[tuple[str, readings.Seen], ...], int], int]] = {}
    for outcome in brancher.run(Scope.outcome, [_Case(situation.known, {})]):
        kept = tuple(pair for pair in brancher.seen.items() if pair[0] in dice_kept[outcome.id])
        merged.setdefault(outcome.id, defaultdict(int))[kept, brancher.out_of] += brancher.weight
    for outcome in situation.move.outcomes:
        own = merged.get(outcome.id, {}).items()
        cases = [_Case(situation.known, dict(kept), weight, out_of) for (kept, out_of), weight in own]
        for result in brancher.run(partial(rule, outcome), cases):
            weights[result, brancher.out_of] += brancher.weight
    return _as_chances(weights)


def chances_of(situation: Situation, most_cases: int = MAX_CASES) -> dict[str, Fraction]:
    found = exactly(situation, lambda scope: scope.outcome().id, most_cases)
    return {outcome.id: found.get(outcome.id, Fraction(0)) for outcome in situation.move.outcomes}
