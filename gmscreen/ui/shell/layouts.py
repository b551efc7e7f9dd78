"""The docks, and the arrangements of them that come built in."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from gmscreen.ui.base.panel import Dock
from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.theme import scaled

_SIDES = (DockKey.NPCS, DockKey.DICE, DockKey.LOG)


class Arrangement(NamedTuple):
    """The middle docks are tabs, with the first in front. The right-hand ones are stacked."""

    middle: tuple[DockKey, ...]
    right: tuple[DockKey, ...] = (DockKey.DICE, DockKey.LOG)
    before_npcs: DockKey | None = None  # a tab on the left


ARRANGEMENTS = {
    "Prep": Arrangement(
        (
            DockKey.SHEET,
            DockKey.BOOK,
            DockKey.GENERATOR,
            DockKey.COMBAT,
            DockKey.RACES,
            DockKey.TABLES,
            DockKey.HANDOUTS,
            DockKey.CONTENT,
            DockKey.SETTINGS,
        ),
        (),
    ),
    "Play": Arrangement(
        (
            DockKey.COMBAT,
            DockKey.BOOK,
            DockKey.RACES,
            DockKey.SHEET,
            DockKey.GENERATOR,
            DockKey.REFERENCE,
            DockKey.TABLES,
            DockKey.HANDOUTS,
        )
    ),
    "Email": Arrangement(
        (DockKey.COMBAT, DockKey.BOOK, DockKey.RACES, DockKey.SHEET, DockKey.REFERENCE, DockKey.HANDOUTS),
        before_npcs=DockKey.TURNS,
    ),
    "Scene": Arrangement(
        (DockKey.COMBAT, DockKey.RACES, DockKey.SHEET, DockKey.REFERENCE, DockKey.TABLES, DockKey.HANDOUTS),
        before_npcs=DockKey.BOOK,
    ),
}


def arrange(window: QMainWindow, docks: dict[DockKey, Dock], name: str) -> None:
    """Every dock gets a place, so that one which is closed here comes back as a tab in the middle."""
    middle, right, before_npcs = ARRANGEMENTS[name]
    across = Qt.Orientation.Horizontal
    down = Qt.Orientation.Vertical
    for dock in docks.values():
        dock.setFloating(False)
        window.removeDockWidget(dock)
    left = docks[DockKey.NPCS]
    front = docks[middle[0]]
    dice = docks[DockKey.DICE]
    log = docks[DockKey.LOG]
    window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, left)
    window.splitDockWidget(left, front, across)
    window.splitDockWidget(front, dice, across)
    window.splitDockWidget(dice, log, down)
    for key in dict.fromkeys((*middle[1:], *docks)):
        if docks[key] not in (left, front, dice, log):
            window.tabifyDockWidget(left if key is before_npcs else front, docks[key])
    # Each is built when it is first seen, so those that will be behind must not be seen on the way.
    for key in (DockKey.NPCS, *middle, *right):
        docks[key].blockSignals(key in middle[1:])
        docks[key].show()
    front.raise_()
    if before_npcs:
        docks[before_npcs].show()
        docks[before_npcs].raise_()
    for key in middle:
        docks[key].blockSignals(False)
    fit(window, docks, front)


def fit(window: QMainWindow, docks: dict[DockKey, Dock], front: Dock | None = None) -> None:
    """Give the side docks the room that the text size needs, and the middle the rest."""
    left, dice, log = (docks[key] for key in _SIDES)
    middle = front or next((dock for key, dock in docks.items() if key not in _SIDES and dock.on_view), None)
    side = min(max(scaled(330), window.width() // 4 - 20), (window.width() - scaled(570)) // 2)
    side = max(side, min(scaled(260), window.width() * 28 // 100))
    if middle and not middle.isFloating():
        rest = window.width() - side * (1 if dice.isHidden() else 2) - 12
        window.resizeDocks([left, middle, dice], [side, rest, side + 6], Qt.Orientation.Horizontal)
    tray = min(max(scaled(340), window.height() * 39 // 100), window.height() // 2)
    window.resizeDocks([dice, log], [tray, window.height() - tray - scaled(54)], Qt.Orientation.Vertical)
