"""Every panel, declared once."""

from pkgutil import resolve_name
from typing import NamedTuple, cast

from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import DockKey


class DockSpec(NamedTuple):
    """A dock's title, keys and panel factory, which the window needs before the panel exists."""

    title: str
    panel: str  # its module under `docks`, and its class
    keys: str = ""  # of its command in the View menu
    has_commands: bool = False  # if not, its module is imported only when the dock is first seen
    inside: DockKey | None = None  # the dock that it is a part of, if it has none of its own
    part: str = ""  # its title among its own dock's parts

    def panel_class(self) -> type[Panel]:
        return cast(type[Panel], resolve_name(f"gmscreen.ui.docks.{self.panel}"))


DOCKS = {
    DockKey.NPCS: DockSpec("NPC stats", "npcs.panel:NpcStats", has_commands=True),
    DockKey.COMBAT: DockSpec("Combat matrix", "combat.panel:Combat", has_commands=True),
    DockKey.DICE: DockSpec("Dice tray", "dice:DiceTray", has_commands=True),
    DockKey.LOG: DockSpec("Session log", "log.panel:SessionLog", has_commands=True),
    DockKey.BOOK: DockSpec("Book", "book.panel:BookPanel", "Ctrl+Shift+B", has_commands=True, part="Pages"),
    DockKey.MAP: DockSpec("Map", "book.map_panel:MapPanel", "Ctrl+Shift+K"),
    DockKey.RACES: DockSpec("Race table", "races:RaceTable"),
    DockKey.SHEET: DockSpec("Sheet", "sheet.panel:SheetPanel", "Ctrl+I", has_commands=True),
    DockKey.TURNS: DockSpec("Turns", "turns.panel:Turns", has_commands=True),
    DockKey.HANDOUTS: DockSpec("Handouts", "handouts:Handouts", "Ctrl+Shift+H", inside=DockKey.BOOK),
    DockKey.TABLES: DockSpec("Tables", "random_tables.panel:Tables", "Ctrl+Shift+T", inside=DockKey.BOOK),
    DockKey.REFERENCE: DockSpec("Rules", "reference:Reference", "Ctrl+B", inside=DockKey.BOOK),
    DockKey.CONTENT: DockSpec("House content", "content:HouseContent", inside=DockKey.BOOK),
}
