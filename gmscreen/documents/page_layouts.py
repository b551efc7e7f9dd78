"""Page layouts: where text may go, and what is drawn behind it."""

from random import Random

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gmscreen.documents.blocks import Layout
from gmscreen.documents.styles import ACCENT, HAIRLINE, MUTED

Size = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, width, height

_PAPERS = {"a4": A4, "letter": LETTER}
_POSTCARD = (148 * mm, 105 * mm)
_CARD_PADDING = 5 * mm
_MARGINS = {"book": 24 * mm, "sheet": 17 * mm, "plain": 28 * mm, "letter": 32 * mm, "parchment": 34 * mm}


def page_size(paper: str, layout: Layout) -> Size:
    return landscape(_PAPERS[paper]) if layout == "screen" else _PAPERS[paper]


def _cards(layout: Layout, size: Size) -> list[Box]:
    across, down = {"cards": (2, 3), "large-cards": (2, 2)}.get(layout, (1, 2))
    width, height = (
        _POSTCARD if layout == "postcard" else ((size[0] - 24 * mm) / across, (size[1] - 24 * mm) / down)
    )
    left, top = (size[0] - across * width) / 2, (size[1] + down * height) / 2
    return [
        (left + x * width, top - (y + 1) * height, width, height) for y in range(down) for x in range(across)
    ]


def _inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - 2 * by, box[3] - 2 * by


def text_boxes(layout: Layout, size: Size) -> list[Box]:
    if layout == "screen":
        column = (size[0] - 34 * mm) / 2
        return [(12 * mm + n * (column + 10 * mm), 14 * mm, column, size[1] - 31 * mm) for n in range(2)]
    if layout == "postcard":
        front, back = (_inset(card, 9 * mm) for card in _cards(layout, size))
        return [front, (back[0], back[1], back[2] * 0.56, back[3])]
    if layout.endswith("cards"):
        return [_inset(card, _CARD_PADDING) for card in _cards(layout, size)]
    return [_inset((0, 0, *size), _MARGINS[layout])]


def _cut_marks(canvas: Canvas, cards: list[Box]) -> None:
    xs = sorted({x for left, _, width, _ in cards for x in (left, left + width)})
    ys = sorted({y for _, bottom, _, height in cards for y in (bottom, bottom + height)})
    near, far = 1.5 * mm, 6 * mm
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.4)
    for x in xs:
        canvas.lines([(x, ys[0] - near, x, ys[0] - far), (x, ys[-1] + near, x, ys[-1] + far)])
    for y in ys:
        canvas.lines([(xs[0] - near, y, xs[0] - far, y), (xs[-1] + near, y, xs[-1] + far, y)])
    canvas.setStrokeColor(HAIRLINE)
    canvas.setDash(1, 3)
    for card in cards:
        canvas.rect(*card)
    canvas.setDash()


def _postcard(canvas: Canvas, front: Box, back: Box) -> None:
    canvas.setStrokeColor(ACCENT)
    canvas.setLineWidth(1.2)
    canvas.rect(*_inset(front, 4.5 * mm))
    left, bottom, width, height = _inset(back, 9 * mm)
    middle = left + width * 0.6
    right = left + width
    top = bottom + height
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.5)
    canvas.line(middle, bottom, middle, top)
    canvas.lines([(middle + 5 * mm, bottom + n * 10 * mm, right, bottom + n * 10 * mm) for n in range(1, 5)])
    canvas.circle(right - 22 * mm, top - 17 * mm, 9 * mm)
    canvas.circle(right - 22 * mm, top - 17 * mm, 7.5 * mm)
    canvas.setDash(1.5, 1.5)
    canvas.rect(right - 19 * mm, top - 23 * mm, 19 * mm, 23 * mm)


def _parchment(canvas: Canvas, size: Size) -> None:
    """Draw a sheet with a torn, browned edge, pale enough that a home printer doesn't drown the text."""
    left, bottom, width, height = _inset((0, 0, *size), 12 * mm)
    corners = [
        (left, bottom),
        (left + width, bottom),
        (left + width, bottom + height),
        (left, bottom + height),
    ]
    random = Random(canvas.getPageNumber())
    edge = canvas.beginPath()
    edge.moveTo(*corners[0])
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        for step in range(1, 46):
            edge.lineTo(
                x1 + (x2 - x1) * step / 45 + random.gauss(0, 1.3),
                y1 + (y2 - y1) * step / 45 + random.gauss(0, 1.3),
            )
    edge.close()
    canvas.setFillColor(HexColor("#f7eed8"))
    canvas.clipPath(edge, stroke=0, fill=1)
    canvas.setLineJoin(1)
    for reach in (60, 48, 38, 29, 21, 14, 8, 3):
        canvas.setStrokeColor(Color(0.55, 0.38, 0.14, alpha=0.045))
        canvas.setLineWidth(reach)
        canvas.drawPath(edge, stroke=1, fill=0)


def draw_backdrop(canvas: Canvas, layout: Layout, size: Size) -> None:
    canvas.saveState()
    if layout == "parchment":
        _parchment(canvas, size)
    elif layout == "letter":
        canvas.setStrokeColor(ACCENT)
        for inset, weight in ((16 * mm, 1.1), (17.5 * mm, 0.35)):
            canvas.setLineWidth(weight)
            canvas.rect(*_inset((0, 0, *size), inset))
    elif layout.endswith(("cards", "postcard")):
        _cut_marks(canvas, _cards(layout, size))
        if layout == "postcard":
            _postcard(canvas, *_cards(layout, size))
    canvas.restoreState()
