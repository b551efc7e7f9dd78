"""A rulebook's characters, results and rules in words."""

from collections.abc import Mapping

from gmrules.character import DAMAGE, Description, PlayAid, Vitals, personal_sections
from gmrules.exchange import Result
from gmrules.game.wording import Phrase, Wording
from gmrules.reference import Topic, rule
from gmrules.rulebook.characters import TRACK, Actor, RulebookSheets
from gmrules.rulebook.conflict import PLAY
from gmrules.rulebook.move_words import MoveWords
from gmrules.rulebook.play_aid import MoveTables
from gmrules.rulebook.schema import Kind, Move, title_of
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import joined

BUILDING, KINDS = "Building a character", "Kinds"


def _without_empty_columns(*rows: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Return the rows without the columns that are empty below the header, which is the first row."""
    return tuple(zip(*(column for column in zip(*rows, strict=True) if any(column[1:])), strict=True))


class RulebookWording(Wording[RulebookSheet]):
    sheets: RulebookSheets

    def __init__(self, sheets: RulebookSheets) -> None:
        super().__init__(sheets)
        self._words = MoveWords(sheets.book, with_secrets=True)  # only the GM has the reference
        self.harm_title = self.title(sheets.book.harm or "health")

    def title(self, key: str) -> str:
        track = self.sheets.book.tracks.get(key)
        return (track and track.name) or title_of(key)

    def summary(self, sheet: RulebookSheet) -> str:
        return joined(", ", sheet.kind, sheet.role)

    def _track_words(self, fighter: Actor) -> dict[str, str]:
        now, most = self.sheets.current(fighter), self.sheets.values(fighter.sheet)
        return {key: f"{now[key]}/{most[key]}" for key in self.sheets.book.tracks}

    def describe(self, fighter: Actor) -> Description:
        values, tracks = self.sheets.values(fighter.sheet), self._track_words(fighter)
        return Description(
            summary=self.summary(fighter.sheet),
            stats=tuple((name, str(values[key])) for key, name in self.setup.stat_names.items()),
            derived=tuple(
                (self.title(key), tracks.get(key, str(value)))
                for key, value in self.sheets.derived(fighter.sheet).items()
            ),
            sections=personal_sections(fighter.sheet),
        )

    def play_aid(self, fighter: Actor, brief: bool = False) -> PlayAid:
        book, tables = self.sheets.book, MoveTables(self.sheets, fighter)
        most = self.sheets.values(fighter.sheet)
        tracks = tuple(
            (self.title(key), Vitals(fighter.track(TRACK + key), most[key]))
            for key in book.tracks
            if key != book.harm and most[key]
        )
        if brief and book.moves:
            return PlayAid((tables.in_brief(book.moves),), tracks)
        return PlayAid(tuple(map(tables.in_full, book.moves)), tracks)

    def reminders(self, fighter: Actor) -> list[str]:
        others = (key for key in self.sheets.book.tracks if fighter.track(TRACK + key))
        return [f"{self.title(key)} {self._track_words(fighter)[key]}" for key in others]

    def harm_words(self, vitals: Vitals) -> str:
        """Describe health without the track's name, so that a new rulebook can't reword the log."""
        return f"at {vitals.left}/{vitals.capacity}"

    def health_words(self, fighter: Actor) -> str:
        vitals = self.sheets.vitals(fighter)
        return f"{self.harm_title.lower()} {vitals.left}/{vitals.capacity}"

    def effect_words(self, track: str, amount: int, total: int | None, exact: bool) -> str:
        if track == DAMAGE:
            return super().effect_words(track, amount, total, exact)
        verb, name = "loses" if amount > 0 else "regains", track.removeprefix(TRACK).replace("_", " ")
        return joined(" ", verb, str(abs(amount)) if exact else "", name)

    def track_title(self, track: str) -> str:
        return (
            f"{self.title(track.removeprefix(TRACK))} lost"
            if track.startswith(TRACK)
            else super().track_title(track)
        )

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

    def reference(self) -> list[Topic]:
        book, names = self.sheets.book, self.setup.stat_names
        rules = [] if book.points is None else [f"A player character's stats add up to {book.points}."]
        rules += [
            f"{self.title(key)} is {self._words.formula(formula)}." for key, formula in book.derived.items()
        ]
        for key, track in book.tracks.items():
            down = " At 0, a character is down." if track.down else ""
            rules.append(f"{self.title(key)} starts at {self._words.formula(track.max)}.{down}")
        rules += [f"{message.rstrip('.')}." for message in book.checks]
        stats = [(names[key], "{} to {}".format(*stat.range), stat.roll) for key, stat in book.stats.items()]
        kinds = [(kind.name, kind.ranges, kind.note) for kind in self.setup.content.all(Kind)]
        return [
            Topic(
                BUILDING,
                tuple(map(rule, rules or ["The GM rules on everything."])),
                _without_empty_columns(("Stat", "Range", "Roll"), *stats),
            ),
            *map(self._move_topic, book.moves),
            *(
                [Topic(KINDS, (), _without_empty_columns(("Kind", "Ranges", "Note"), *kinds))]
                if kinds
                else []
            ),
            *(Topic(topic.title, (rule(topic.text),)) for topic in book.reference),
        ]
