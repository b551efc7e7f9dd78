"""Health as a bar with its numbers on it, so that colour is never the only signal."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmscreen.ui import theme
from gmscreen.ui.widgets.grids import Index

SHARE = Qt.ItemDataRole.UserRole
_LOW = 0.35


def _paint(painter: QPainter, box: QRectF, share: float, text: str) -> None:
    colours = theme.current.colours
    painter.fillRect(box, QColor(colours.raised))
    filled = QRectF(box.left(), box.top(), box.width() * share, box.height())
    painter.fillRect(filled, QColor(colours.tint))
    painter.fillRect(
        filled.adjusted(0, box.height() - 3, 0, 0), QColor(colours.accent if share > _LOW else colours.fault)
    )
    painter.setPen(QColor(colours.text if share else colours.fault))
    painter.drawText(box.adjusted(0, 0, 0, -2), Qt.AlignmentFlag.AlignCenter, text)


class HealthDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.setFont(index.data(Qt.ItemDataRole.FontRole) or option.font)
        _paint(
            painter, QRectF(option.rect).adjusted(2, 1, -2, -1), index.data(SHARE) or 0.0, index.data() or ""
        )


class HealthBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Health")
        self.share = 0.0
        self.text = ""

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(120), theme.scaled(21))

    def show_health(self, share: float, text: str) -> None:
        if (share, text) != (self.share, self.text):
            self.share = share
            self.text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint(painter, QRectF(self.rect()), self.share, self.text)
