"""The yardstick for launch and memory: SQLAlchemy Core and an empty Qt window."""

import sys
from importlib import import_module

from PySide6.QtWidgets import QApplication, QMainWindow

import_module("sqlalchemy")
application = QApplication([])
window = QMainWindow()
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
application.processEvents()
print("can roll", "drawn", "settled", sep="\n", flush=True)
sys.stdin.readline()
