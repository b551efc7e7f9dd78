"""What a campaign stores. docs/file-format.md describes the same records for readers of the JSON."""

from typing import Annotated, Any, Generic, Literal

from msgspec import Meta, field

from gmrules.character import Fighter, S
from gmrules.exchange import Result
from gmrules.random_tables import RandomTable
from gmrules.values import Name, Text, Value

# Who may read something: None is everyone; otherwise the players with these ids, besides the GM.
Audience = tuple[int, ...] | None
EVERYONE: Audience = None
GM_ONLY: Audience = ()

Known = Literal["hidden", "met", "named", "open"]
KNOWN: dict[Known, str] = {
    "hidden": "Hidden from players",
    "met": "Seen; by alias, if it has one",
    "named": "True name revealed",
    "open": "Name and numbers revealed",
}
Style = Literal["plain", "letter", "parchment", "postcard"]
Mentions = tuple[tuple[str, int], ...]


class Settings(Value, frozen=True):
    id: int
    game: str
    title: Name
    house_rules: dict[str, str] = field(default_factory=dict)
    unsuitable: tuple[str, ...] = ()
    session: int = 1
    encounter: int = 1
    clock: dict[str, int] = field(default_factory=dict)
    showing: int | None = None


class Character(Fighter[S], Generic[S], frozen=True):
    """`number` is its place in a group, and never changes. A deleted one stays, for the log's sake."""

    player: int | None = None
    known: Known = "met"
    number: int = 0
    portrait: str = ""
    deleted: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name or "Unnamed"


AnyCharacter = Character[Any]


class Template(Value, Generic[S], frozen=True):
    id: int
    sheet: S
    portrait: str = ""


class Player(Value, frozen=True):
    id: int
    name: Name
    address: Name = ""
    standing_orders: Text = ""


class Member(Value, frozen=True):
    who: int
    party: bool = False
    band: Annotated[int, Meta(ge=0, le=4)] = 0
    target: int | None = None


class Pending(Value, frozen=True):
    """An exchange that waits for `needs`: dice, or the answer to a result. `origin` is whose turn it uses."""

    declaration: dict[str, Any]
    needs: str
    origin: int
    audience: Audience = EVERYONE
    result: Result | None = None
    faces: tuple[int, ...] = ()
    typed: bool = False


class Encounter(Value, frozen=True):
    """The turn belongs to the first member who is standing and has not `acted` this round."""

    id: int
    name: Name
    shown: bool = False
    members: tuple[Member, ...] = ()
    round: int = 1
    acted: tuple[int, ...] = ()
    pairs: tuple[tuple[int, int], ...] = ()
    pending: Pending | None = None

    def member(self, who: int) -> Member | None:
        return next((member for member in self.members if member.who == who), None)


class Rolled(Value, frozen=True):
    """`faces` holds each die's name, its value, and whether it was kept."""

    expression: str
    totals: tuple[int, ...]
    faces: tuple[tuple[str, int, bool], ...] = ()
    verdicts: tuple[str, ...] = ()


class Entry(Value, frozen=True):
    """One thing that happened. A correction takes the `position` of the entry that it `supersedes`.

    `after` caches, for each effect, the track's total and the character's capacity.
    `mentions` pairs words in the text with the disguised character that they named when written,
    and `plain` lists characters whose names the GM has said are only words here.
    """

    id: int
    position: int
    session: int
    at: str
    result: Result
    audience: Audience = EVERYONE
    text: Text = ""
    rolled: Rolled | None = None
    typed: bool = False
    encounter: int = 0
    after: tuple[tuple[int, int], ...] = ()
    mentions: Mentions = ()
    plain: tuple[int, ...] = ()
    supersedes: int = 0
    superseded: bool = False

    @property
    def kind(self) -> str:
        return self.result.kind

    @property
    def involved(self) -> list[int]:
        return list(dict.fromkeys((*self.result.actors, *(effect.who for effect in self.result.effects))))


class Handout(Value, frozen=True):
    id: int
    title: Name
    text: Text = ""
    back: Text = ""
    style: Style = "plain"
    audience: Audience = GM_ONLY
    mentions: Mentions = ()
    plain: tuple[int, ...] = ()


class StoredTable(Value, frozen=True):
    id: int
    table: RandomTable


class SavedRoll(Value, frozen=True):
    id: int
    expression: Annotated[str, Meta(max_length=500)]


class HouseItem(Value, frozen=True):
    """Adds or replaces a piece of content. With no `item`, it removes one."""

    id: int
    kind: str
    item_id: str
    item: dict[str, Any] | None = None


class Turn(Value, frozen=True):
    """`orders` and `resolved` go by player id. `deadline` is for the answers to this turn's reports."""

    id: int
    number: int
    session: int
    deadline: Name = ""
    orders: dict[int, Text] = field(default_factory=dict)
    resolved: tuple[int, ...] = ()
