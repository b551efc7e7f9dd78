"""What characters of every game have in common."""

import re
from collections.abc import Collection, Mapping
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import field

from gmrules.content import Mark
from gmrules.ids import CharacterId, EntryId
from gmrules.text import counted, joined
from gmrules.values import Name, Score, Text, Value

DAMAGE = "damage"
TEMPORARY = "temporary"  # the track of points that damage takes first
AS_PRINTED = "As printed"
STABLE = "stable"  # the condition of someone who is down, but no longer dying
UNTIL_FIGHT_ENDS = "fight"


class Sheet(Value, frozen=True, kw_only=True):
    """A character's name, stats and description. What has happened to them in play is in `Fighter`."""

    name: Name
    stats: dict[str, Score]
    pc: bool = False
    role: Name = ""
    alias: Name = ""
    look: Text = ""
    manner: Text = ""
    want: Text = ""
    secret: Text = ""
    notes: Text = ""
    emblem: Name = ""  # if empty, one is chosen to suit
    marks: tuple[Mark, ...] = ()  # what the generator's names and phrases must suit
    printed: Text = ""  # its stat block as its source had it
    missing: tuple[Name, ...] = ()  # stats that the source didn't give. Their values are only stand-ins.
    rolls: dict[str, Name] = field(default_factory=dict)  # each copy's own: dice, or a list to go through


S = TypeVar("S", bound=Sheet)


class Shape(Value, frozen=True):
    """A creature's body, which stands in for a character's own."""

    stats: tuple[tuple[Name, Score], ...]
    attacks: tuple[Text, ...]
    points: Score  # its hit points, which are held as temporary ones


class Condition(Value, frozen=True):
    """Something that is true of a character for a while, such as "dazed -1"."""

    text: Name
    until: str = ""  # a unit of the game's clock, UNTIL_FIGHT_ENDS, or empty for "until removed"
    modifier: Score = 0
    out: bool = False  # it takes them out of the fight
    secret: bool = False
    entry: EntryId | None = None  # the log entry that gave it
    left: int = 0  # of its `unit`, if it counts down
    unit: str = ""
    spent: int = 0  # of the next of those, in the shortest unit that it converts to
    shape: Shape | None = None
    drained: Score = 0  # from their most hit points, which they get back when it ends

    @property
    def time_left(self) -> str:
        return counted(self.left, self.unit) if self.left else ""

    @classmethod
    def read(cls, typed: str, until: str) -> "Condition":
        """Parse a condition such as "!cursed -1": the signed number is a modifier; ! makes it secret."""
        secret = typed.strip().startswith("!")
        text = typed.strip().removeprefix("!").strip()
        if signed := re.fullmatch(r"(.*\S)\s+([-+]\d{1,2})", text.replace("−", "-")):
            return cls(signed[1], until, modifier=int(signed[2]), secret=secret)
        return cls(text, until, secret=secret)

    @property
    def as_typed(self) -> str:
        """The condition in the form that `read` parses, for the GM's eyes."""
        words = f"!{self.text}" if self.secret else self.text
        return joined(" ", words, f"{self.modifier:+}" if self.modifier else "", self.time_left)


def tells_of_a_deed(text: str) -> bool:
    """Return whether words such as "kicks the door" tell of something done, as a condition seldom does."""
    return bool(re.match(r"(?!is |has )[a-z]+s (?:an?|the|his|her|their|[A-Z]\w+)\b", text.strip()))


State = Literal["up", "down", "fled", "dead", "retired"]
# Each state's mark, so that colour is never the only sign of it.
STATE_MARKS: dict[State, str] = {"up": "", "down": "↓", "fled": "→", "dead": "†", "retired": "○"}
# The condition that puts a character in each state.
STATE_CONDITIONS: dict[State, Condition] = {
    "dead": Condition("dead", out=True),
    "retired": Condition("retired", out=True),
    "fled": Condition("fled", out=True),
    "down": Condition("down", out=True),
}
_DESTROYED = "destroyed"  # as a spirit dies


def state_by(conditions: Collection[Condition]) -> State:
    """Return the state that some conditions put a character in, whatever their health."""
    held = {"down" if one.out else "" for one in conditions}
    held |= {"dead" if one.text == _DESTROYED and one.out else one.text.casefold() for one in conditions}
    return next((state for state in STATE_CONDITIONS if state in held), "up")


def state_words(state: State) -> str:
    return f"{STATE_MARKS[state]} {state}"


