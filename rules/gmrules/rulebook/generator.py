"""Making up a rulebook's characters."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from gmrules.content import NATURES, WALKS, Faculty
from gmrules.dice import Dice, SeededDice, roll
from gmrules.game.generator import Generator
from gmrules.generation import PERSONAL, Randomness, Request, invent_person
from gmrules.matching import fold, split_list
from gmrules.npcs.terms import built_in, terms_in
from gmrules.rulebook.characters import RulebookSheets
from gmrules.rulebook.dice_templates import filled
from gmrules.rulebook.readings import given
from gmrules.rulebook.schema import Kind
from gmrules.rulebook.sheet import RulebookSheet

_TRIES = 60
_ROLLS_FOR_ARMS = 6
_FIGHTERS = {"Warrior", "Guard", "Bandit", "Hunter"}  # among the jobs that a term is `like`
_WORDS_FOR_A_ROLE = ("background", "concept", "occupation", "profession", "career", "job", "trade")
# What games usually call the stat for each faculty, in case the rulebook's `also` doesn't say.
_USUAL_STATS: dict[Faculty, str] = {
    "": "",
    "strength": "strength str might brawn force forceful body physique muscle fists prowess",
    "health": "constitution con stamina endurance toughness grit health body",
    "speed": "dexterity dex agility speed reflex reflexes grace quick finesse fingers",
    "wits": "intelligence int wits wit mind brains smarts reason clever insight tech wisdom wil will",
    "senses": "perception awareness wisdom wis senses ears eyes wits careful",
    "will": "willpower will wil pow power resolve nerve spirit calm wisdom wis",
    "courage": "morale courage nerve calm",
    "charm": "charisma cha charm presence empathy app patter flashy wil",
}


class RulebookGenerator(Generator[RulebookSheet]):
    sheets: RulebookSheets

    def locks(self) -> Mapping[str, tuple[str, ...]]:
        own = (*self.sheets.book.words, *self.sheets.lists)
        return {"name": (), "kind": (), "stats": ("kind",), **dict.fromkeys((*own, *PERSONAL), ())}

    def choices(self) -> dict[str, list[str]]:
        kinds = [kind.name for kind in self.setup.content.all(Kind)]
        return {"kind": kinds} if kinds else {}

    def nouns(self) -> dict[str, Request]:
        return {fold(kind.name): Request(kind=kind.name) for kind in self.setup.content.all(Kind)}

    def stat_words(self) -> dict[str, str]:
        return {fold(word): key for key, stat in self.sheets.book.stats.items() for word in stat.also}

    def stat_for(self, faculty: Faculty) -> str:
        return self._stats_by_faculty[faculty]

    @cached_property
    def _stats_by_faculty(self) -> dict[Faculty, str]:
        names = self.stat_words() | {
            fold(name): key for key, title in self.setup.stat_names.items() for name in (key, title)
        }

        def stat_of(faculty: Faculty) -> str:
            terms = (term for term in built_in() if term.best == faculty and term.part != "job")
            words = chain(_USUAL_STATS[faculty].split(), (name for term in terms for name in term.names))
            return next((names[word] for word in map(fold, words) if word in names), "")

        return {faculty: stat_of(faculty) for faculty in _USUAL_STATS}

    def usual_ranges(self, sheet: RulebookSheet) -> dict[str, tuple[int, int]]:
        book, ranges = self.sheets.book, {}
        for key, (low, high) in self.sheets.limits(sheet.kind).items():
            if (stat := book.stats[key]).roll:
                totals = [total for total, _ in given(filled(stat.roll, sheet.stats.__getitem__), (), "")]
                ranges[key] = max(low, min(*totals, high)), min(high, max(*totals, low))
            elif (
                stat.otherwise is None and (book.points is not None or stat.start is None) and high - low < 99
            ):
                ranges[key] = low, high
        return ranges

    def for_person(self, request: Request) -> Request:
        def is_like_them(name: str) -> bool:  # as an Old-timer is like an old woman
            return any(request.marks & {*term.marks} & {"old", "young"} for term in terms_in(name))

        kinds = sorted((kind.name for kind in self._kinds_for(request)), key=is_like_them, reverse=True)
        people = (
            name
            for name in kinds
            if all(term.part != "creature" or term.name == "Human" for term in terms_in(name))
        )
        return request._replace(kind=request.kind or next(people, ""))

    def for_creature(self, request: Request) -> Request:
        return request

    def as_asked(self, sheet: RulebookSheet, is_creature: bool) -> RulebookSheet:
        if is_creature and set(NATURES) & set(sheet.marks):
            lists = {key: own for key, own in sheet.lists.items() if not self.sheets.book.lists[key].closed}
            sheet = replace(sheet, words={}, lists=lists)
        sheet = replace(sheet, kind="") if is_creature else sheet
        return (
            replace(sheet, words={})
            if "child" in sheet.marks or (is_creature and "beast" in sheet.marks)
            else sheet
        )

    def kind_of(self, sheet: RulebookSheet) -> str:
        return sheet.kind

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        kind = self._kind(request, randomness)
        return request._replace(kind=kind.name if kind else "")

    def _kind(self, request: Request, randomness: Randomness) -> Kind | None:
        if request.kind:
            return self.setup.content.find(Kind, request.kind)
        kinds = [] if request.is_creature else self._kinds_for(request)  # a people's limits are no beast's
        return randomness.random.choice(kinds) if kinds else None

    def _kinds_for(self, request: Request) -> list[Kind]:
        return [kind for kind in self.setup.content.all(Kind) if not request.pc or self._suits_a_pc(kind)]

    def _suits_a_pc(self, kind: Kind) -> bool:
        stats = self.sheets.book.stats
        return kind.id not in self.setup.unsuitable and all(
            (value := stats[key].pc) is None or low <= value <= high
            for key, (low, high) in kind.limits(stats).items()
        )

    def _stats(self, sheet: RulebookSheet, randomness: Randomness) -> dict[str, int]:
        book, random, limits = self.sheets.book, randomness.random, self.sheets.limits(sheet.kind)
        stats: dict[str, int] = {}
        for key, (low, high) in limits.items():
            stat = book.stats[key]
            if sheet.pc and stat.pc is not None:
                value = stat.pc
            elif stat.roll:
                value = roll(filled(stat.roll, stats.__getitem__), SeededDice(random.getrandbits(32))).total
            elif stat.otherwise is not None:
                value = self.sheets.otherwise(stat.otherwise, replace(sheet, stats=stats))
            else:
                value = random.randint(low, high) if stat.start is None and high - low < 99 else stat.usual
            stats[key] = min(max(value, low), high)
        if book.points is not None:
            step = 1 if sum(stats.values()) < book.points else -1
            for _ in range(abs(book.points - sum(stats.values()))):
                if not (
                    free := [key for key, (low, high) in limits.items() if low <= stats[key] + step <= high]
                ):
                    break
                stats[random.choice(free)] += step
        return stats

    def _entries(self, key: str, dice: Dice) -> tuple[str, ...]:
        rows = (self.sheets.roll_on(table, dice) for table in self.sheets.book.lists[key].roll)
        found = (entry for row in rows for entry in split_list(row) if entry.strip("-–— "))
        read = self.sheets.lists[key].read
        by_rating = sorted(
            found, key=lambda entry: sum(read(entry).numbers.values())
        )  # the higher of two wins
        return tuple({read(entry).name: entry for entry in by_rating}.values())[::-1]

    def _holds_arms(self, key: str) -> bool:
        listing = self.sheets.book.lists[key]
        return listing.possessions or any(number.die for number in listing.numbers.values())

    def _entries_for(self, key: str, role: str, dice: Dice) -> tuple[str, ...]:
        """Roll a list's entries. Of several rolls for arms, a fighter has the best and a baker the least."""
        jobs = [term for term in terms_in(role) if term.part == "job"]
        if not (jobs and self._holds_arms(key)):
            return self._entries(key, dice)
        read = self.sheets.lists[key].read
        pick = max if any(_FIGHTERS.intersection(job.like) for job in jobs) else min
        rolls = (self._entries(key, dice) for _ in range(_ROLLS_FOR_ARMS))
        return pick(rolls, key=lambda texts: sum(sum(read(text).numbers.values()) for text in texts))

    def _word_for(self, key: str, table: str, role: str, sorts: Sequence[str], dice: Dice) -> str:
        """Roll for a word such as a class or an alignment, unless what was asked for settles it."""
        rolled, jobs = self.sheets.roll_on(table, dice), list(terms_in(role))[-1:]
        if role and key in _WORDS_FOR_A_ROLE:
            return role
        rows = [row.text for row in self.sheets.tables()[fold(table)].rows] if role else []
        named = (row for row in rows if fold(row) in fold(role).split())
        described = sorted(terms_in(", ".join(sorts)), key=lambda term: term.part != "temper")
        implied = (row for term in described for row in rows if key == "alignment" and row in term.like)
        alike = (
            row
            for row in rows
            for own in terms_in(row)
            if " " not in row and any(own == job or own.like[1:2] == job.like[1:2] != () for job in jobs)
        )
        usual = {"class": "", "alignment": max(rows, key=rows.count)}.get(key, rolled) if rows else rolled
        return next(chain(named, implied, alike), usual)

    def invent(
        self, request: Request, randomness: Randomness, keep: RulebookSheet, held: set[str]
    ) -> RulebookSheet:
        content = self.setup.content
        kind = content.get(Kind, keep.kind) if "kind" in held else self._kind(request, randomness)
        if kind and (own := {mark for term in terms_in(kind.name) for mark in term.marks} & set(NATURES)):
            request = request._replace(marks=frozenset(own) | request.marks & {*WALKS})
        sheet = replace(
            keep,
            pc=request.pc,
            role=request.own_role or request.role,
            kind=kind.name if kind else "",
            **invent_person(content, randomness, request, kind),
        )
        book, dice = self.sheets.book, SeededDice(randomness.random.getrandbits(32))
        words = {key: word.table for key, word in book.words.items() if word.table and key not in held}
        chosen = {
            key: self._word_for(key, table, sheet.role, request.sorts, dice) for key, table in words.items()
        }
        sheet = replace(sheet, words=keep.words | chosen)
        is_unarmed = bool({"beast", "machine", "child"} & request.marks)
        for _ in range(_TRIES):
            stats = keep.stats | ({} if "stats" in held else self._stats(sheet, randomness))
            lists = {
                key: self._entries_for(key, sheet.role, dice)
                for key in book.lists
                if book.lists[key].roll
                and key not in held
                and not (is_unarmed and book.lists[key].possessions)
                and not ("beast" in request.marks and not self._holds_arms(key))
            }
            sheet = replace(sheet, stats=stats, lists=keep.lists | lists)
            if not self.sheets.faults(sheet):
                break
        return sheet
