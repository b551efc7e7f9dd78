"""Rolling a move, and turning its outcome into a result for the log."""

import re
from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gmrules.character import STATE_CONDITIONS
from gmrules.dice import Dice, SeededDice
from gmrules.dice.table import Call, Need, TableDice, thrown
from gmrules.exchange import Effect, Result, Side
from gmrules.matching import fold
from gmrules.plurals import singular
from gmrules.rulebook import readings
from gmrules.rulebook.characters import Actor, RulebookSheets, actor_of
from gmrules.rulebook.dice_templates import is_empty
from gmrules.rulebook.formulas import ANY_FACES, READING, names_in
from gmrules.rulebook.moves import Changes, Scope, Situation
from gmrules.rulebook.questions import questions_of
from gmrules.rulebook.schema import COUNTER, Outcome, WrittenDie
from gmrules.text import first_few, joined

PLAY = "play:"  # starts the kind of a move's result
_PLAIN_SUM = re.compile(r"\d*d\d+(?: \+ (?:\d*d\d+|\(?-?\d+\)?))*")
_ANSWER_AND_VERB = re.compile(r"\{(\w+)\} (?!is\b|has\b)([a-z]+s)\b")


def _plainly(notation: str) -> str:
    """Return dice as a player would say them: "d8" for "1d8 + 0", and "2d6-1" for "2d6 + (-1)"."""
    if not _PLAIN_SUM.fullmatch(notation):
        return notation
    terms = (re.sub(r"^1(?=d)", "", term.strip("()")) for term in notation.split(" + ") if term != "0")
    return "+".join(terms).replace("+-", "-")


class Kept(Struct, array_like=True):
    """What a result's `subject` keeps, so that another outcome, or the next move, can be worked out later."""

    asks: dict[str, int | str] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    faces: dict[str, list[int]] = field(default_factory=dict)
    last: dict[str, int] | None = None  # what it inherited
    next: dict[str, int] = field(default_factory=dict)  # what it hands on
    shakes_off: str = ""  # a condition that it ends, unless it comes to its last outcome

    @classmethod
    def of(cls, result: Result) -> "Kept":
        return msgspec.json.decode(result.subject or "[]", type=cls)


def effects_of(sheets: RulebookSheets, changes: Changes, actors: Sequence[Actor]) -> tuple[Effect, ...]:
    """Turn changes into effects. No track goes back past its start, and only harm goes past its end."""
    effects: list[Effect] = []
    for who, track, lowered in changes:
        actor, stored = actor_of(who, actors), sheets.stored_as(track)
        most, moved = sheets.values(actor.sheet)[track], actor.track(stored)
        amount = -lowered if sheets.tracks[track].fills else lowered
        if amount < 0:
            amount = max(0, min(moved, most) + amount) - moved
        elif track != sheets.book.harm or sheets.tracks[track].fills:
            amount = min(amount, max(0, most - moved))
        effects += (Effect(actor.id, *change) for change in sheets.shielded(actor, track, amount))
    return tuple(effects)


