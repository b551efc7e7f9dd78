"""Opens pages, types in one and searches, and prints as JSON how long each key took to be painted."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.ui.base.read_ahead import ReadAhead
from gmscreen.ui.base.requests import DockKey, ShowPage
from gmscreen.ui.launch import start
from gmscreen.ui.shell.palette import Palette

_PRESSES = 80
_SEARCHES = ("the old man", "grave", "page 4321", "nowhere to be found")


def main() -> None:
    window = start(Path(sys.argv[1]))
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    QTest.qWait(1500)
    while window.dock_loader.isActive():
        QTest.qWait(50)
    window.backup_timer.stop()
    times: dict[str, list[float]] = defaultdict(list)

    def measure(what: str, act: Callable[[], object]) -> None:
        QTest.qWait(5)
        began = perf_counter()
        act()
        while QAbstractEventDispatcher.instance().processEvents(QEventLoop.ProcessEventsFlag.AllEvents):
            pass  # until nothing is left to lay out or paint
        times[what].append(perf_counter() - began)

    def measure_turns(what: str, act: Callable[[], ReadAhead]) -> None:
        """Each turn of the event loop, since a key would wait for just one."""
        began = perf_counter()
        reading = act()
        times[what].append(perf_counter() - began)
        while reading.isActive():
            began = perf_counter()
            QApplication.processEvents()
            times[what].append(perf_counter() - began)

    def show_book() -> ReadAhead:
        panel: Any = window.bring_forward(DockKey.BOOK)
        reading: ReadAhead = panel.reading
        return reading

    def search() -> ReadAhead:
        window.open_palette()
        [opened] = window.findChildren(Palette)
        return opened.reading

    measure_turns("first showing the book", show_book)
    book: Any = window.bring_forward(DockKey.BOOK)
    for page in list(window.campaign.pages)[::50][:_PRESSES]:
        measure("opening a page", partial(window.bring, ShowPage(page.target)))
        assert book.title.text() == page.title
    QTest.keyClick(book.reader, Qt.Key.Key_F2)
    typed = "and so on " * (_PRESSES // 10)
    for letter in typed:
        measure("typing a key", partial(QTest.keyClicks, book.editor.text, letter))
    assert typed in book.page.text
    measure_turns("first search", search)
    [palette] = window.findChildren(Palette)
    for query in _SEARCHES:
        palette.query.clear()
        for letter in query:
            measure("search", partial(QTest.keyClicks, palette.query, letter))
    palette.close()
    for key in (DockKey.SHEET, DockKey.RACES, DockKey.HANDOUTS, DockKey.TABLES, DockKey.CONTENT):
        began = perf_counter()
        window.bring_forward(key)
        times["first showing another dock"].append(perf_counter() - began)
        QTest.qWait(200)
    window.close()
    print(json.dumps(times))


if __name__ == "__main__":
    main()
