"""A character's face on screen: a portrait cut to a square, or an emblem on its colour."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImageReader, QPainter, QPainterPath, QPixmap

from gmscreen import emblems
from gmscreen.emblems import Emblem


@lru_cache(maxsize=400)
def _outline(name: str) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for start, *steps in emblems.shapes(name):
        path.moveTo(*start)
        for step in steps:
            if step[2:]:
                path.cubicTo(*step)
            else:
                path.lineTo(*step)
        path.closeSubpath()
    return path


@lru_cache(maxsize=1_000)
def emblem_picture(emblem: Emblem, side: int) -> QPixmap:
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgbF(*emblem.colour))
        painter.drawRoundedRect(QRectF(picture.rect()), side * 0.16, side * 0.16)
        painter.translate(side * 0.1, side * 0.1)
        painter.scale(side * 0.8 / emblems.BOX, side * 0.8 / emblems.BOX)
        painter.fillPath(_outline(emblem.name), QColor("white"))
    return picture


def square(source: bytes | Path, side: int) -> QPixmap:
    """Return a picture cropped to a square, near the top if it is tall, since that is where the face is."""
    buffer = QBuffer()
    buffer.setData(QByteArray(source if isinstance(source, bytes) else b""))
    reader = QImageReader(buffer) if isinstance(source, bytes) else QImageReader(str(source))
    reader.setAutoTransform(True)
    reader.setScaledSize(
        reader.size().scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    )
    picture = QPixmap.fromImage(reader.read())
    return picture.copy((picture.width() - side) // 2, (picture.height() - side) // 5, side, side)
