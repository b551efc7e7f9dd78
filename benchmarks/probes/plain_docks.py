"""The least that our window could take: its libraries, theme and number of controls, with no game in it."""

import sys
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDockWidget,
    QLabel,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QTableWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from gmscreen.ui import theme

import_module("sqlalchemy.dialects.sqlite")
application = QApplication([])
theme.install()
window = QMainWindow()
for area in (Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea) * 2:
    dock, inside = QDockWidget("A dock"), QWidget()
    layout = QVBoxLayout(inside)
    for _ in range(2):
        for control in (QLineEdit("2d6"), QPushButton("Roll"), QComboBox(), QLabel("Next roll")):
            layout.addWidget(control)
    layout.addWidget(QTableWidget(3, 3))
    layout.addWidget(QTextBrowser())
    dock.setWidget(inside)
    window.addDockWidget(area, dock)
window.resize(1366, 768)
window.show()
while not window.windowHandle().isExposed():
    application.processEvents()
application.processEvents()
print("can roll", "drawn", "settled", sep="\n", flush=True)
sys.stdin.readline()
