"""What one part of the window may ask of a dock. `Desk.request_panel` sends it; `Panel.reveal` answers."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path

from gmrules.ids import CharacterId, EntryId
from gmscreen.model.book_records import Target
from gmscreen.model.ids import HandoutId, PlayerId, TableId


class DockKey(StrEnum):
    """Names a dock. Saved layouts hold these values. As a request, it only brings the dock forward."""

    NPCS = "npcs"
    COMBAT = "combat"
    DICE = "dice"
    LOG = "log"
    BOOK = "book"
    RACES = "races"
    SHEET = "sheet"
    GENERATOR = "generator"
    REFERENCE = "reference"
    TABLES = "tables"
    HANDOUTS = "handouts"
    TURNS = "turns"
    CONTENT = "content"
    SETTINGS = "settings"


class NpcsRequest(Enum):
    SEARCH = auto()
    SAVE_TEMPLATE = auto()


class CombatRequest(Enum):
    TURN_ORDER = auto()
    DAMAGE = auto()
    FORECAST = auto()
    PREPARE = auto()
    START = auto()
    SWITCH_VIEW = auto()  # in a game whose exchange has two views


class LogRequest(Enum):
    SEARCH = auto()
    NEW_SCENE = auto()
    AMEND_LAST = auto()
    PRESENCE = auto()
    BROWSE = auto()


class BookRequest(Enum):
    STANDING = auto()
    KNOWLEDGE = auto()
    NEW_PAGE = auto()
    START_SCENE = auto()
    READ_OUT = auto()
    GIVE_CLUE = auto()


@dataclass(frozen=True)
class ShowPage:
    """By its target; or, with a title alone, the offer to make it."""

    page: Target | str


class TurnsRequest(Enum):
    PASTE_REPLY = auto()
    LETTERS = auto()


@dataclass(frozen=True)
class ShowTurn:
    number: int
    player: PlayerId | None
    letter: bool = False


@dataclass(frozen=True)
class TakeMail:
    paths: tuple[Path, ...]


@dataclass(frozen=True)
class ShowEntry:
    entry: EntryId


class SheetRequest(Enum):
    NEW_PLAYER_CHARACTER = auto()


@dataclass(frozen=True)
class ShowCharacter:
    who: CharacterId


@dataclass(frozen=True)
class RollDice:
    expression: str


@dataclass(frozen=True)
class RollOnTable:
    table: TableId


@dataclass(frozen=True)
class ImportTables:
    path: Path


@dataclass(frozen=True)
class ShowHandout:
    handout: HandoutId


@dataclass(frozen=True)
class ShowRule:
    title: str


PanelRequest = (
    DockKey
    | NpcsRequest
    | CombatRequest
    | LogRequest
    | BookRequest
    | ShowPage
    | ShowEntry
    | TurnsRequest
    | ShowTurn
    | TakeMail
    | SheetRequest
    | ShowCharacter
    | RollDice
    | RollOnTable
    | ImportTables
    | ShowHandout
    | ShowRule
)


def dock_for(request: PanelRequest) -> DockKey:
    """The dock that answers a request. mypy reports any request that is left out here."""
    match request:
        case DockKey():
            return request
        case NpcsRequest() | ShowCharacter():
            return DockKey.NPCS
        case CombatRequest():
            return DockKey.COMBAT
        case BookRequest() | ShowPage():
            return DockKey.BOOK
        case LogRequest() | ShowEntry():
            return DockKey.LOG
        case TurnsRequest() | ShowTurn() | TakeMail():
            return DockKey.TURNS
        case SheetRequest():
            return DockKey.SHEET
        case RollDice():
            return DockKey.DICE
        case RollOnTable() | ImportTables():
            return DockKey.TABLES
        case ShowHandout():
            return DockKey.HANDOUTS
        case ShowRule():
            return DockKey.REFERENCE