class Fighter(Value, Generic[S], frozen=True):
    """A character in play. A track is a running total that never falls below 0, such as damage."""

    id: CharacterId
    sheet: S
    tracks: Mapping[str, int] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()

    def track(self, name: str) -> int:
        return self.tracks.get(name, 0)

    @property
    def shape(self) -> Shape | None:
        return next((one.shape for one in self.conditions if one.shape), None)

    @property
    def has_secret_modifier(self) -> bool:
        return any(condition.secret and condition.modifier for condition in self.conditions)


YIELDED = Condition("yielded", UNTIL_FIGHT_ENDS, out=True)


class Vitals(NamedTuple):
    damage: int
    capacity: int

    @property
    def left(self) -> int:
        return max(0, self.capacity - self.damage)

    @property
    def down(self) -> bool:
        return self.left == 0

    @property
    def share(self) -> float:
        return self.left / self.capacity if self.capacity > 0 else 0.0

    @property
    def word(self) -> str:
        """A word for the character's health, as onlookers would judge it."""
        if self.down:
            return "down"
        if not self.damage:
            return "unhurt"
        if self.share >= 0.75:
            return "scratched"
        return "hurt" if self.share > 0.35 else "badly hurt"


class Meter(NamedTuple):
    """One of a character's tracks, as it stands. Raising the stored `track` wears it down, or fills it."""

    title: str
    track: str
    value: int
    most: int
    fills: bool = False
    is_for_the_fallen: bool = False  # as a count of death saves is

    def __str__(self) -> str:
        return f"{self.title} {self.value}/{self.most}"


class Finding(NamedTuple):
    """A fault, or a mere note, that the checker found in one field."""

    field: str
    message: str
    fault: bool = True


class Section(Value, frozen=True):
    """Part of a stat block. Only a `public` one may reach the character's own player."""

    title: str
    rows: tuple[tuple[str, str], ...]
    public: bool = False
    changing: bool = False  # as play goes on, so each turn's report repeats it


class Description(Value, frozen=True):
    summary: str
    stats: tuple[tuple[str, str], ...]
    derived: tuple[tuple[str, str], ...]
    sections: tuple[Section, ...]


class PlayTable(Value, frozen=True):
    """A table to play from. The first row is its header."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    replaces: tuple[tuple[str, str], ...] = ()  # rows of the stat block, by section and label


class PlayAid(Value, frozen=True):
    """The tables and tracks that a printed stat block adds, since its reader has no screen to ask."""

    tables: tuple[PlayTable, ...] = ()
    tracks: tuple[tuple[str, Vitals], ...] = ()  # to cross off, besides health
    modifier: int = 0  # the total of the conditions that were counted


def section(
    title: str, *rows: tuple[str, str], public: bool = False, changing: bool = False
) -> tuple[Section, ...]:
    """Return a tuple of one section with the rows that have text, or an empty tuple if none has."""
    filled = tuple(row for row in rows if row[1])
    return (Section(title, filled, public, changing),) if filled else ()


def personal_sections(sheet: Sheet) -> tuple[Section, ...]:
    person = ("Look", sheet.look), ("Manner", sheet.manner), ("Wants", sheet.want)
    printed = plain_block(sheet.printed)
    pieces = re.split(r", |\n", plain_block(sheet.notes)) if printed else []
    notes = "" if pieces and all(piece in printed for piece in pieces) else sheet.notes
    return (
        *section("In person", *person, public=sheet.pc),
        *section("For the GM", ("Known as", sheet.alias), ("Secret", sheet.secret), ("Notes", notes)),
        *section(AS_PRINTED, (AS_PRINTED, printed)),
    )


def plain_block(markdown: str) -> str:
    """Return a stat block without Markdown's marks and blank lines."""
    lines = (re.sub(r"^#+ |\*+|^[-_|: ]+$", "", line).replace("|", " ") for line in markdown.split("\n"))
    return joined("\n", *(" ".join(line.split()) for line in lines))


def shown_stats(
    sheet: Sheet, names: Mapping[str, str], values: Mapping[str, int]
) -> tuple[tuple[str, str], ...]:
    """Return each stat's title and value, with a question mark for a gap."""
    return tuple((name, "?" if key in sheet.missing else str(values[key])) for key, name in names.items())


def points_finding(spent: int, budget: int) -> list[Finding]:
    gap = counted(abs(budget - spent), "point")
    if spent > budget:
        return [Finding("points", f"{gap} overspent: {spent} of {budget}")]
    if spent < budget:
        return [Finding("points", f"{gap} unspent", fault=False)]
    return []
