"""What the players see. It draws only what the gate hands it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gmrules.text import joined
from gmscreen.documents.blocks import Block, Grid, Heading, Marker, Masthead, Para, Run
from gmscreen.documents.handout import markdown_blocks
from gmscreen.model.records import EntryKind
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import boxed, column, row
from gmscreen.visibility.gate import Viewer, view_for
from gmscreen.visibility.views import Line, Stage

_LINES = 6
_PREVIEW_LINES = 30
_DELAY_MS = 40


def _order_blocks(title: str, stage: Stage | None) -> list[Block]:
    if not (stage and stage.combatants):
        return [Masthead(title)]
    columns = [
        ("", ["▶" if c.has_turn else "" for c in stage.combatants]),
        ("Turn order", [f"{c.name}\xa0★" if c.party else c.name for c in stage.combatants]),
        ("Health", [joined(", ", c.health, c.conditions) for c in stage.combatants]),
        ("Distance", [c.band for c in stage.combatants]),
    ]
    used = [(heading, *cells) for heading, cells in columns if any(cells)]
    return [Masthead(title), Para((Run(stage.clock, aside=True),)), Grid(tuple(zip(*used, strict=True)))]


def _line_block(line: Line, newest: bool) -> Block:
    if line.kind in (EntryKind.SCENE, EntryKind.SESSION):
        return Heading(line.story or line.title, level=2)
    runs = [Run(f"{line.title}: " if line.title else "", bold=True), Run(line.body[:2_000])]
    if line.detail and (newest or line.kind == EntryKind.ROLL):
        runs.append(Run(f"\n{line.detail}", aside=True))
    return Para(tuple(runs))


class PlayerWindow(QWidget):
    closed = Signal()

    def __init__(self, desk: Desk, preview: bool) -> None:
        super().__init__(windowTitle="What a player sees" if preview else "gmscreen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not preview)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._campaign = desk.campaign
        self._preview = preview
        self.blank = False
        self.order = BlockView("Turn order", spacing=10)
        self.events = BlockView("What has happened", spacing=14)
        self.handout = BlockView("Handout", spacing=14)
        self.viewer = Choice[Viewer]("Whose view", picked=self.refresh, letters=20) if preview else None
        self._table = row((self.order, 3), (self.events, 2))
        self._panes = boxed(row((self._table, 1), (self.handout, 1), margin=10))
        picker = [row(Label("Seen by"), self.viewer, 1, margin=6)] if self.viewer else []
        self.setLayout(column(*picker, (self._panes, 1)))
        for pane in (self.order, self.events, self.handout):
            pane.document().setDocumentMargin(18)
            pane.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            pane.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.resize(1000, 600)
        # After the GM's own window has been drawn.
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self.refresh)
        desk.changed.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        self._soon.start()

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self._panes.setVisible(not blank)
        self.update()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        viewer: Viewer = "players"
        if self.viewer:
            self.viewer.offer(
                [("players", "All the players"), *((p.id, p.name) for p in self._campaign.active_players())]
            )
            viewer = self.viewer.chosen
        view = view_for(self._campaign, viewer)
        stage = view.stage()
        paper = view.showing()
        # A handout takes half the screen, and the rest then stands one above the other beside it.
        self._table.setDirection(
            QBoxLayout.Direction.TopToBottom if paper else QBoxLayout.Direction.LeftToRight
        )
        scale = min(self.width() / 760, self.height() / 400)
        rows = len(stage.combatants if stage else ()) + 5
        self.events.scale = max(1, scale * 0.85)
        self.handout.scale = max(1, scale * 1.1)
        self.order.scale = max(
            1, min(scale * 1.1, (self.height() * (0.6 if paper else 1) - 60 - 8 * rows) / (17 * rows))
        )
        self.order.show_blocks(_order_blocks(view.title, stage))
        lines = view.latest_lines(_PREVIEW_LINES if self._preview else _LINES)[::-1]
        self.events.show_blocks(_line_block(line, not index) for index, line in enumerate(lines))
        self.handout.setVisible(paper is not None)
        self.order.setVisible(not paper or bool(stage and stage.combatants))
        back = (
            (Marker("rule"), *markdown_blocks(paper.back, paper))
            if paper and paper.style == "postcard"
            else ()
        )
        self.handout.show_blocks(
            (Masthead(paper.title), *markdown_blocks(paper.text, paper), *back) if paper else ()
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.blank:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor("black"))
