"""The paper that props are drawn on. With `plain`, each keeps its lines and leaves off its tints."""

from itertools import product
from random import Random

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from gmscreen.documents.layouts import NOTE_PITCH
from gmscreen.documents.typesetting.styles import HAIRLINE, INK, MUTED

Box = tuple[float, float, float, float]  # left, bottom, width, height


def inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - 2 * by, box[3] - 2 * by


def _torn(canvas: Canvas, box: Box, roughness: float) -> PDFPathObject:
    left, bottom, width, height = box
    corners = [
        (left, bottom),
        (left + width, bottom),
        (left + width, bottom + height),
        (left, bottom + height),
    ]
    random, edge = Random(canvas.getPageNumber()), canvas.beginPath()
    edge.moveTo(*corners[0])
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        for step in range(1, 46):
            x, y = x1 + (x2 - x1) * step / 45, y1 + (y2 - y1) * step / 45
            edge.lineTo(x + random.gauss(0, roughness), y + random.gauss(0, roughness))
    edge.close()
    return edge


def _aged(canvas: Canvas, box: Box, colour: str, roughness: float, plain: bool, depth: float = 1) -> None:
    """Draw a sheet with a torn, browned edge, pale enough that a home printer doesn't drown the text."""
    edge = _torn(canvas, box, roughness)
    canvas.saveState()
    canvas.setFillColor(HexColor(colour))
    canvas.setStrokeColor(HAIRLINE)
    canvas.clipPath(edge, stroke=int(plain), fill=int(not plain))
    canvas.setLineJoin(1)
    for reach in () if plain else (60, 48, 38, 29, 21, 14, 8, 3):
        canvas.setStrokeColor(Color(0.55, 0.38, 0.14, alpha=0.045))
        canvas.setLineWidth(reach * depth)
        canvas.drawPath(edge, stroke=1, fill=0)
    canvas.restoreState()


def parchment(canvas: Canvas, page: Box, plain: bool) -> None:
    _aged(canvas, inset(page, 12 * mm), "#f7eed8", 1.3, plain)


def poster(canvas: Canvas, page: Box, plain: bool) -> None:
    _aged(canvas, inset(page, 7 * mm), "#f6ecd2", 0.7, plain)
    canvas.setStrokeColor(INK)
    canvas.setFillColor(INK)
    for by, weight in ((14 * mm, 4.5), (17 * mm, 0.9)):
        canvas.setLineWidth(weight)
        canvas.rect(*inset(page, by))
    left, bottom, width, height = inset(page, 21 * mm)
    for x, y in product((left, left + width), (bottom, bottom + height)):
        canvas.circle(x, y, 1.3 * mm, stroke=0, fill=1)


def typed(canvas: Canvas, page: Box, plain: bool) -> None:
    """Draw a sheet from a file: punched, ruled at the head and foot, and once stood under a mug."""
    _, _, width, height = page
    if not plain:
        canvas.setFillColor(HexColor("#faf7ec"))
        canvas.rect(*inset(page, 6 * mm), stroke=0, fill=1)
        for start, extent, weight in (
            ((20, 250, 3.2), (200, 130, 1.6), (60, 90, 5)) if canvas.getPageNumber() == 1 else ()
        ):
            canvas.setStrokeColor(Color(0.5, 0.33, 0.12, alpha=0.1))
            canvas.setLineWidth(weight)
            canvas.arc(width - 82 * mm, 14 * mm, width - 14 * mm, 82 * mm, start, extent)
    canvas.setStrokeColor(MUTED, alpha=1)
    canvas.setFillColor("white")
    canvas.setLineWidth(0.6)
    for y in (height / 2 - 40 * mm, height / 2 + 40 * mm):
        canvas.circle(14 * mm, y, 3 * mm, fill=1)
    canvas.lines([(30 * mm, y, width - 30 * mm, y) for y in (height - 22 * mm, height - 23 * mm, 22 * mm)])


def note(canvas: Canvas, card: Box, text: Box, plain: bool) -> None:
    """Draw a leaf from a notebook, ruled under each line of the writing in the box `text`."""
    left, bottom, width, height = card
    if not plain:
        canvas.setFillColor(HexColor("#fdf9e3"))
        canvas.rect(*card, stroke=0, fill=1)
    canvas.setLineWidth(0.4)
    canvas.setStrokeColor(HexColor("#b5c6d8"))
    first = text[1] + text[3] - NOTE_PITCH + 2.5
    canvas.lines(
        [
            (left, y, left + width, y)
            for n in range(int(text[3] / NOTE_PITCH))
            if (y := first - n * NOTE_PITCH)
        ]
    )
    canvas.setStrokeColor(HexColor("#dba9a0"))
    canvas.line(text[0] - 2 * mm, bottom, text[0] - 2 * mm, bottom + height)


def clipping(canvas: Canvas, card: Box, text: Box, plain: bool) -> None:
    """Draw a column torn from a newspaper, with the rules that parted it from its neighbours."""
    _aged(canvas, inset(card, 1.2 * mm), "#f0ece0", 0.6, plain, depth=0.25)
    left, bottom, width, height = inset(text, -2.5 * mm)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.4)
    canvas.lines([(x, card[1] + 3 * mm, x, card[1] + card[3] - 3 * mm) for x in (left, left + width)])
    canvas.setLineWidth(1.6)
    canvas.line(text[0], bottom + height, text[0] + text[2], bottom + height)
