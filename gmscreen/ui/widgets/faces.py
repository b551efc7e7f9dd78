"""Dice faces, big enough to read from the corner of an eye."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.ui import theme

ShownDie = tuple[str, int, bool]
_CENTRED = Qt.AlignmentFlag.AlignCenter
_MOST_IN_A_STRIP = 6


def paint_face(painter: QPainter, box: QRectF, face: ShownDie) -> None:
    die, value, kept = face
    colours = theme.current.colours
    painter.setPen(QPen(QColor(colours.text if kept else colours.edge), max(1.5, box.height() / 30)))
    painter.setBrush(QColor(colours.base))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), box.height() / 6, box.height() / 6)
    text = {1: "+", 0: "0", -1: "−"}.get(value, str(value)) if die == "dF" else str(value)
    font = QFont(theme.font(bold=kept))
    font.setPixelSize(max(7, round(box.height() * min(0.6, 1.25 / len(text)))))
    painter.setFont(font)
    painter.setPen(QColor(colours.text if kept else colours.muted))
    painter.drawText(box, _CENTRED, text)
    if not kept:
        painter.drawLine(box.bottomLeft() + QPointF(5, -5), box.topRight() + QPointF(-5, 5))


class RollView(QWidget):
    """A big total with its caption, and then the faces."""

    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.total = ""
        self.caption = hint
        self.faces: Sequence[ShownDie] = ()

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(200), theme.scaled(58))

    def show_roll(self, total: str, caption: str, faces: Sequence[ShownDie]) -> None:
        self.total = total
        self.caption = " ".join(caption.split())
        self.faces = faces
        self.setAccessibleDescription(f"{total} {caption}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current.colours
        line = theme.scaled(18)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = QRectF(0, 0, self.width(), self.height() - line)
            big = theme.font(3 if len(self.total) < 8 else 1.5, bold=True)
            total = QFontMetrics(big).elidedText(self.total, Qt.TextElideMode.ElideRight, self.width())
            painter.setFont(big)
            painter.setPen(QColor(colours.accent))
            painter.drawText(top, Qt.AlignmentFlag.AlignVCenter, total)
            top.setLeft(max(theme.scaled(58), QFontMetrics(big).horizontalAdvance(total) + theme.scaled(10)))
            self._paint_faces(painter, top)
            painter.setFont(theme.font(bold=bool(self.total)))
            painter.setPen(QColor(colours.text if self.total else colours.muted))
            caption = painter.fontMetrics().elidedText(
                self.caption, Qt.TextElideMode.ElideRight, self.width()
            )
            where = QRectF(0, top.bottom(), self.width(), line) if self.total else QRectF(self.rect())
            painter.drawText(where, Qt.AlignmentFlag.AlignVCenter if self.total else _CENTRED, caption)

    def _paint_faces(self, painter: QPainter, area: QRectF) -> None:
        if not self.faces or area.width() < area.height():
            return
        rows = 1 if len(self.faces) * area.height() * 0.62 <= area.width() else 2
        side = min(area.height() / rows, area.width() / len(self.faces)) if rows == 1 else area.height() / 2
        across = int(area.width() / side + 0.01)
        shown = self.faces if len(self.faces) <= across * rows else self.faces[: across * rows - 1]
        # Where some are left out, an ellipsis takes one more place.
        for index in range(min(len(shown) + 1, len(self.faces))):
            y, x = divmod(index, across)
            box = QRectF(
                area.left() + x * side, area.center().y() + (y - rows / 2) * side, side - 2, side - 2
            )
            if index < len(shown):
                paint_face(painter, box, shown[index])
            else:
                painter.drawText(box, _CENTRED, "…")


class FacesStrip(QWidget):
    """The dice of each side of an exchange."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.groups: Sequence[Sequence[int]] = ()

    def show_groups(self, groups: Sequence[Sequence[int]]) -> None:
        """Show each side's dice, or none if there are too many to draw. The log has them all."""
        self.groups = groups = groups if sum(map(len, groups)) <= _MOST_IN_A_STRIP else ()
        side = theme.scaled(32)
        # It never shrinks, since a change of size has the whole dock laid out again.
        width = sum(len(group) * side + side // 4 for group in groups)
        self.setFixedSize(max(width, self.minimumWidth()), side)
        self.setAccessibleDescription(" against ".join(" and ".join(map(str, group)) for group in groups))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0.0
        side = self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for group in self.groups:
                for value in group:
                    paint_face(painter, QRectF(left, 0, side - 1, side - 1), ("", value, True))
                    left += side
                left += side // 4
