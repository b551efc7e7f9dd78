"""Playing a rulebook's moves, and forecasting them."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import sqrt

from msgspec import field
from msgspec.structs import replace

from gmrules.character import Fighter
from gmrules.dice import Dice, SeededDice, TooCostly, roll
from gmrules.errors import UserError, quoted
from gmrules.exchange import Blow, Declaration, Effect, Result, Side, Step
from gmrules.forecast.duel import Duel, solve
from gmrules.game.conflict import ConflictRules, Likeness, Outlook
from gmrules.generation import Randomness, Request
from gmrules.ids import CharacterId
from gmrules.matching import find, fold, split_list, whole_number
from gmrules.rulebook import dice_templates, moves
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.formulas import Lookup
from gmrules.rulebook.moves import Changes, Situation
from gmrules.rulebook.reader import MODIFIER, names_in
from gmrules.rulebook.schema import Move, Outcome, Source
from gmrules.rulebook.sheet import RulebookSheet

PLAY = "play:"  # starts the kind of a move's result
_RUNS = 2_000
_LONGEST_DUEL = 400
_MOST_EXCHANGES = 40_000
_OPPONENTS_TRIED = 30


class Play(Declaration, frozen=True, kw_only=True):
    move: str
    asks: dict[str, int | str] = field(default_factory=dict)


def _sentence(outcome: Outcome, move: Move) -> str:
    """Return an outcome's sentence for the log, as a format string with no field but {a} and {b}."""
    usual = f"{{a}} tries {move.name}{' on {b}' if move.against else ''}."
    if outcome.then:
        usual += " {b} strikes back."
    told = outcome.says or usual
    for who, condition in outcome.conditions():
        if not condition.secret and fold(condition.text) not in fold(outcome.says):
            told += f" {{{who}}}: {condition.text}."
    return re.sub(r"(\{[ab]\})|[{}]", lambda found: found[1] or found[0] * 2, told)


def _amounts(move: Move) -> list[Source]:
    return [formula for outcome in move.outcomes for _, _, formula, _ in outcome.changes()]


def _values_read(
    move: Move, asks: Mapping[str, int | str], also_by: Sequence[Source] = ()
) -> set[tuple[str, str]]:
    """Return (a or b, key) for each value that a move's tests read, directly or through their dice."""
    formulas = [*(outcome.when for outcome in move.outcomes), *also_by]
    for die, template in reversed(move.dice.items()):  # each may read those before it
        if any(die in names_in(formula) for formula in formulas):
            formulas += dice_templates.pieces(template)[1::2]
    asked = {key: str(asks.get(key, ask.usual)) for key, ask in move.ask.items() if ask.stats}
    names = (name.rpartition(".") for formula in formulas for name in names_in(formula))
    return {(who, asked.get(key, key)) for who, _, key in names if who}


