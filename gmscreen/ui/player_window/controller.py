"""Opening, placing and blanking the player window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.ui.base.desk import Desk

if TYPE_CHECKING:
    from gmscreen.ui.player_window.view_as import ViewAs
    from gmscreen.ui.player_window.window import PlayerWindow


class PlayerWindowController(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, owner: QWidget) -> None:
        super().__init__(owner)
        self._desk = desk
        self._owner = owner
        self.blank = False
        self.table: PlayerWindow | None = None
        self.previewer: ViewAs | None = None

    def is_open(self) -> bool:
        return self.table is not None and self.table.isVisible()

    def toggle(self) -> None:
        from gmscreen.ui.player_window.window import PlayerWindow

        if self.table is None:
            self.table = PlayerWindow(self._desk)
            self.table.closed.connect(self.changed)
        if self.is_open():
            self.table.hide()
            return
        self.table.set_blank(self.blank)
        if second := next(
            (screen for screen in QApplication.screens() if screen != self._owner.screen()), None
        ):
            self.table.setScreen(second)
            self.table.setGeometry(second.geometry())
            self.table.showFullScreen()
        else:  # full screen here would cover the GM's own window
            self.table.show()
            self._desk.status_message.emit(
                "There is one monitor, so the player window is not full-screen. Double-click it for that."
            )

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        if self.table:
            self.table.set_blank(self.blank)
        self._desk.status_message.emit(
            "The player window is blank. F12 brings it back." if self.blank else "The player window is back."
        )

    def preview(self) -> None:
        from gmscreen.ui.player_window.view_as import ViewAs

        self.previewer = self.previewer or ViewAs(self._desk)
        self.previewer.show()
        self.previewer.raise_()

    def close(self) -> None:
        for window in filter(None, (self.table, self.previewer)):
            window.blockSignals(True)
            window.close()
            window.deleteLater()
