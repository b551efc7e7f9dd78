"""Opening, placing and blanking the player window."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.actions import handouts
from gmscreen.ui.base.command import Command, command
from gmscreen.ui.base.desk import Desk
from gmscreen.visibility.gate import view_for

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

    def listed_commands(self) -> Iterator[Command]:
        # macOS keeps F11, with or without Shift, for showing the desktop.
        key, preview_key = ("Ctrl+Y", "Ctrl+Shift+Y") if sys.platform == "darwin" else ("F11", "Shift+F11")
        yield Command(
            "players",
            "Players",
            0,
            "Player window",
            self.toggle,
            key,
            "screen",
            ticked=lambda _: self.is_open(),
        )
        title = "Blank the player window"
        yield Command(
            "blank", "Players", 1, title, self.toggle_blank, "F12", "blank", ticked=lambda _: self.blank
        )
        yield Command("preview", "Players", 2, "View as a player", self.preview, preview_key)

    @command(
        "put-away",
        "Players",
        20,
        "Put the handout or map away",
        enabled=lambda desk: desk.campaign.settings.showing or desk.campaign.settings.showing_map,
    )
    def put_away(self) -> None:
        handouts.show(self._desk.campaign, None)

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
            self.table = PlayerWindow(partial(view_for, self._desk.campaign, "present"))
            self._desk.changed.connect(self.table.refresh_soon)
            self._desk.map_pinged.connect(self.table.ping)
            self._desk.map_led.connect(self.table.follow)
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
