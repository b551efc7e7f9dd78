"""Opens a campaign as the app does, and is ready once a roll has been saved and painted."""

import sys
from pathlib import Path
from typing import Any

from gmscreen.ui.launch import start

window = start(Path(sys.argv[1]))

from PySide6.QtWidgets import QApplication  # noqa: E402 (the app must be the one to load Qt)

while not window.windowHandle().isExposed():
    QApplication.processEvents()
tray: Any = window.docks["dice"].panel
tray.buttons["2d6"].click()
QApplication.processEvents()
print("ready", flush=True)
sys.stdin.readline()
window.close()
