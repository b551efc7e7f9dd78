"""The least that a key can cost here: one synced commit, and one line of text painted. Prints JSON."""

import json
import sqlite3
import sys
from time import perf_counter

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

_PRESSES = 60

database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("PRAGMA synchronous = EXTRA")
database.execute("CREATE TABLE IF NOT EXISTS typed (text)")
application = QApplication([])
box = QLineEdit()
box.textEdited.connect(lambda text: database.execute("INSERT INTO typed VALUES (?)", (text,)))
box.show()
QTest.qWaitForWindowExposed(box)
times = []
for _ in range(_PRESSES):
    QTest.qWait(5)
    began = perf_counter()
    QTest.keyClick(box, Qt.Key.Key_A)
    application.processEvents()
    times.append(perf_counter() - began)
print(json.dumps({"bare key": times}))