class Resolution:
    """One move being resolved. With no `dice`, any die that `kept` lacks counts as its mean."""

    def __init__(
        self,
        sheets: RulebookSheets,
        situation: Situation,
        actors: Sequence[Actor],
        kept: Kept,
        dice: Dice | None,
    ) -> None:
        self._sheets, self._situation, self._actors = sheets, situation, actors
        self._move, self._dice, self.kept = situation.move, dice, kept
        self.scope = Scope.of(situation, self._read)
        self._faces: list[int] = []
        self._thrown: dict[str, str] = {}  # each die in words

    def _read(self, die: str, notation: str, reading: str) -> int:
        if die not in self.kept.totals:
            if self._dice is None:
                return readings.mean_of(notation, reading)
            rolled = thrown(self._call(die, notation), self._dice)
            self.kept.totals[die] = rolled.total
            self.kept.faces[die] = [face.value for face in rolled.faces if face.kept]
            if self._move.throws[die].added_to and not rolled.total:  # it was in a total that was called
                return 0
            self._faces += (face.value for face in rolled.faces)
            shown = first_few(
                [str(one.value) if one.kept else f"({one.value})" for one in rolled.faces], 60, " "
            )
            is_total_told = shown != str(rolled.total) and (not reading or not shown)
            told = joined(" = ", shown, str(rolled.total) if is_total_told else "")
            self._thrown |= {} if notation == "0" else {die: f"{die} {_plainly(notation)}: {told}"}
        return readings.read_off(reading, self.kept.totals[die], self.kept.faces.get(die, ()))

    def _call(self, key: str, notation: str) -> Call:
        die, is_only = self._move.throws[key], len(self._move.dice) == 1
        name = die.name or (self._move.name if is_only else key.replace("_", " "))
        name = re.sub(r"\{(\w+)\}", lambda found: self._answer_in_words(found[1]) or found[0], name)
        is_summed = f"{key}{READING}{ANY_FACES}" not in self._move.names_read
        who, need = actor_of(die.by, self._actors).id, partial(self._need, die)
        read = {own.partition(READING)[2] for own in self._move.names_read if own.startswith(key + READING)}
        keeps_one = not is_summed and read <= {ANY_FACES, "highest", "lowest"}
        added = (one.roll for one in self._move.throws.values() if one.added_to == key)
        return Call(
            who,
            name,
            _plainly(notation),
            is_summed,
            need,
            self.scope.value(die.adds),
            die.open,
            keeps_one,
            has_added_dice=not all(is_empty(roll, self._situation.known) for roll in added),
            is_added=bool(die.added_to),
        )

    def _need(self, die: WrittenDie) -> Need:
        formula = die.at_most if die.at_least is None else die.at_least
        if formula is None:
            return Need()
        waiting, read = [formula], set[str]()
        while waiting:  # not through dice, whose faces are on the table
            names = names_in(waiting.pop()) - read
            read |= names
            waiting += (self._move.let[name] for name in names if name in self._move.let)
        if any(
            one.partition(READING)[0] not in self.kept.totals
            for one in read
            if one.partition(READING)[0] in self._move.dice
        ):
            return Need()
        asks = self._move.ask
        owners = {name.partition(".")[0] for name in read if "." in name}
        sides = {asks[owner].whose if owner in asks else owner for owner in owners} & {"a", "b"}
        words = f"{self.scope.value(formula)} or {'less' if die.at_least is None else 'more'}"
        return Need(words, tuple(actor_of(side, self._actors).id for side in sorted(sides)))

    def _working(self) -> str:
        """Return the move, its answers, and each die with what it needed, for the GM."""
        asks = self._situation.asks.items()
        answers = (
            f"{self._move.ask[key].name or key} {value}"
            for key, value in asks
            if self._move.ask[key].options.get(str(value), value)
        )
        dice = []
        for key, words in list(self._thrown.items()):
            need = self._need(self._move.throws[key]).words
            dice.append(f"{words} (needed {need})" if need else words)
        return ", ".join((self._move.name, *answers, *dice))

    def _answer_in_words(self, name: str) -> str | None:
        for question in questions_of(self._sheets.book, self._move):
            if question.key == name:
                return question.answer(self._sheets, self._actors, self._situation.asks[name]).in_a_sentence
        return None

    def _value_in_words(self, name: str) -> str | None:
        is_a_number = name in self._move.dice or name in self._move.let
        return str(self.scope[name]) if is_a_number else self._answer_in_words(name)

    def _sentence(self, outcome: Outcome) -> str:
        """Return an outcome's sentence for the log, as a format string with no field but {a} and {b}."""
        usual = f"{{a}} tries {self._move.name}{' on {b}' if self._move.against else ''}."
        told = outcome.says or (f"{usual} {{b}} strikes back." if outcome.then == COUNTER else usual)
        for who, condition in outcome.conditions():
            if not condition.secret and fold(condition.text) not in fold(outcome.says):
                told += f" {{{who}}}: {condition.text}."
        told += f" {{{outcome.down}}} is down." if outcome.down else ""
        told += f" {{{outcome.fled}}} flees." if outcome.fled else ""

        def filled(found: re.Match[str]) -> str:
            if found[1] in ("a", "b"):
                return found[0]
            return re.sub(
                "[{}]", r"\g<0>\g<0>", self._value_in_words(found[1] or "") or found[0].lstrip("\\")
            )

        return re.sub(r"\{(\w+)\}|\\?[{}]", filled, _ANSWER_AND_VERB.sub(self._agreeing, told))

    def _agreeing(self, found: re.Match[str]) -> str:
        """Return "{weapon} hits" as "{weapon} hit" if the weapon is claws or the like."""
        noun = (self._answer_in_words(found[1]) or "").rpartition(" ")[2]
        return f"{{{found[1]}}} {singular(found[2])}" if singular(noun) != noun else found[0]

    def _table_dice(self) -> Dice:
        """Return the dice for an outcome's table: real ones only if the GM has typed enough of them."""
        return self._dice.unless_spent() if self._dice else SeededDice()

    def ruled(self, result: Result, outcome: Outcome) -> Result:
        """Return a result with this outcome, and all that follows from it."""
        effects = effects_of(self._sheets, self.scope.changes(outcome), self._actors)
        sentence = self._sentence(outcome)
        if "b" in outcome.lose and not effects and sentence.endswith(" {b}."):
            sentence = f"{sentence[:-1]}, and does no harm."
        follower = next((move for move in self._sheets.book.moves if move.name == outcome.follower), None)
        self.kept.asks = dict(self._situation.asks)
        self.kept.next = {key: self.scope[key] for key in follower.inherited} if follower else {}
        conditions = outcome.conditions() + [(who, STATE_CONDITIONS[state]) for who, state in outcome.states]
        return replace(
            result,
            outcome=outcome.id,
            phrase=(outcome.title, sentence),
            effects=effects,
            conditions=tuple((actor_of(who, self._actors).id, one) for who, one in conditions),
            said=self._sheets.roll_on(outcome.table, self._table_dice()) if outcome.table else "",
            subject=msgspec.json.encode(self.kept).decode(),
        )

    def result(self, forced: str) -> tuple[Result, Outcome]:
        """Roll the move, or only what follows from an outcome that is `forced`."""
        chosen = next((one for one in self._move.outcomes if one.id == forced), None)
        outcome, ids = chosen or self.scope.outcome(), tuple(actor.id for actor in self._actors)
        result = self.ruled(Result(PLAY + self._move.name, actors=ids, overridden=bool(chosen)), outcome)
        if isinstance(self._dice, TableDice) and self._move.dice.keys() - self.kept.totals.keys():
            self._dice.may_leave_numbers = True
        sides = tuple(Side(actor.id, veiled=actor.has_secret_modifier) for actor in self._actors)
        return replace(result, sides=sides, faces=tuple(self._faces), working=self._working()), outcome
