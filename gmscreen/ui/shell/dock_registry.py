"""Every dock, declared once. A panel's module is imported only when its dock is first seen."""

from collections.abc import Callable
from typing import NamedTuple

from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.requests import DockKey


class DockSpec(NamedTuple):
    """What the window knows of a dock before its panel exists."""

    title: str
    make_panel: Callable[[Desk], Panel]
    keys: str = ""  # of its command in the View menu


def _npcs(desk: Desk) -> Panel:
    from gmscreen.ui.docks.npcs.panel import NpcStats

    return NpcStats(desk)


def _combat(desk: Desk) -> Panel:
    from gmscreen.ui.docks.combat.panel import Combat

    return Combat(desk)


def _dice(desk: Desk) -> Panel:
    from gmscreen.ui.docks.dice.panel import DiceTray

    return DiceTray(desk)


def _log(desk: Desk) -> Panel:
    from gmscreen.ui.docks.log.panel import SessionLog

    return SessionLog(desk)


def _book(desk: Desk) -> Panel:
    from gmscreen.ui.docks.book.panel import BookPanel

    return BookPanel(desk)


def _races(desk: Desk) -> Panel:
    from gmscreen.ui.docks.races.panel import RaceTable

    return RaceTable(desk)


def _sheet(desk: Desk) -> Panel:
    from gmscreen.ui.docks.sheet.panel import SheetPanel

    return SheetPanel(desk)


def _generator(desk: Desk) -> Panel:
    from gmscreen.ui.docks.generator.panel import Generator

    return Generator(desk)


def _reference(desk: Desk) -> Panel:
    from gmscreen.ui.docks.reference.panel import Reference

    return Reference(desk)


def _random_tables(desk: Desk) -> Panel:
    from gmscreen.ui.docks.random_tables.panel import Tables

    return Tables(desk)


def _handouts(desk: Desk) -> Panel:
    from gmscreen.ui.docks.handouts.panel import Handouts

    return Handouts(desk)


def _turns(desk: Desk) -> Panel:
    from gmscreen.ui.docks.turns.panel import Turns

    return Turns(desk)


def _content(desk: Desk) -> Panel:
    from gmscreen.ui.docks.content.panel import HouseContent

    return HouseContent(desk)


def _settings(desk: Desk) -> Panel:
    from gmscreen.ui.docks.settings.panel import Settings

    return Settings(desk)


DOCKS = {
    DockKey.NPCS: DockSpec("NPC stats", _npcs),
    DockKey.COMBAT: DockSpec("Combat matrix", _combat),
    DockKey.DICE: DockSpec("Dice tray", _dice),
    DockKey.LOG: DockSpec("Session log", _log),
    DockKey.BOOK: DockSpec("Book", _book, keys="Ctrl+Shift+B"),
    DockKey.RACES: DockSpec("Race table", _races),
    DockKey.SHEET: DockSpec("Sheet", _sheet, keys="Ctrl+I"),
    DockKey.GENERATOR: DockSpec("Generator", _generator),
    DockKey.REFERENCE: DockSpec("Reference", _reference, keys="Ctrl+B"),
    DockKey.TABLES: DockSpec("Tables", _random_tables, keys="Ctrl+Shift+T"),
    DockKey.HANDOUTS: DockSpec("Handouts", _handouts, keys="Ctrl+Shift+H"),
    DockKey.TURNS: DockSpec("Turns", _turns),
    DockKey.CONTENT: DockSpec("House content", _content),
    DockKey.SETTINGS: DockSpec("Settings", _settings, keys="Ctrl+,"),
}