class RulebookConflict(ConflictRules[RulebookSheet, Play]):
    sheets: RulebookSheets

    def move_named(self, name: str = "") -> Move:
        """Return the move with this name, or the plain attack if no name is given."""
        book = self.sheets.book
        if name:
            return find(name, book.moves, lambda move: (move.name,), "move")
        if book.attack is None:
            raise UserError(f"{book.title} has no move against someone.")
        return book.attack

    def declare(self, attacker: Actor, defender: Actor, **options: str | bool) -> Play:
        """Declare a `move`, with `ask` like "edge=2, stat=grace". An untargeted move ignores `defender`."""
        if unknown := options.keys() - {"move", "ask"}:
            raise UserError(f"There is no option {quoted(min(unknown))}. The options are move and ask.")
        move, asks = self.move_named(str(options.get("move", ""))), dict[str, int | str]()
        if move.against and attacker.id == defender.id:
            raise UserError(f"{move.name} needs another character as its target.")
        for pair in split_list(str(options.get("ask", ""))):
            name, _, value = pair.partition("=")
            key = find(name, move.ask, lambda key: (key,), f"question in {move.name}")
            ask = move.ask[key]
            asks[key] = (
                find(value, ask.stats, lambda stat: (stat,), "stat")
                if ask.stats
                else whole_number(value, key, *ask.range)
            )
        return Play(
            attacker=attacker.id, defender=defender.id if move.against else None, move=move.name, asks=asks
        )

    def situation(self, move: Move, asks: Mapping[str, int | str], *actors: Actor) -> Situation:
        """Return a move's situation, using the usual answer for any that the rulebook no longer allows."""
        answers = {
            key: asks[key]
            if key in asks and (asks[key] in ask.stats if ask.stats else isinstance(asks[key], int))
            else ask.usual
            for key, ask in move.ask.items()
        }
        return Situation(move, answers, self.sheets.current(actors[0]), self.sheets.current(actors[-1]))

    def _effects(self, changes: Changes, actors: list[Actor]) -> tuple[Effect, ...]:
        """Turn changes into effects. No track goes above full, and only the harm track goes past empty."""
        effects = []
        for who, track, amount in changes:
            actor, stored = actors[0 if who == "a" else -1], self.sheets.stored_as(track)
            most, lost = self.sheets.values(actor.sheet)[track], actor.track(stored)
            if amount < 0:
                amount = max(0, min(lost, most) + amount) - lost
            elif track != self.sheets.book.harm:
                amount = min(amount, max(0, most - lost))
            effects += [Effect(actor.id, stored, amount)] if amount else []
        return tuple(effects)

    def _ruled(
        self, result: Result, move: Move, outcome: Outcome, lookup: Lookup, actors: list[Actor]
    ) -> Result:
        return replace(
            result,
            outcome=outcome.id,
            phrase=(outcome.title, _sentence(outcome, move)),
            effects=self._effects(moves.changes_of(outcome, lookup), actors),
            conditions=tuple(
                (actors[0 if who == "a" else -1].id, condition) for who, condition in outcome.conditions()
            ),
        )

    def resolve(self, declaration: Play, fighters: Mapping[CharacterId, Actor], dice: Dice) -> Step:
        move, actors = self.move_named(declaration.move), [fighters[who] for who in declaration.involved]
        situation = self.situation(move, declaration.asks, *actors)
        totals: dict[str, int] = {}
        faces: list[int] = []
        working = [move.name, *(f"{key} {value}" for key, value in situation.asks.items() if value)]

        def throw(name: str, notation: str) -> int:
            rolled = roll(notation, dice)
            faces.extend(face.value for face in rolled.faces)
            working.append(f"{name} {notation} = {rolled.total}")
            return rolled.total

        lookup = situation.lookup(totals, throw)
        forced = next((one for one in move.outcomes if one.id == declaration.forced), None)
        outcome = forced or moves.outcome_of(move, lookup)
        start = Result(PLAY + move.name, actors=declaration.involved, overridden=bool(forced))
        result = replace(
            self._ruled(start, move, outcome, lookup, actors),
            sides=tuple(Side(actor.id, veiled=actor.has_secret_modifier) for actor in actors),
            faces=tuple(faces),
            working=", ".join(working),
            subject=json.dumps([situation.asks, totals]),  # so that another outcome can be worked out later
        )
        if outcome.then and declaration.defender is not None:
            counter = Play(
                attacker=declaration.defender, defender=declaration.attacker, move=self.move_named().name
            )
            return Step(result, then=counter)
        return Step(result)

    def reruled(self, result: Result, outcome: str, fighters: Mapping[CharacterId, Actor]) -> Result:
        """Return a result with another outcome, counting any die that was never rolled as its mean."""

        def mean(_: str, notation: str) -> int:
            weights, out_of = moves.weights_of(notation)
            return sum(total * weight for total, weight in weights.items()) // out_of

        move, actors = (
            self.move_named(result.kind.removeprefix(PLAY)),
            [fighters[who] for who in result.actors],
        )
        asks, totals = json.loads(result.subject or "[{}, {}]")
        lookup = self.situation(move, asks, *actors).lookup(totals, mean)
        return self._ruled(
            result, move, find(outcome, move.outcomes, lambda one: (one.id,), "outcome"), lookup, actors
        )

    def situation_of(self, declaration: Play, fighters: Mapping[CharacterId, Actor]) -> Situation:
        actors = [fighters[who] for who in declaration.involved]
        return self.situation(self.move_named(declaration.move), declaration.asks, *actors)

    def chances(self, declaration: Play, fighters: Mapping[CharacterId, Actor]) -> dict[str, Fraction]:
        return moves.chances_of(self.situation_of(declaration, fighters))

    def blows(self, attacker: Actor, defender: Actor) -> list[Blow]:
        move, harm = self.move_named(), self.sheets.book.harm

        def blow(outcome: Outcome, lookup: Lookup) -> tuple[int, int, bool]:
            lost = {
                who: max(0, amount)
                for who, track, amount in moves.changes_of(outcome, lookup)
                if track == harm
            }
            return lost.get("a", 0), lost.get("b", 0), bool(outcome.then)

        chances = moves.by_outcome(self.situation(move, {}, attacker, defender), blow)
        return [Blow(chance, *result) for result, chance in chances.items()]

    def likeness(self, fighters: Sequence[Actor]) -> Likeness:
        read, values = self._read_by_the_attack(), [self.sheets.current(one) for one in fighters]
        attacks, defences = (
            [tuple(own[key] for whose, key in read if whose == who) for own in values] for who in "ab"
        )
        return lambda attacker, defender: (attacks[attacker], defences[defender])

    def _read_by_the_attack(self) -> set[tuple[str, str]]:
        move = self.move_named()
        return _values_read(move, {}, _amounts(move))

    def stats_deciding(self, move: Move, asks: Mapping[str, int | str]) -> set[tuple[str, str]]:
        """Return (a or b, key) for each value that decides the outcome, and each that those derive from."""
        derived, read = self.sheets.book.derived, _values_read(move, asks)
        while more := {(who, name) for who, key in read for name in names_in(derived.get(key))} - read:
            read |= more
        return read

    def reads_modifiers(self) -> bool:
        return any(
            key == MODIFIER
            for move in self.sheets.book.moves
            for _, key in _values_read(move, {}, _amounts(move))
        )

    def _is_solvable(self) -> bool:
        """Return whether the plain attack reads no track, and only takes from the harm track."""
        move, book = self.move_named(), self.sheets.book
        return all(key not in book.tracks for _, key in self._read_by_the_attack()) and all(
            track == book.harm and sign > 0
            for outcome in move.outcomes
            for _, track, _, sign in outcome.changes()
        )

    def _play_out(self, pair: list[Actor], dice: Dice) -> tuple[str, int]:
        """Play one duel, and return its ending and its number of exchanges."""
        fighters, move = {one.id: one for one in pair}, self.move_named().name
        turn, counter, exchanges = 0, None, 0
        while (
            not any(out := [self.sheets.is_out(one) for one in fighters.values()])
            and exchanges < _LONGEST_DUEL
        ):
            step = self.resolve(
                counter or Play(attacker=pair[turn].id, defender=pair[1 - turn].id, move=move), fighters, dice
            )
            for who, track, amount in ((one.who, one.track, one.amount) for one in step.result.effects):
                fighters[who] = replace(
                    fighters[who], tracks={**fighters[who].tracks, track: fighters[who].track(track) + amount}
                )
            counter = step.then if isinstance(step.then, Play) else None
            turn, exchanges = turn if counter else 1 - turn, exchanges + 1
        return {(False, True): "first", (True, False): "second", (True, True): "both"}.get(
            (out[0], out[1]), "neither"
        ), exchanges

    def duel(self, first: Actor, second: Actor, runs: int = _RUNS) -> Outlook:
        if self._is_solvable() and not (self.sheets.is_out(first) or self.sheets.is_out(second)):
            with suppress(TooCostly):
                healths = self.sheets.vitals(first).left, self.sheets.vitals(second).left
                return {
                    "duel": solve(*healths, self.blows(first, second), self.blows(second, first))._asdict()
                }
        endings, dice, exchanges = Counter[str](), SeededDice(0), 0
        while endings.total() < runs and exchanges < _MOST_EXCHANGES * runs // _RUNS:
            ending, length = self._play_out([first, second], dice)
            endings[ending] += 1
            exchanges += length
        played = endings.total()
        return {
            "duel": {key: endings[key] / played for key in Duel._fields},
            "duel_simulated": {"margin": 0.98 / sqrt(played), "unfinished": endings["neither"] / played},
        }

    def outlook(self, declaration: Play, fighters: Mapping[CharacterId, Actor]) -> Outlook:
        if declaration.defender is None or not self.sheets.book.harm:
            return {}
        return self.duel(fighters[declaration.attacker], fighters[declaration.defender])

    def opponent(self, fighter: Actor, wanted: float, randomness: Randomness) -> tuple[RulebookSheet, float]:
        """Generate several opponents, and return the one nearest the `wanted` chance, with its chance."""
        other = CharacterId(fighter.id + 1)

        def chance(sheet: RulebookSheet, runs: int) -> float:
            return float(self.duel(fighter, Fighter(other, sheet), runs)["duel"]["first"])

        sheets = [self.generator.generate(Request(), randomness) for _ in range(_OPPONENTS_TRIED)]
        best = min(sheets, key=lambda sheet: abs(chance(sheet, _RUNS // 20) - wanted))
        return best, chance(best, _RUNS)
