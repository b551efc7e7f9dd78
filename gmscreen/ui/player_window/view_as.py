"""View as: one player's whole picture, for the GM."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gmscreen.documents.blocks import Para
from gmscreen.documents.export import known_to_reader_in
from gmscreen.documents.known_to_reader import KnownToReader
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.player_window.window import PlayerWindow
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import column, row
from gmscreen.visibility.gate import View, Viewer, view_for

_DELAY_MS = 200


class ViewAs(QWidget):
    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(windowTitle="View as a player")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._campaign = desk.campaign
        self.viewer = Choice[Viewer]("Whose view", picked=self._viewer_picked, letters=20)
        self.table = PlayerWindow(self._view)
        self.log = BlockView("Their log")
        self.people = BlockView("People they know")
        self.handouts = BlockView("Their handouts")
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName("What they know")
        self.tabs.addTab(self.table, "At the table")
        self.tabs.addTab(self.log, "Log")
        self.tabs.addTab(self.people, "People")
        self.tabs.addTab(self.handouts, "Handouts")
        self.notice = Notice()
        self.setLayout(column(row(Label("View as"), self.viewer, 1), self.notice, (self.tabs, 1), margin=6))
        self.resize(1000, 600)
        self.worker = Worker(self)
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self.refresh)
        desk.changed.connect(self._refresh_soon)

    def _view(self) -> View:
        viewer = self.viewer.value or "present"
        is_gone = isinstance(viewer, int) and not self._campaign.players.get(viewer)  # as by an undo
        return view_for(self._campaign, "present" if is_gone else viewer)

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _viewer_picked(self) -> None:
        for pane in (self.log, self.people, self.handouts):
            pane.show_blocks([Para("Looking…", "quote")])  # never one player's picture under another's name
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        each = ((player.id, player.name) for player in self._campaign.active_players())
        self.viewer.offer([("present", "Those present, together"), *each])
        self.table.refresh()
        job = partial(known_to_reader_in, self._campaign.path, self.viewer.chosen)
        self.worker.submit(job, done=self._show, refused=self.notice.say)

    def _show(self, picture: KnownToReader) -> None:
        self.log.show_blocks(picture.log)
        self.people.show_blocks(picture.people)
        self.handouts.show_blocks(picture.handouts)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.stop()
        self.closed.emit()
