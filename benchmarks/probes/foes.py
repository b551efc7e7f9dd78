"""Presses the key that plays ten foes' turns, and prints as JSON how long each press took to be painted."""

import json
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.probes.keys import Keyboard
from gmscreen.ui.base.requests import DockKey
from gmscreen.ui.launch import start

_PRESSES = 30


def main() -> None:
    window = start(Path(sys.argv[1]))
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    QTest.qWait(1500)
    window.backup_timer.stop()
    keyboard, times = Keyboard(window), []
    for _ in range(_PRESSES):
        window.bring(DockKey.COMBAT)
        keyboard.press("foes", Qt.Key.Key_F10)
        if len(window.campaign.encounter.acted) == 10:
            times.append(keyboard.times["foes"][-1])
        window.campaign.undo()
    window.close()
    print(json.dumps(times))


if __name__ == "__main__":
    main()
