"""Opening, placing and blanking the player window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.ui.base.desk import Desk

if TYPE_CHECKING:
    from gmscreen.ui.player_window.view_as import ViewAs
    from gmscreen.ui.player_window.window import PlayerWindow


_SETTLE_MS = 200


class PlayerWindowController(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, owner: QWidget) -> None:
        super().__init__(owner)
        self._desk = desk
        self._owner = owner
        self.blank = False
        self.table: PlayerWindow | None = None
        self.previewer: ViewAs | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # Put off, because the system has yet to move the windows when it says so.
        self._after_unplugging = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._after_unplugging.timeout.connect(self._keep_off_the_gms_screen)
        application.screenRemoved.connect(self._screen_removed)

    def is_open(self) -> bool:
        return self.table is not None and self.table.isVisible()

    def _screen_removed(self) -> None:
        self._after_unplugging.start()

    def _keep_off_the_gms_screen(self) -> None:
        table = self.table
        if table and table.isVisible() and table.isFullScreen() and table.screen() is self._owner.screen():
            table.hide()
            self._owner.activateWindow()
            self._desk.status_message.emit("A monitor was unplugged, so the player window has closed.")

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
            self.table.showNormal()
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
