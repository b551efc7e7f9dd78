"""Presses real keys in the window, and prints as JSON how long each took to be saved and painted."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from time import perf_counter
from typing import Any

from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.launch import start
from gmscreen.ui.shell.window import Window

_PRESSES = 60
_EXCHANGES_A_FIGHT = 4
_SEARCHES = ("the", "dice", "a", "wound", "grave", "old man", "nowhere to be found", "2d6", "Z")
_ENTER, _CONTROL, _PLAIN = (
    Qt.Key.Key_Return,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.NoModifier,
)


class _Painted(QObject):
    seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.UpdateRequest
        return False


class Keyboard:
    def __init__(self, window: Window) -> None:
        self.window, self._painted = window, _Painted()
        self.times: dict[str, list[float]] = defaultdict(list)
        window.installEventFilter(self._painted)

    def press(self, what: str, key: Qt.Key, modifier: Qt.KeyboardModifier = _PLAIN) -> None:
        QTest.qWait(5)
        target: QWidget = self.window.focusWidget()
        steps = self.window.campaign.database.sql("SELECT total_changes()")
        self._painted.seen, began = False, perf_counter()
        QTest.keyClick(target, key, modifier)
        while QAbstractEventDispatcher.instance().processEvents(QEventLoop.ProcessEventsFlag.AllEvents):
            pass  # until nothing is left to lay out or paint
        self.times[what].append(perf_counter() - began)
        saved = steps != self.window.campaign.database.sql("SELECT total_changes()")
        assert self._painted.seen and (saved or what == "search"), f"{what} did nothing"

    def repeat(self, what: str, dock: DockKey) -> None:
        for number in range(_PRESSES):
            self.window.bring(dock)
            self.press(what, _ENTER)
            # Undoing the exchanges keeps everyone standing.
            if what == "exchange" and number % _EXCHANGES_A_FIGHT == _EXCHANGES_A_FIGHT - 1:
                for _ in range(_EXCHANGES_A_FIGHT):
                    self.press("undo", Qt.Key.Key_Z, _CONTROL)

    def search(self) -> None:
        panel: Any = self.window.docks[DockKey.LOG].panel
        for query in _SEARCHES:
            self.window.desk.run_command("search-log")
            panel.search.setText(query[:-1])
            self.press("search", Qt.Key(ord(query[-1].upper())))


def main() -> None:
    window = start(Path(sys.argv[1]))
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    QTest.qWait(1500)
    while window.dock_loader.isActive():
        QTest.qWait(50)
    window.backup_timer.stop()  # waits for the backup that opening begins
    keyboard = Keyboard(window)
    for what, dock in (("roll", DockKey.DICE), ("exchange", DockKey.COMBAT), ("new NPC", DockKey.NPCS)):
        keyboard.repeat(what, dock)
    keyboard.search()
    window.close()
    print(json.dumps(keyboard.times))


if __name__ == "__main__":
    main()
