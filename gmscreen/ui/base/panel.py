"""A panel runs actions and redraws what changed. It talks to no other panel."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen.documents.jobs import Job
from gmscreen.model.changes import Changed, Changes
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.requests import PanelRequest
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import Part, column


class Panel(QWidget):
    """What a dock holds. A subclass builds its controls, says what it `follows`, and gives `refresh`."""

    follows: ClassVar[Changed]

    height_wanted_changed = Signal()

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)  # from the start, since Qt styles every control again for a new parent
        self.desk = desk
        self.campaign = desk.campaign
        self.notice = Notice()
        self.first_focus: QWidget = self

    def lay_out(self, *parts: Part) -> None:
        """Lay the parts out in a column, with the notice last unless the panel has placed it."""
        if self.notice.parent() is None and self.notice not in parts:
            parts = (*parts, self.notice)
        self.setLayout(column(*parts, margin=6))

    def heightForWidth(self, width: int) -> int:
        """Return the least height that will do, not the preferred one, since the dock scrolls below it."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1

    def run(self, action: Callable[[], object]) -> bool:
        self.notice.say()
        return self.desk.run(action, self.notice.say)

    def refresh(self) -> None:
        """Show the campaign as it is now."""

    def job_to_print(self) -> Job | None:
        """Return the document for what the panel shows, which Print starts on."""
        return None

    def height_wanted(self) -> int | None:
        """Return a fixed height that leaves the rest to the dock above or below, or None for any height."""
        return None

    def show_changes(self, changes: Changes) -> None:
        """Redraw after changes that the panel `follows`, including all those made while it was hidden."""
        self.refresh()

    def reveal(self, request: PanelRequest) -> None:
        """Answer a request, and be ready for the keyboard."""
        self.first_focus.setFocus()
