"""Opens a campaign as the app does, and says when a roll is painted, and when every dock is."""

import sys
from pathlib import Path
from typing import Any

from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.launch import start


def main() -> None:
    if sys.argv[2:]:  # a word list to use
        from gmrules.npcs import lexicon

        lexicon.PATH = Path(sys.argv[2])
    window = start(Path(sys.argv[1]))

    # The app must be the one to load Qt.
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    tray: Any = window.docks[DockKey.DICE].panel
    tray.roll_button.click()
    QApplication.sendPostedEvents()  # paints
    print("can roll", flush=True)
    while not window.dock_loader.done:
        QApplication.processEvents()
    QApplication.processEvents()
    print("drawn", flush=True)
    loop = QEventLoop()
    QTimer.singleShot(1000, loop.quit)  # the forecast and the backup begin by themselves
    loop.exec()
    while window.dock_loader.isActive():
        QApplication.processEvents()
    window.backup_timer.stop()
    print("settled", flush=True)
    sys.stdin.readline()
    window.close()


if __name__ == "__main__":  # the worker process imports this file too
    main()
