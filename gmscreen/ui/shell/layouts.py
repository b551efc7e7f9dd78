"""The docks, and the arrangements of them that come built in."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.shell.dock import Dock
from gmscreen.ui.theme import scaled

_SIDES = (DockKey.NPCS, DockKey.DICE, DockKey.LOG)
_LEAST_MIDDLE = 590


class Arrangement(NamedTuple):
    """A built-in dock layout. The middle docks are tabs, first in front; the right-hand ones are stacked."""

    middle: tuple[DockKey, ...]
    right: tuple[DockKey, ...] = (DockKey.DICE, DockKey.LOG)
    before_npcs: DockKey | None = None  # a tab on the left, which then gets more width


ARRANGEMENTS = {
    "Prep": Arrangement((DockKey.BOOK, DockKey.SHEET, DockKey.COMBAT, DockKey.RACES), ()),
    "Play": Arrangement((DockKey.COMBAT, DockKey.BOOK, DockKey.RACES, DockKey.SHEET)),
    "Email": Arrangement(
        (DockKey.COMBAT, DockKey.BOOK, DockKey.RACES, DockKey.SHEET), before_npcs=DockKey.TURNS
    ),
    "Scene": Arrangement(
        (DockKey.MAP, DockKey.COMBAT, DockKey.RACES, DockKey.SHEET), before_npcs=DockKey.BOOK
    ),
}


def arrange(window: QMainWindow, docks: dict[DockKey, Dock], name: str) -> None:
    """Apply a built-in layout. Docks that it closes are placed too, so they reopen as tabs in the middle."""
    middle, right, before_npcs = ARRANGEMENTS[name]
    across = Qt.Orientation.Horizontal
    down = Qt.Orientation.Vertical
    # Each is built when it is first seen, so none may be seen on its way to its place.
    for dock in docks.values():
        dock.blockSignals(True)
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
    for key in (DockKey.NPCS, *middle, *right):
        docks[key].show()
    front.raise_()
    if before_npcs:
        docks[before_npcs].show()
        docks[before_npcs].raise_()
    for key, dock in docks.items():
        dock.blockSignals(False)
        dock.visibilityChanged.emit(key in (before_npcs or DockKey.NPCS, middle[0], *right))
    fit(window, docks, front)


def fit(window: QMainWindow, docks: dict[DockKey, Dock], front: Dock | None = None) -> None:
    """Give the side docks the room that the text size needs, and the middle the rest."""
    left, dice, log = (docks[key] for key in _SIDES)
    middle = front or next((dock for key, dock in docks.items() if key not in _SIDES and dock.on_view), None)
    window.resizeDocks([dice, log], [scaled(64), window.height()], Qt.Orientation.Vertical)
    if not middle or middle.isFloating():
        return
    spare = window.width() - scaled(_LEAST_MIDDLE)
    side = min(max(scaled(330), window.width() // 4 - 20), spare // 2)
    side = max(side, min(scaled(260), window.width() * 28 // 100))
    right = 0 if dice.isHidden() and log.isHidden() else side + 6
    if any(not tab.isHidden() for tab in window.tabifiedDockWidgets(left)):  # a page or letters, to be read
        side = max(side, min(window.width() // 3, spare - right - 12))
    rest = window.width() - side - right - 6
    window.resizeDocks([left, middle, dice], [side, rest, right or side], Qt.Orientation.Horizontal)
