"""The log on screen: a model of the newest entries, each laid out once."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gmrules.text import joined, shortened
from gmscreen.documents.html import Look, escaped, markdown_html
from gmscreen.model import entry_kinds
from gmscreen.model.records import Entry
from gmscreen.ui import theme
from gmscreen.ui.widgets.grids import Index, RowsModel, paint_hint, row_picture, style_table
from gmscreen.ui.widgets.labels import tip
from gmscreen.ui.widgets.layout import steady_scroll_bar
from gmscreen.visibility.views import Line

_LONGEST = 1_200
_PICTURES_KEPT = 32


class LogRow(NamedTuple):
    entry: Entry
    line: Line
    document: QTextDocument
    heights: dict[int, int]  # by the width that it was last set to


def log_row(entry: Entry, line: Line, masks: list[str]) -> LogRow:
    colours = theme.current.colours
    body = escaped(shortened(line.body, _LONGEST))
    if line.markdown:
        body = markdown_html(line.markdown[:_LONGEST], Look(colours.accent, colours.muted))
    if line.kind in entry_kinds.HEADINGS:
        heading = (
            joined(": ", escaped(line.title), body) if line.kind == entry_kinds.SessionHeading.key else body
        )
        html = f'<b style="color:{colours.accent}; font-size:{theme.font(1.15).pixelSize()}px">{heading}</b>'
    elif line.kind == entry_kinds.ReadOut.key:
        html = f"<i>{body}</i>"
    else:
        html = f"<b>{escaped(line.title)}:</b> {body}" if line.title else body
    if entry.superseded:
        html = f'<s style="color:{colours.muted}">{html}</s>'
    small = f"font-size:{theme.font(0.88).pixelSize()}px"
    html += "".join(
        f' <span style="{small}; color:{colours.accent}">[{escaped(tag)}]</span>'
        for tag in (*line.tags, *masks)
    )
    if links := [link.name for link in entry.links if not line.void]:
        html += f' <span style="{small}; color:{colours.muted}">→ {escaped(", ".join(links[:5]))}</span>'
    if line.detail and not line.void:
        html += f'<br><span style="{small}; color:{colours.muted}">{escaped(line.detail[:_LONGEST])}</span>'
    document = QTextDocument(defaultFont=theme.font(), documentMargin=4, undoRedoEnabled=False)
    document.setHtml(html)
    return LogRow(entry, line, document, {})


class _LogModel(RowsModel[LogRow]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        line = self.rows[index.row()].line
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(
                f"Session {line.session}, {line.at[:16].replace('T', ' ')} UTC. Double-click to amend."
            )
        return (
            line.text if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) else None
        )


class _LogDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view
        self._picture = lru_cache(maxsize=_PICTURES_KEPT)(self._draw)

    def _draw(self, document: QTextDocument, width: int, height: int, ratio: float, surface: str) -> QPixmap:
        colours = theme.current.colours
        picture = row_picture(QSize(width, height), ratio, surface)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(colours.text))
        with QPainter(picture) as painter:
            painter.fillRect(0, height - 1, width, 1, QColor(colours.raised))
            document.documentLayout().draw(painter, context)
        return picture

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, box = theme.current.colours, option.rect
        surface = colours.tint if option.state & QStyle.StateFlag.State_Selected else colours.base
        document, ratio = self._view.rows[index.row()].document, self._view.devicePixelRatioF()
        painter.drawPixmap(box.topLeft(), self._picture(document, box.width(), box.height(), ratio, surface))


class LogView(QTableView):
    """A view of log entries. It is a table, as a list would ask for every row's height at each change."""

    def __init__(self) -> None:
        super().__init__()
        self._model = _LogModel()
        self.hint = ""
        self.setModel(self._model)
        self.setItemDelegate(_LogDelegate(self))
        style_table(self, "Log entries")
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        steady_scroll_bar(self)

    @property
    def rows(self) -> list[LogRow]:
        return self._model.rows

    @property
    def current(self) -> LogRow | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    @property
    def selected(self) -> list[LogRow]:
        """The selected rows that aren't corrected or struck out, in order."""
        rows = [
            self.rows[place]
            for place in sorted(index.row() for index in self.selectionModel().selectedRows())
        ]
        return [row for row in rows if not row.line.void]

    def show_rows(self, rows: list[LogRow], to_end: bool) -> None:
        """Show rows. Unless `to_end`, keep the distance from the end, so that older rows cause no jump."""
        bar = self.verticalScrollBar()
        chosen = self.current
        from_end = 0 if to_end else bar.maximum() - bar.value()
        if chosen:
            self.selectionModel().clear()
        self._model.show_rows(rows)
        places = [
            index for index, row in enumerate(rows) if chosen and row.entry.position == chosen.entry.position
        ]
        if places and not to_end:
            self.selectRow(places[-1])
        self._measure(from_end)

    def _measure(self, from_end: int) -> None:
        width = self.viewport().width()
        self.executeDelayedItemsLayout()
        with QSignalBlocker(self.verticalHeader()):  # or the view would paint again for the new heights
            for index, row in enumerate(self.rows):
                if width not in row.heights:
                    row.document.setTextWidth(width)
                    row.heights.clear()
                    row.heights[width] = round(row.document.size().height()) + 1
                self.setRowHeight(index, row.heights[width])
        self.updateGeometries()
        self.viewport().update()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum() - from_end)

    def resizeEvent(self, event: QResizeEvent) -> None:
        from_end = self.verticalScrollBar().maximum() - self.verticalScrollBar().value()
        super().resizeEvent(event)
        self._measure(from_end)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_hint(self, self.hint)
