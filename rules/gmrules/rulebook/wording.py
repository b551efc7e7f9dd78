"""A rulebook's characters, results and rules in words."""

import re
from collections.abc import Iterator, Mapping

from gmrules.character import (
    DAMAGE,
    TEMPORARY,
    Description,
    PlayAid,
    Section,
    Vitals,
    personal_sections,
    section,
    shown_stats,
)
from gmrules.exchange import Result
from gmrules.game.wording import Phrase, Wording
from gmrules.matching import fold, words_of
from gmrules.plurals import singular
from gmrules.reference import Topic, rule
from gmrules.rulebook import harm, situations
from gmrules.rulebook.characters import FILLING, TRACK, Actor, RulebookSheets
from gmrules.rulebook.formulas import READING, value_of
from gmrules.rulebook.move_words import MoveWords
from gmrules.rulebook.play_aid import MoveTables
from gmrules.rulebook.questions import weapon_questions
from gmrules.rulebook.results import PLAY, Kept
from gmrules.rulebook.schema import Kind, Move, Stat, Track, title_of
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import joined

BUILDING, KINDS = "Building a character", "Kinds"


def _without_empty_columns(*rows: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Return the rows without the columns that are empty below the header, which is the first row."""
    return tuple(zip(*(column for column in zip(*rows, strict=True) if any(column[1:])), strict=True))


def _end_of(track: Track | Stat) -> str:
    if track.dead == "npc":
        return "dead, but a player character only down"
    return "dead" if track.dead else "down"


class RulebookWording(Wording[RulebookSheet]):
    sheets: RulebookSheets

    def __init__(self, sheets: RulebookSheets) -> None:
        super().__init__(sheets)
        self._words = MoveWords(sheets.book, with_secrets=True)  # only the GM has the reference
        self.harm_title = self.title(sheets.book.harm or "health")
        self._harm_fills = bool(sheets.book.harm and sheets.tracks[sheets.book.harm].fills)
        changes = situations.usually_changed(sheets.book, sheets.book.attack) if sheets.book.attack else ()
        self._hurt_by_the_attack = [track for who, track, sign in changes if who == "b" and sign > 0]
        wounds = list(dict.fromkeys(map(sheets.stored_as, self._hurt_by_the_attack)))
        self.usual_wound = wounds[0] if wounds else DAMAGE
        self.deeper_wound = DAMAGE if DAMAGE in wounds[1:] else ""
        self._bar = (
            sheets.stored_as(sheets.book.bar)
            if sheets.book.bar
            else self.usual_wound
            if self.deeper_wound
            else DAMAGE
        )

    @property
    def bar_title(self) -> str:
        titles = {self.sheets.stored_as(key): self.title(key) for key in self.sheets.tracks}
        return (
            self.harm_title
            if self._bar == DAMAGE
            else joined(" · ", titles[self._bar], titles.get(DAMAGE, ""))
        )

    def _harm_figures(self, fighter: Actor) -> str:
        vitals, more = self.sheets.vitals(fighter), fighter.track(TEMPORARY)
        return f"{self._shown(vitals)}{f'+{more}' if more else ''}/{vitals.capacity}"

    def bar(self, fighter: Actor) -> tuple[float, str]:
        """Return the bar of the track that a blow moves, with the harm track's numbers after its own."""
        vitals = self.sheets.vitals(fighter)
        figures = self._harm_figures(fighter)
        if self._bar == DAMAGE:
            return vitals.share, figures
        [own] = (meter for meter in self.sheets.meters(fighter) if meter.track == self._bar)
        share = own.value / max(1, own.most)
        return 1 - share if own.fills else share, f"{own.value}/{own.most} · {figures}"

    def title(self, key: str) -> str:
        return self.sheets.book.title_for(key)

    def summary(self, sheet: RulebookSheet) -> str:
        return joined(", ", "" if fold(sheet.kind) in words_of(sheet.role) else sheet.kind, sheet.role)

    def _track_words(self, fighter: Actor) -> dict[str, str]:
        now, most = self.sheets.current(fighter), self.sheets.values(fighter.sheet)
        return {key: f"{now[key]}/{most[key]}" for key in self._tracks_of(fighter.sheet)}

    def _tracks_of(self, sheet: RulebookSheet) -> list[str]:
        """Return the tracks to show. An NPC makes no rolls against death, so has none that count those."""
        book = self.sheets.book
        dying = (move for move in book.moves if move.name == book.dying and not sheet.pc)
        counted = {track for move in dying for _, track, _ in situations.usually_changed(book, move)}
        return [key for key in self.sheets.tracks if key not in counted or key == book.harm]

    def _stat_names_for(self, sheet: RulebookSheet) -> dict[str, str]:
        """Return the stats to show. A creature has none that is only implied, such as a first level."""
        stats, is_a_creature = self.sheets.book.stats, not (sheet.pc or sheet.kind)
        return {
            key: name
            for key, name in self.setup.stat_names.items()
            if not (is_a_creature and stats[key].implied and sheet.stats[key] == stats[key].usual)
        }

    def describe(self, fighter: Actor) -> Description:
        values, tracks = self.sheets.values(self.sheets.as_now(fighter)), self._track_words(fighter)
        shown = {key: values[stat.shows] for key, stat in self.sheets.book.stats.items() if stat.shows}
        as_stats = {stat.shows for stat in self.sheets.book.stats.values()}
        return Description(
            summary=self.summary(fighter.sheet),
            stats=shown_stats(fighter.sheet, self._stat_names_for(fighter.sheet), {**values, **shown}),
            derived=(
                *self._weapon(fighter),
                *(
                    (self.title(key), str(values[key]))
                    for key in self.sheets.book.shown_derived
                    if key not in as_stats
                ),
                *((self.title(key), words) for key, words in tracks.items()),
                *self._limited_sums(values),
            ),
            sections=(*self._words_and_lists(fighter.sheet), *personal_sections(fighter.sheet)),
        )

    def _weapon(self, fighter: Actor) -> Iterator[tuple[str, str]]:
        """Yield the entry with which the character would make the plain attack, if that asks for one."""
        for question in weapon_questions(self.sheets.book):
            offered = [one.title for one in question.offered(self.sheets, [fighter])]
            if offered and question.ask.follows and (attack := self.sheets.book.attack):  # a rifle's skill
                offered = [situations.answers_to(self.sheets, attack, {}, [fighter])[question.key].title]
            routine = question.routine(self.sheets, [fighter])
            if made := dict.fromkeys(routine if offered[:1] == routine[:1] else offered[:1]):
                yield question.title, " and ".join(made)

    def _limited_sums(self, values: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        """Yield each sum that a check keeps within a limit, such as the slots that are used."""
        for formula in self.sheets.book.checks.values():
            if found := re.search(r"sum\((\w+\.(\w+))\) *<= *(\w+) *$", str(formula)):
                limit = value_of(found[3], values.__getitem__)
                yield title_of(found[2]), f"{values[f'{found[1]}{READING}sum'.lower()]} of {limit}"

    def _words_and_lists(self, sheet: RulebookSheet) -> tuple[Section, ...]:
        """Return a section of the words and lists. The possessions have a section of their own."""
        words = ((self.title(key), sheet.words.get(key, "")) for key in self.sheets.book.words)
        lists = (
            (self.title(key), ", ".join(map(reader.in_words, self.sheets.entries(sheet, key))))
            for key, reader in self.sheets.lists.items()
            if key != self.sheets.possessions
        )
        powers = "; ".join(one.in_words for one in harm.powers_of(self.sheets, sheet))
        for_the_gm = section("Powers", ("Calls for a save", powers))  # since the GM's notes may name one
        return (*section("On the sheet", *words, *lists, public=True), *for_the_gm)

    def possessions(self, tracks: Mapping[str, int]) -> list[str]:
        reader = self.sheets.lists.get(self.sheets.possessions or "")
        things = super().possessions(tracks)
        return [reader.in_words(reader.read(thing)) for thing in things] if reader else things

    def cards(self, sheet: RulebookSheet) -> list[tuple[str, str]]:
        """Return the entries of the lists of spells, and of any that has no numbers."""
        return [
            (entry.name, f"{self.title(key)}: {reader.in_words(entry)}")
            for key, reader in self.sheets.lists.items()
            if key != self.sheets.possessions
            and (not reader.listing.numbers or re.search("spell|magic|power", key))
            for entry in self.sheets.entries(sheet, key)
        ]

    def known_things(self) -> list[str]:
        reader = self.sheets.lists.get(self.sheets.possessions or "")
        return list(map(reader.in_words, reader.known.values())) if reader else []

    def dice_words(self, result: Result, is_for_gm: bool) -> str:
        return "" if is_for_gm and Kept.of(result).faces else super().dice_words(result, is_for_gm)

    def play_aid(self, fighter: Actor, brief: bool = False) -> PlayAid:
        book, tables = self.sheets.book, MoveTables(self.sheets, fighter)
        most, words = self.sheets.values(fighter.sheet), self._track_words(fighter)
        tracks = tuple(
            (
                f"{self.title(key)}: {words[key]}",
                Vitals(fighter.track(self.sheets.stored_as(key)), most[key]),
            )
            for key in words
            if key != book.harm and most[key]
        )
        if brief and book.opening_moves:
            return PlayAid((tables.in_brief(book.opening_moves),), tracks)
        return PlayAid(tuple(map(tables.in_full, book.opening_moves)), tracks)

    def reminders(self, fighter: Actor) -> list[str]:
        others = (meter for meter in self.sheets.meters(fighter) if meter.track not in (DAMAGE, self._bar))
        wearing = {TRACK + key for key in self._hurt_by_the_attack}
        return [str(meter) for meter in others if fighter.track(meter.track) or meter.track in wearing]

    def harm_words(self, vitals: Vitals) -> str:
        return (
            f"now {self._shown(vitals)}/{vitals.capacity}" if self._harm_fills else super().harm_words(vitals)
        )

    def _shown(self, vitals: Vitals) -> int:
        return vitals.capacity - vitals.left if self._harm_fills else vitals.left

    def health_word(self, fighter: Actor) -> str:
        """Return a word for health, counting what blows wear away first along with the harm beneath it."""
        vitals = self.sheets.vitals(fighter)
        if not (self.deeper_wound and vitals.damage) or vitals.down:
            return super().health_word(fighter)
        most = next(one.most for one in self.sheets.meters(fighter) if one.track == self.usual_wound)
        lost = min(most, fighter.track(self.usual_wound))
        both = Vitals(vitals.damage + lost, vitals.capacity + most)
        return min(vitals, both, key=lambda one: one.share).word

    def health_words(self, fighter: Actor) -> str:
        """Describe health, after the track that the attack wears away first, if there is one."""
        title = self.harm_title
        meters = self.sheets.meters(fighter) if self.deeper_wound else []
        return joined(
            ", ",
            *(str(meter) for meter in meters if meter.track == self.usual_wound),
            f"{title if title.isupper() else title.lower()} {self._harm_figures(fighter)}",
        )

    def effect_words(self, track: str, amount: int, total: int | None, exact: bool) -> str:
        if track == TEMPORARY:
            verb = "gains" if amount > 0 else "loses"
            return joined(" ", verb, str(abs(amount)) * exact, f"temporary {self.harm_title}")
        if track == DAMAGE and not self._harm_fills:
            if self._bar == DAMAGE and amount > 0:
                return super().effect_words(track, amount, total, exact)
            return joined(
                " ", "loses" if amount > 0 else "regains", str(abs(amount)) * exact, self.harm_title
            )
        verbs = ("regains", "loses") if track.startswith(TRACK) else ("loses", "gains")
        key = self.harm_title.lower() if track == DAMAGE else track.partition(":")[2]
        stat = self.setup.stat_names.get(key)
        verb, name = verbs[amount > 0], stat or key.replace("_", " ")
        name = singular(name) if exact and abs(amount) == 1 and not stat else name
        return joined(" ", verb, str(abs(amount)) if exact else "", name)

    def track_title(self, track: str) -> str:
        if track.startswith((TRACK, FILLING)):
            return f"{self.title(track.partition(':')[2])} {'lost' if track.startswith(TRACK) else 'gained'}"
        return super().track_title(track)

    def working(self, result: Result) -> str:
        secrets = (f"gives {one.as_typed}" for _, one in result.conditions if one.secret and result.phrase)
        return joined(", ", result.working, *secrets)

    def phrases(self) -> Mapping[tuple[str, str], Phrase]:
        """Return phrases with titles only, since each result keeps the words that it was logged with."""
        return {
            (PLAY + move.name, one.id): Phrase(one.title, "")
            for move in self.sheets.book.moves
            for one in move.outcomes
        }

    def _move_topic(self, move: Move) -> Topic:
        words = self._words
        about = joined(
            " ", "You act against them." if move.against else "", words.questions(move), words.dice(move)
        )
        return Topic(
            move.name, (rule(about),) if about else (), tuple(zip(*words.columns(move), strict=True))
        )

    def _is_readable(self, text: str) -> bool:
        """Return whether formulas may be shown. Those that branch read as code, so words are better."""
        book = self.sheets.book
        return book.formulas_on_sheets or not book.reference or not re.search(r"\b(?:if|sum)\(", text)

    def reference(self) -> list[Topic]:
        book, names = self.sheets.book, self.setup.stat_names
        rules = [] if book.points is None else [f"A player character's stats add up to {book.points}."]
        rules += [
            f"{self.title(key)} is {self._words.formula(formula)}."
            for key, formula in book.shown_derived.items()
        ]
        for key, track in book.tracks.items():
            start = f"{'fills from 0 to' if track.fills else 'starts at'} {self._words.formula(track.max)}"
            down = (
                f" {'When it is full' if track.fills else 'At 0'}, a character is {_end_of(track)}."
                if track.down
                else ""
            )
            rules.append(f"{self.title(key)} {start}.{down}")
        rules += [
            f"At 0 {names[key]}, a character is {_end_of(stat)}."
            for key, stat in book.stats.items()
            if stat.down
        ]
        rules += [f"Initiative is {self._words.formula(book.initiative)}."] if book.initiative else []
        rules += [f"{message.rstrip('.')}." for message in book.checks]
        stats = [(names[key], "{} to {}".format(*stat.range), stat.roll) for key, stat in book.stats.items()]
        kinds = [(kind.name, kind.ranges, kind.note) for kind in self.setup.content.all(Kind)]
        return [
            *(Topic(topic.title, (rule(topic.text),)) for topic in book.reference),
            Topic(
                BUILDING,
                tuple(map(rule, [*filter(self._is_readable, rules)] or ["The GM rules on everything."])),
                _without_empty_columns(("Stat", "Range", "Roll"), *stats),
            ),
            *(topic for topic in map(self._move_topic, book.moves) if self._is_readable(topic.text)),
            *(
                [Topic(KINDS, (), _without_empty_columns(("Kind", "Ranges", "Note"), *kinds))]
                if kinds
                else []
            ),
            *(
                Topic(self.title(key), (rule(f"{', '.join(map(reader.in_words, reader.known.values()))}."),))
                for key, reader in self.sheets.lists.items()
                if reader.known
            ),
        ]
