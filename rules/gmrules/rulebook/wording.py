"""A rulebook's characters, results and rules in words."""

from collections.abc import Mapping

from gmrules.character import DAMAGE, Description, Vitals, personal_sections
from gmrules.game.wording import Phrase, Wording
from gmrules.reference import Topic, rule
from gmrules.rulebook.characters import TRACK, Actor, RulebookSheets
from gmrules.rulebook.conflict import PLAY
from gmrules.rulebook.schema import Kind, Move, Outcome, title_of
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import joined

BUILDING, KINDS = "Building a character", "Kinds"


def _consequences(outcome: Outcome) -> str:
    changes = (
        f"{who} {'loses' if sign > 0 else 'gains'} {track}: {formula}"
        for who, track, formula, sign in outcome.changes()
    )
    conditions = (f"{who} is {text}" for who, text in outcome.condition.items())
    return joined("; ", *changes, *conditions, "b attacks at once" if outcome.then else "")


def _move_topic(move: Move) -> Topic:
    asks = (
        f"Choose {key}: {' or '.join(ask.stats) or '{} to {}'.format(*ask.range)}."
        for key, ask in move.ask.items()
    )
    dice = (f"Roll {key}: {notation}." for key, notation in move.dice.items())
    about = joined(" ", "a acts against b." if move.against else "a acts.", *asks, *dice)
    rows = [
        (one.title, "otherwise" if one.when is None else str(one.when), _consequences(one))
        for one in move.outcomes
    ]
    return Topic(move.name, (rule(about),), (("Outcome", "When", "Then"), *rows))


class RulebookWording(Wording[RulebookSheet]):
    sheets: RulebookSheets

    def __init__(self, sheets: RulebookSheets) -> None:
        super().__init__(sheets)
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

    def reminders(self, fighter: Actor) -> list[str]:
        others = (key for key in self.sheets.book.tracks if fighter.track(TRACK + key))
        return [f"{self.title(key)} {self._track_words(fighter)[key]}" for key in others]

    def harm_words(self, vitals: Vitals) -> str:
        """Not by the track's name: a change of rulebook must leave the log as it reads."""
        return f"at {vitals.left}/{vitals.capacity}"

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

    def phrases(self) -> Mapping[tuple[str, str], Phrase]:
        """Only for their titles. Each result keeps the words that it was logged with."""
        return {
            (PLAY + move.name, one.id): Phrase(one.title, "")
            for move in self.sheets.book.moves
            for one in move.outcomes
        }

    def reference(self) -> list[Topic]:
        book, names = self.sheets.book, self.setup.stat_names
        rules = [] if book.points is None else [f"A player character's stats add up to {book.points}."]
        rules += [f"{self.title(key)} is {formula}." for key, formula in book.derived.items()]
        for key, track in book.tracks.items():
            down = " At 0, a character is down." if track.down else ""
            rules.append(f"{self.title(key)} starts at {track.max}.{down}")
        rules += [f"{message.rstrip('.')}." for message in book.checks]
        stats = [(names[key], "{} to {}".format(*stat.range), stat.roll) for key, stat in book.stats.items()]
        kinds = [(kind.name, kind.ranges, kind.note) for kind in self.setup.content.all(Kind)]
        return [
            Topic(
                BUILDING,
                tuple(map(rule, rules or ["The GM rules on everything."])),
                (("Stat", "Range", "Roll"), *stats) if stats else (),
            ),
            *map(_move_topic, book.moves),
            *([Topic(KINDS, (), (("Kind", "Ranges", "Note"), *kinds))] if kinds else []),
            *(Topic(topic.title, (rule(topic.text),)) for topic in book.reference),
        ]
