"""A table of outcomes with the exact chance of each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.ui import theme

_HEAD = 17
_ALIGN = Qt.AlignmentFlag


class Cell(NamedTuple):
    title: str = ""
    chance: str = ""
    note: str = ""


class Matrix(QWidget):
    """A table of outcomes and their chances.

    `live` is the row that applies now, if only one does. The odds are of the next roll, unless a cell is
    `lit`: that is the outcome of this very roll, which waits for an answer.
    """

    def __init__(self, name: str, height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._height = height
        self.columns: Sequence[str] = ()
        self.rows: Sequence[str] = ()
        self.cells: Sequence[Sequence[Cell]] = ()
        self.live: int | None = None
        self.lit: tuple[int, int] | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(360), theme.scaled(self._height))

    def show_table(
        self,
        columns: Sequence[str],
        rows: Sequence[str],
        cells: Sequence[Sequence[Cell]],
        lit: tuple[int, int] | None = None,
        live: int | None = None,
    ) -> None:
        if (columns, rows, cells, lit) != (self.columns, self.rows, self.cells, self.lit):
            self.update()
        elif live == self.live:
            return
        else:
            self.update(self._band(live))
            self.update(self._band(self.live))
        self.columns = columns
        self.rows = rows
        self.cells = cells
        self.lit = lit
        self.live = live
        said = (zip(columns, own, strict=True) for index, own in enumerate(cells) if live in (None, index))
        self.setAccessibleDescription(
            "; ".join(f"{cell.title or head} {cell.chance}" for own in said for head, cell in own)
        )

    def _band(self, row: int | None) -> QRect:
        """Return the rectangle of one row, or of the whole table if `row` is None."""
        if row is None:
            return self.rect()
        top = theme.scaled(_HEAD)
        height = (self.height() - top) / max(2, len(self.rows))
        return QRectF(0, top + row * height, self.width(), height).toAlignedRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        colours = theme.current.colours
        left = theme.scaled(92)
        top = theme.scaled(_HEAD)
        width, height = (
            (self.width() - left) / len(self.columns),
            (self.height() - top) / max(2, len(self.rows)),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(0.92, bold=True))
            painter.setPen(QColor(colours.accent))
            painter.drawText(
                QRectF(0, 0, left, top), _ALIGN.AlignVCenter, "This roll" if self.lit else "Next roll"
            )
            painter.setFont(theme.font(0.92))
            painter.setPen(QColor(colours.muted))
            for x, heading in enumerate(self.columns):
                painter.drawText(QRectF(left + x * width, 0, width, top), _ALIGN.AlignCenter, heading)
            for y, heading in enumerate(self.rows):
                if not event.region().intersects(self._band(y).adjusted(0, 2, 0, -2)):
                    continue
                live = y == self.live
                painter.setFont(theme.font(0.92, bold=live))
                painter.setPen(QColor(colours.accent if live else colours.muted))
                area = QRectF(0, top + y * height, left - 6, height)
                painter.drawText(
                    area, _ALIGN.AlignRight | _ALIGN.AlignVCenter, f"▶ {heading}" if live else heading
                )
                for x, cell in enumerate(self.cells[y]):
                    box = QRectF(left + x * width, top + y * height, width, height).adjusted(1, 1, -1, -1)
                    self._paint_cell(painter, box, cell, self.lit == (y, x), self.live in (None, y))

    def _paint_cell(self, painter: QPainter, box: QRectF, cell: Cell, lit: bool, live: bool) -> None:
        colours = theme.current.colours
        painter.setPen(QPen(QColor(colours.accent if lit else colours.line), 2 if lit else 1))
        unlit = colours.base if live else colours.window
        painter.setBrush(QColor(colours.tint if lit else unlit))
        painter.drawRoundedRect(box, 4, 4)
        if not any(cell):
            return
        box = box.adjusted(9, 0, -9, 0)
        big = box.height() >= theme.scaled(38)
        grown = 1.5 if box.height() >= theme.scaled(110) and box.width() >= theme.scaled(280) else 1
        upper = lower = box
        if big:
            upper = QRectF(
                box.left(), box.center().y() - theme.scaled(21 * grown), box.width(), theme.scaled(26 * grown)
            )
            lower = QRectF(box.left(), upper.bottom() - 2, box.width(), theme.scaled(16 * grown))
        painter.setPen(QColor(colours.text if live else colours.muted))
        painter.setFont(theme.font(1.3 * grown, bold=True))
        painter.drawText(upper, _ALIGN.AlignVCenter, cell.title)
        painter.setFont(theme.font(1.6 * grown if big else 1, bold=live))
        painter.drawText(
            upper,
            _ALIGN.AlignVCenter | (_ALIGN.AlignRight if cell.title or not big else _ALIGN.AlignHCenter),
            cell.chance,
        )
        painter.setFont(theme.font(0.92 * grown, bold=lit))
        painter.setPen(QColor(colours.accent if lit else colours.muted))
        if cell.title:
            painter.drawText(lower, _ALIGN.AlignVCenter, "● rolled" if lit else "")
            painter.drawText(lower, _ALIGN.AlignVCenter | _ALIGN.AlignRight, cell.note)
        else:
            painter.drawText(
                lower,
                _ALIGN.AlignVCenter | (_ALIGN.AlignHCenter if big else _ALIGN.AlignLeft),
                cell.note,
            )
