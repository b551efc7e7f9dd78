"""A slow job that must finish before anything else is done."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gmscreen.ui.base.worker import Worker
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import column

R = TypeVar("R")


class Waiting(QDialog):
    """The one modal dialog: to play on would wait for the job's lock, and to quit would cut it short."""

    def __init__(self, parent: QWidget, doing: str) -> None:
        super().__init__(parent, Qt.WindowType.CustomizeWindowHint | Qt.WindowType.WindowTitleHint)
        self.setWindowTitle("One moment")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(scaled(380))
        self.setLayout(column(Label(f"{doing}…", wrap=True), QProgressBar(maximum=0), margin=14))
        self._worker = Worker(self)

    def run(
        self, work: Callable[[], R], done: Callable[[R], object], refused: Callable[[str], object]
    ) -> None:
        self._worker.submit(work, done=partial(self._finish, done), refused=partial(self._finish, refused))
        self.open()

    def _finish(self, then: Callable[[R], object], result: R) -> None:
        self.accept()
        then(result)

    def reject(self) -> None:
        """Ignore Esc, since a job that was killed would leave half a file or folder behind."""
