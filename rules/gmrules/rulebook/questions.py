"""The questions that a move asks before it is rolled: one class for each sort of answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmrules.errors import UserError
from gmrules.matching import find, fold, split_list, whole_number, words_of
from gmrules.rulebook.characters import Actor, RulebookSheets, actor_of
from gmrules.rulebook.entries import Listed, ListReader, check_entry, check_known_entry
from gmrules.rulebook.faults import check_in_order, check_known
from gmrules.rulebook.schema import Ask, Move, Rulebook, title_of

Actors = Sequence[Actor]
_SLIGHT = 6  # sides of a weapon's die, up to which a hero would sooner cast a spell that takes no slot
MOST_ATTACKS = 20  # with one weapon


class Answer(NamedTuple):
    """One answer, and what it means for the move."""

    typed: int | str  # as a declaration holds it
    title: str  # as a list of choices shows it
    short: str  # as a sentence or a column's heading has it
    values: Mapping[str, int]  # that it gives to names in formulas
    stat: str = ""  # that `a.KEY` and `b.KEY` stand for
    is_stock: bool = False  # one of the game's own weapons, and so a common noun
    words: Mapping[str, tuple[str, ...]] = {}  # by number, those that stand for it, such as "slashing"

    @property
    def in_a_sentence(self) -> str:
        return self.short.lower() if self.is_stock and self.short[1:].islower() else self.short


class Question(ABC):
    width = 2  # how much room its box needs, beside the others'
    is_own = False  # its answers are the character's own, so a sheet has a column for each
    is_a_number = False  # which formulas read by its key
    can_always_be_answered = True
    stats: tuple[str, ...] = ()  # all that its answer may stand for

    def __init__(self, book: Rulebook, key: str, ask: Ask) -> None:
        self.book, self.key, self.ask = book, key, ask
        self.title = ask.name or title_of(key)
        # A fighter keeps to a weapon, or to an approach that they are best at. All else starts afresh.
        is_kept = bool(ask.listing or ask.best or ask.about) and not ask.follows
        self.is_remembered = is_kept if ask.remember is None else ask.remember

    def reason(self, actors: Actors) -> str:
        """Return the words on a sheet that it is asked about, such as "Resists: cold"."""
        words = actor_of(self.ask.whose, actors).sheet.words
        return " ".join(
            f"{self.book.title_for(key)}: {words[key]}." for key in self.ask.about if words.get(key)
        )

    @abstractmethod
    def offered(self, sheets: RulebookSheets, actors: Actors) -> list[Answer]:
        """Return the answers to choose from."""

    @abstractmethod
    def check(self, sides: str) -> set[str]:
        """Refuse a question that makes no sense, and return the names by which its answer is read."""

    @abstractmethod
    def in_words(self) -> str:
        """Say what the answers are, for the reference."""

    @property
    def usual_stats(self) -> tuple[str, ...]:
        """The stats that its usual answer may stand for."""
        return self.stats

    def answer(self, sheets: RulebookSheets, actors: Actors, given: int | str | None = None) -> Answer:
        """Return the answer that is given; or the usual one, if that is missing or no longer allowed."""
        offered = self.offered(sheets, actors)
        return next((one for one in offered if one.typed == given), None) or self._usual(
            offered, sheets, actors
        )

    def _usual(self, offered: list[Answer], sheets: RulebookSheets, actors: Actors) -> Answer:
        return next((one for one in offered if one.typed == self.ask.start), offered[0])

    def read(self, sheets: RulebookSheets, actors: Actors, typed: str) -> int | str:
        offered = self.offered(sheets, actors)
        return find(typed, offered, lambda one: (str(one.typed), one.short), self.key).typed


class NumberQuestion(Question):
    width, is_a_number = 0, True

    @property
    def start(self) -> int:
        low, high = self.ask.range
        return min(max(0, low), high) if self.ask.start is None else int(self.ask.start)

    def offered(self, sheets: RulebookSheets, actors: Actors) -> list[Answer]:
        return [self.answer(sheets, actors, number) for number in (*self.ask.range, self.start)]

    def answer(self, sheets: RulebookSheets, actors: Actors, given: int | str | None = None) -> Answer:
        number = int(str(given)) if str(given).lstrip("-").isdecimal() else self.start
        return Answer(number, str(number), str(number), {self.key: number})

    def read(self, sheets: RulebookSheets, actors: Actors, typed: str) -> int:
        return whole_number(typed, self.key, *self.ask.range)

    def check(self, sides: str) -> set[str]:
        check_in_order(*self.ask.range, self.ask.start)
        return {self.key}

    def in_words(self) -> str:
        return "{} to {}".format(*self.ask.range)


class OptionQuestion(Question):
    is_a_number = True

    def offered(self, sheets: RulebookSheets, actors: Actors) -> list[Answer]:
        options = self.ask.options.items()
        return [Answer(name, self.book.title_for(name), name, {self.key: value}) for name, value in options]

    def _usual(self, offered: list[Answer], sheets: RulebookSheets, actors: Actors) -> Answer:
        """Return the option that a condition of theirs names, such as "impaired", or else the first."""
        held = {fold(one.text) for one in actor_of(self.ask.whose, actors).conditions if not one.secret}
        named = (one for one in offered if fold(str(one.typed)) in held)
        return next(named, None) or super()._usual(offered, sheets, actors)

    def check(self, sides: str) -> set[str]:
        if self.ask.start is not None:
            check_known(str(self.ask.start), self.ask.options, "option called")
        return {self.key}

    def in_words(self) -> str:
        return " or ".join(f"{name} ({value})" for name, value in self.ask.options.items())


class StatQuestion(Question):
    is_own = True

    def __init__(self, book: Rulebook, key: str, ask: Ask) -> None:
        super().__init__(book, key, ask)
        self.stats = ask.stats

    @property
    def usual_stats(self) -> tuple[str, ...]:
        return self.stats if self.ask.best else (str(self.ask.start or self.stats[0]),)

    def offered(self, sheets: RulebookSheets, actors: Actors) -> list[Answer]:
        return [Answer(key, title := self.book.title_for(key), title, {}, key) for key in self.stats]

    def _usual(self, offered: list[Answer], sheets: RulebookSheets, actors: Actors) -> Answer:
        values = sheets.values(actor_of(self.ask.whose, actors).sheet)
        return max((one for one in offered if one.stat in self.usual_stats), key=lambda one: values[one.stat])

    def check(self, sides: str) -> set[str]:
        for stat in (*self.stats, str(self.ask.start or self.stats[0])):
            check_known(stat, [*self.book.stats, *self.book.derived, *self.book.tracks], "stat")
        check_known(self.usual_stats[0], self.stats, "stat among its `stats` called")
        return {f"{who}.{self.key}" for who in sides}

    def in_words(self) -> str:
        return " or ".join(map(self.book.title_for, self.stats))


class EntryQuestion(Question):
    """A choice from one of a character's lists, such as a weapon."""

    width = 3

    def __init__(self, book: Rulebook, key: str, ask: Ask) -> None:
        super().__init__(book, key, ask)
        groups = book.lists[ask.listing].groups if ask.listing in book.lists else ()
        self.stats = tuple(group for group in groups if group in book.stats or group in book.derived)
        self.is_own = ask.whose == "a"
        self.can_always_be_answered = bool(ask.otherwise or ask.untrained)

    def entries(self, sheets: RulebookSheets, actors: Actors) -> list[Listed]:
        """Return the entries that may answer it, with the usual one first."""
        ask, reader = self.ask, sheets.lists[self.ask.listing]
        actor = actor_of(ask.whose, actors)
        own = sheets.entries(sheets.as_now(actor), ask.listing)
        others: list[Listed] = []
        if ask.untrained:
            names = {entry.known for entry in own if not ask.number or entry.numbers[ask.number] > 0}
            others += (entry for entry in reader.known.values() if entry.known not in names)
        if ask.named_in and not actor.shape:  # a beast casts nothing
            sheet = actor.sheet
            known = [*filter(None, map(reader.known_as, split_list(sheet.words.get(ask.named_in, ""))))]
            known += (
                one
                for one in reader.known.values()
                if sheets.has_spell(sheet, one.known) and " " in one.known
            )
            others += (entry for entry in known if not ask.number or entry.numbers[ask.number] > 0)
        if ask.only:
            own, others = ([one for one in part if one.known in ask.only] for part in (own, others))
            others.sort(key=lambda entry: ask.only.index(entry.known))
        if ask.number:
            count = reader.listing.numbers[ask.number].count  # so that 2d6 is picked before d8
            own = [entry for entry in own if entry.numbers[ask.number] > 0]
            own.sort(key=lambda entry: -entry.numbers[ask.number] * entry.numbers.get(count, 1))
        if ask.each:  # the attacks of a turn come first
            own.sort(key=lambda entry: not entry.numbers[ask.each])
        if ask.named_in and ask.number and actor.sheet.pc:
            own[:0] = self._better_spells(own, others)
        return [*own, *others, *([] if ask.otherwise is None else [reader.written(ask.otherwise)])]

    def _better_spells(self, weapons: Sequence[Listed], spells: Sequence[Listed]) -> list[Listed]:
        """Return the spells that take no slot and do more than a hero's weapons, if those are slight."""
        number, powers = self.ask.number, self.book.powers
        count = self.book.lists[self.ask.listing].numbers[number].count
        best = max((one.numbers[number] * one.numbers.get(count, 1) for one in weapons), default=0)
        if not powers or best > _SLIGHT or any(one.numbers.get(self.ask.each) for one in weapons):
            return []
        costly = {name for names in powers.spends.values() for name in names}
        return [one for one in spells if one.known not in costly and one.numbers[number] > best]

    def offered(self, sheets: RulebookSheets, actors: Actors) -> list[Answer]:
        reader = sheets.lists[self.ask.listing]
        by_words = {reader.in_words(one._replace(copies=1)): one for one in self.entries(sheets, actors)}
        return [self._as_answer(reader, words, entry) for words, entry in by_words.items()]

    def routine(self, sheets: RulebookSheets, actors: Actors) -> list[str]:
        """Return the answer for each attack of a turn, if the character makes several."""
        if not self.ask.each:
            return []
        times = f"{self.key}.{self.ask.each}"
        return [
            str(one.typed)
            for one in self.offered(sheets, actors)
            for _ in range(min(one.values[times], MOST_ATTACKS))
        ]

    def like(self, sheets: RulebookSheets, words: str) -> Answer:
        """Return the answer for something that has only these words, such as "magic fire"."""
        reader = sheets.lists[self.ask.listing]
        return self._as_answer(reader, words, reader.read(f"It ({', '.join(words_of(words))})"))

    def _is_a_stock_weapon(self, entry: Listed) -> bool:
        return bool(entry.known and self.ask.number and not self.ask.untrained)

    def _as_answer(self, reader: ListReader, words: str, entry: Listed) -> Answer:
        values = {f"{self.key}.{number}": value for number, value in entry.numbers.items()}
        stat = entry.group if entry.group in self.stats else "".join(self.stats[:1])
        values |= {f"{self.key}.{group}": int(group == entry.group) for group in self.stats}
        named = {
            key: reader.words_for(entry, key) for key, one in reader.listing.numbers.items() if one.words
        }
        return Answer(words, words, entry.bare_name, values, stat, self._is_a_stock_weapon(entry), named)

    def _usual(self, offered: list[Answer], sheets: RulebookSheets, actors: Actors) -> Answer:
        if not offered:
            name, wanted = actor_of(self.ask.whose, actors).sheet.name, self.ask.number
            where = self.book.title_for(self.ask.listing)
            raise UserError(f"{name} has nothing{f' with {wanted}' if wanted else ''} in {where}.")
        return offered[0]

    def check(self, sides: str) -> set[str]:
        ask = self.ask
        check_known(ask.listing, self.book.lists, "list called")
        listing = self.book.lists[ask.listing]
        check_known(ask.number, ("", *listing.numbers), "number called")
        check_known(ask.each, ("", *listing.numbers), "number called")
        check_known(ask.named_in, ("", *self.book.words), "word called")
        check_known(ask.whose, sides, "side called")
        check_entry(ask.otherwise or "", listing)
        for name in ask.only:
            check_known_entry(name, listing)
        stats = (f"{who}.{self.key}" for who in sides if self.stats)
        return {*stats, *(f"{self.key}.{number}" for number in (*listing.numbers, *self.stats))}

    def in_words(self) -> str:
        return f"from {'your' if self.is_own else 'their'} {self.book.title_for(self.ask.listing)}"


def _question(book: Rulebook, key: str, ask: Ask) -> Question:
    if ask.listing:
        return EntryQuestion(book, key, ask)
    return (StatQuestion if ask.stats else OptionQuestion if ask.options else NumberQuestion)(book, key, ask)


def questions_of(book: Rulebook, move: Move) -> list[Question]:
    return [_question(book, key, ask) for key, ask in move.ask.items()]


def weapon_questions(book: Rulebook) -> list[EntryQuestion]:
    """Return the plain attack's questions that pick from one of the attacker's lists."""
    asked = questions_of(book, book.attack) if book.attack else ()
    return [one for one in asked if isinstance(one, EntryQuestion) and one.is_own]
