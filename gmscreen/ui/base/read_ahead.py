"""Reading thousands of records for the first time, with keys answered in between."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from gmscreen.garbage_collection import long_lived_objects
from gmscreen.ui.base.desk import Desk

_SLICE_SECONDS = 0.006
_FEW_RECORDS = 500


class ReadAhead(QTimer):
    """A timer that runs `steps` in slices, to fill caches that no worker could, and then calls `done`.

    Nothing depends on it but speed. In a small campaign it never begins.
    """

    def __init__(
        self, desk: Desk, steps: Iterator[object], done: Callable[[], object] | None, parent: QObject
    ) -> None:
        super().__init__(parent, interval=0)
        self._desk, self._steps, self._done = desk, steps, done
        self._is_needed = desk.campaign.pages.next_id() + desk.campaign.characters.next_id() > _FEW_RECORDS
        self.timeout.connect(self._tick)

    def is_pending(self) -> bool:
        """Return whether there is still reading to do, and start it if it hasn't begun."""
        if self._is_needed and not self.isActive():
            self.start()
        return self._is_needed

    def _tick(self) -> None:
        if not self._desk.run(self._read_a_slice):
            self._is_needed = False
            self.stop()
        elif not self._is_needed:
            self.stop()
            if self._done:
                self._done()

    def _read_a_slice(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        with long_lived_objects():  # or each full collection would walk all that is read so far
            self._is_needed = any(perf_counter() > until for _ in self._steps)
