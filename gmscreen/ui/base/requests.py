"""What one part of the window may ask of a dock. `Desk.request_panel` sends it; `Panel.reveal` answers."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import ClassVar

from gmrules.ids import CharacterId, EntryId
from gmscreen.model.book_records import Target
from gmscreen.model.ids import HandoutId, PlayerId, TableId


class DockKey(StrEnum):
    """The name of a dock, as saved layouts hold it. As a request, it only brings the dock forward."""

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


@dataclass(frozen=True)
class DockRequest:
    """Something for one dock to show or do. A request that needs no fields is a command instead."""

    dock: ClassVar[DockKey]


PanelRequest = DockKey | DockRequest


@dataclass(frozen=True)
class ShowPage(DockRequest):
    dock = DockKey.BOOK
    page: Target | str  # with a title alone, the book offers to make it


@dataclass(frozen=True)
class ShowTurn(DockRequest):
    dock = DockKey.TURNS
    number: int
    player: PlayerId | None
    letter: bool = False


@dataclass(frozen=True)
class TakeMail(DockRequest):
    dock = DockKey.TURNS
    paths: tuple[Path, ...]


@dataclass(frozen=True)
class ShowEntry(DockRequest):
    dock = DockKey.LOG
    entry: EntryId


@dataclass(frozen=True)
class ShowCharacter(DockRequest):
    dock = DockKey.NPCS
    who: CharacterId


@dataclass(frozen=True)
class RollDice(DockRequest):
    dock = DockKey.DICE
    expression: str


@dataclass(frozen=True)
class RollOnTable(DockRequest):
    dock = DockKey.TABLES
    table: TableId


@dataclass(frozen=True)
class ImportTables(DockRequest):
    dock = DockKey.TABLES
    path: Path


@dataclass(frozen=True)
class ShowHandout(DockRequest):
    dock = DockKey.HANDOUTS
    handout: HandoutId


@dataclass(frozen=True)
class ShowRule(DockRequest):
    dock = DockKey.REFERENCE
    title: str
