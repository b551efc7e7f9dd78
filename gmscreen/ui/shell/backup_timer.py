"""Backups on opening and during play, off the launch path."""

from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal

from gmrules import UserError
from gmscreen.storage import backups

_AFTER_OPENING_MS = 700


class BackupTimer(QObject):
    """A timer that makes backups. A thread will do, since SQLite copies without holding Python's lock."""

    failed = Signal(object)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path = path
        self._thread: Thread | None = None
        self.timer = QTimer(self, interval=_AFTER_OPENING_MS)
        self.timer.timeout.connect(self._begin)
        self.timer.start()

    def _begin(self) -> None:
        self.timer.setInterval(backups.INTERVAL_SECONDS * 1000)
        if not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._copy)
            self._thread.start()

    def _copy(self) -> None:
        try:
            backups.make_if_changed(self._path)
        except UserError as error:
            self.failed.emit(error)

    def stop(self) -> None:
        self.timer.stop()
        if self._thread:
            self._thread.join()
