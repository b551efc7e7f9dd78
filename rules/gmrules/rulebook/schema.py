"""A rulebook's keys, and the limits on them. docs/rulebooks.md describes each."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from gmrules.character import Condition
from gmrules.content import Item
from gmrules.values import Name, Score, Text, Value

Range = tuple[Score, Score]
Source = Annotated[str, Meta(min_length=1, max_length=500)] | Annotated[int, Meta(ge=-(10**9), le=10**9)]
Title = Annotated[str, Meta(min_length=1, max_length=100)]
Who = Literal["a", "b"]
_FEW, _MANY = Meta(max_length=30), Meta(max_length=200)


class Stat(Value, frozen=True):
    name: Name = ""
    range: Range = (0, 99)
    start: Score | None = None
    roll: Name = ""

    @property
    def usual(self) -> int:
        if self.start is not None:
            return self.start
        return 0 if self.range == Stat().range else sum(self.range) // 2


class Track(Value, frozen=True):
    max: Source
    name: Name = ""
    down: bool = False


class Ask(Value, frozen=True):
    name: Name = ""
    range: Range = (-99, 999)
    start: Score | Name | None = None
    stats: Annotated[tuple[Name, ...], _FEW] = ()

    @property
    def usual(self) -> int | str:
        if self.start is not None:
            return self.start
        return self.stats[0] if self.stats else min(max(0, self.range[0]), self.range[1])


class Outcome(Value, frozen=True):
    id: Title
    name: Name = ""
    when: Source | None = None
    says: Annotated[str, Meta(max_length=500)] = ""
    lose: dict[Who, dict[str, Source]] = field(default_factory=dict)
    gain: dict[Who, dict[str, Source]] = field(default_factory=dict)
    condition: dict[Who, Title] = field(default_factory=dict)
    then: Literal["", "counter"] = ""

    @property
    def title(self) -> str:
        return self.name or title_of(self.id)

    def conditions(self) -> list[tuple[str, Condition]]:
        """Return the conditions that the outcome gives, each with who gets it: "a" or "b"."""
        given = ((str(who), Condition.read(typed, "")) for who, typed in self.condition.items())
        return [(who, condition) for who, condition in given if condition.text]

    def changes(self) -> list[tuple[Who, str, Source, int]]:
        """Return (who, track, formula, sign) for each change, where sign is 1 for a loss or -1 for a gain."""
        return [
            (who, track, formula, sign)
            for table, sign in ((self.lose, 1), (self.gain, -1))
            for who, tracks in table.items()
            for track, formula in tracks.items()
        ]


class Move(Value, frozen=True):
    name: Title
    outcomes: Annotated[tuple[Outcome, ...], Meta(min_length=1, max_length=30)]
    against: bool = False
    ask: Annotated[dict[str, Ask], Meta(max_length=8)] = field(default_factory=dict)
    dice: Annotated[dict[str, Annotated[str, Meta(max_length=200)]], Meta(max_length=8)] = field(
        default_factory=dict
    )


class WrittenKind(Value, frozen=True):
    name: Title
    ranges: dict[str, Range] = field(default_factory=dict)
    note: Text = ""


class WrittenTopic(Value, frozen=True):
    title: Title
    text: Text = ""


class Rulebook(Value, frozen=True):
    format: int
    id: Title
    title: Title
    points: Annotated[int, Meta(ge=-9_999, le=99_999)] | None = None
    coin: Title = "coin"
    clock: Annotated[tuple[Title, ...], Meta(min_length=1, max_length=8)] = ("round",)
    stats: Annotated[dict[str, Stat], _FEW] = field(default_factory=dict)
    derived: Annotated[dict[str, Source], _FEW] = field(default_factory=dict)
    tracks: Annotated[dict[str, Track], Meta(max_length=12)] = field(default_factory=dict)
    checks: Annotated[dict[Name, Source], _MANY] = field(default_factory=dict)
    moves: Annotated[tuple[Move, ...], Meta(max_length=50)] = ()
    kinds: Annotated[tuple[WrittenKind, ...], _MANY] = ()
    reference: Annotated[tuple[WrittenTopic, ...], _MANY] = ()
    names: Annotated[list[dict[str, Any]], _MANY] = field(default_factory=list)
    phrases: Annotated[list[dict[str, Any]], _MANY] = field(default_factory=list)

    @property
    def attack(self) -> Move | None:
        return next((move for move in self.moves if move.against), None)

    @property
    def harm(self) -> str | None:
        """The first track that puts a character down."""
        return next((key for key, track in self.tracks.items() if track.down), None)


class Kind(Item, frozen=True, kw_only=True):
    """A row of the Race table."""

    key = "kinds"
    noun = "kind"

    ranges: Annotated[Text, Meta(description="Such as: might 3 to 14, grace 8 to 18")] = ""
    note: Text = ""

    def limits(self, stats: Mapping[str, Stat]) -> dict[str, tuple[int, int]]:
        found = re.findall(r"(\w+) (-?\d{1,3}) ?(?:to|-|–) ?(-?\d{1,3})", self.ranges.lower())
        own = {key: (min(int(low), int(high)), max(int(low), int(high))) for key, low, high in found}
        return {key: own.get(key, stat.range) for key, stat in stats.items()}


def title_of(key: str) -> str:
    words = re.sub("[_-]", " ", key)
    return words[:1].upper() + words[1:]
