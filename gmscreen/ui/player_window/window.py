"""What the players see. It draws only what the gate hands it."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gmrules.text import joined
from gmscreen.documents.blocks import Block, Grid, Heading, Marker, Masthead, Para, Run
from gmscreen.documents.handout import markdown_blocks
from gmscreen.model.records import EntryKind
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.layout import boxed, column, row
from gmscreen.visibility.gate import Viewer, view_for
from gmscreen.visibility.views import Line, Stage

_LINES = 6
_DELAY_MS = 40
_HEADINGS = (EntryKind.SCENE, EntryKind.SESSION)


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

    runs = [Run(f"{line.title}: " if line.title else "", bold=True), Run(line.body[:2_000])]
    if line.detail and (newest or line.kind == EntryKind.ROLL):
        runs.append(Run(f"\n{line.detail}", aside=True))
    return Para(tuple(runs))


def _event_blocks(lines: list[Line]) -> Iterator[Block]:
    """The newest first, but each under the heading that it came after."""
    groups: list[list[Line]] = []
    for line in lines:
        if not groups or line.kind in _HEADINGS or line.session != groups[-1][0].session:
            groups.append([])
        groups[-1].append(line)
    for group in reversed(groups):
        first = group[0]
        if first.kind in _HEADINGS:
            yield Heading(group.pop(0).story or first.title, level=2)
        elif len(groups) > 1:
            yield Heading(
                "Earlier" if first.session == lines[-1].session else f"Session {first.session}", level=2
            )
        for line in reversed(group):
            yield _line_block(line, newest=line is lines[-1])


class PlayerWindow(QWidget):
    """Shows only what every one of those present may know."""

    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(windowTitle="gmscreen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._campaign = desk.campaign

        self.blank = False
        self.order = BlockView("Turn order", spacing=10)
        self.events = BlockView("What has happened", spacing=14)
        self.handout = BlockView("Handout", spacing=14)
        self.viewer: Viewer = "present"
        self._table = row((self.order, 3), (self.events, 2))
        self._panes = boxed(row((self._table, 1), (self.handout, 1), margin=10))
        self.setLayout(column((self._panes, 1)))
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
        if isinstance(self.viewer, int) and not self._campaign.players.get(self.viewer):
            self.viewer = "present"  # they have been undone
        view = view_for(self._campaign, self.viewer)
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
        self.events.show_blocks(_event_blocks(view.latest_lines(_LINES)))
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
