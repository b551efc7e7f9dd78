"""The shade over what players haven't seen, on the GM's own map."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from gmscreen.model.book_records import Patch, Point

_SHADE = QColor(10, 10, 25, 130)
_LONGEST = 1_600  # pixels along it, which is enough for a shade and quick to draw on


def polygon(shape: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in shape])


def _path(shape: Sequence[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon(shape))
    path.closeSubpath()
    return path


def paint_stroke(painter: QPainter, points: Sequence[Point], radius: float, colour: QColor) -> None:
    if len(set(points)) == 1:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(*points[0]), radius, radius)
    else:
        round_ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        painter.setPen(QPen(colour, 2 * radius, *round_ends))
        painter.drawPolyline(polygon(points))


class Veil:
    """A picture of the shade. Only what is new is drawn on it, so long as nothing was taken back."""

    def __init__(self, size: QSizeF) -> None:
        self.size, self._scale = size, min(1, _LONGEST / max(size.width(), size.height(), 1))
        self.image = QImage((size * self._scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        self.image.fill(_SHADE)
        self._drawn: Sequence[Patch] = ()

    def lift(self, patches: Sequence[Patch]) -> None:
        if patches[: len(self._drawn)] != self._drawn:
            self._drawn = ()
            self.image.fill(_SHADE)
        with QPainter(self.image) as painter:
            painter.scale(self._scale, self._scale)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for patch in patches[len(self._drawn) :]:
                colour = _SHADE if patch.erases else QColor(0, 0, 0, 0)
                if patch.radius:
                    paint_stroke(painter, patch.points, patch.radius, colour)
                else:
                    whole = _path(patch.points)
                    painter.fillPath(reduce(QPainterPath.subtracted, map(_path, patch.holes), whole), colour)
        self._drawn = patches
