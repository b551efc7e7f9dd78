"""What a reader is shown. These hold finished text only, so they can't carry a secret by accident."""

from gmrules.character import Description
from gmrules.values import Value


class Harm(Value, frozen=True):
    """`amount` is None where the reader may not know it."""

    who: int
    amount: int | None
    felled: bool = False


class Line(Value, frozen=True):
    """An entry in words. `title` is the outcome, `story` what the GM wrote, `detail` the dice and sums."""

    id: int
    kind: str
    session: int = 1
    at: str = ""
    title: str = ""
    event: str = ""
    story: str = ""
    detail: str = ""
    tags: tuple[str, ...] = ()
    actors: tuple[int, ...] = ()
    harms: tuple[Harm, ...] = ()
    encounter: int = 0
    void: bool = False
    notable: bool = False

    @property
    def body(self) -> str:
        return " ".join(filter(None, (self.event, self.story)))

    @property
    def text(self) -> str:
        said = ": ".join(filter(None, (self.title, self.body)))
        return " ".join((said, *[f"({self.detail})"] * bool(self.detail), *(f"[{tag}]" for tag in self.tags)))


class CastMember(Value, frozen=True):
    name: str
    about: str
    state: str
    pc: bool
    in_passing: str  # the name in the middle of a sentence


class Combatant(Value, frozen=True):
    name: str
    health: str
    band: str
    conditions: str
    party: bool
    has_turn: bool


class Stage(Value, frozen=True):
    clock: str
    combatants: tuple[Combatant, ...]


class Profile(Value, frozen=True):
    """A character for a sheet or card. `capacity` is 0 where the reader may not know it."""

    name: str
    description: Description
    state: str
    player: str = ""
    damage: int = 0
    capacity: int = 0
    portrait: bytes = b""


class Paper(Value, frozen=True):
    """A handout, with the pictures that its text uses."""

    title: str
    text: str
    back: str
    style: str
    pictures: tuple[tuple[str, bytes], ...] = ()


class Report(Value, frozen=True):
    """One player's report for one turn. Once sent it is stored whole, and never changes.

    `last_entry` is the newest log entry at that time; `withdrawn` lists earlier entries that it takes back.
    """

    id: int
    player: int
    turn: int
    campaign: str
    name: str
    address: str
    deadline: str
    lines: tuple[Line, ...]
    corrections: tuple[Line, ...]
    characters: tuple[Profile, ...]
    handouts: tuple[Paper, ...]
    last_entry: int
    withdrawn: tuple[int, ...] = ()
    sent: str = ""
