"""Page layouts: where text may go, and what is drawn behind it."""

from math import inf

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gmscreen.documents import fonts, papers
from gmscreen.documents.blocks import Layout
from gmscreen.documents.papers import Box, inset
from gmscreen.documents.styles import ACCENT, HAIRLINE, MUTED

Size = tuple[float, float]

_PAPERS = {"a4": A4, "letter": LETTER}
# What is cut out prints at its real size: so many across and down, each of this width and height.
_REAL_SIZES: dict[Layout, tuple[int, int, float, float]] = {
    "postcard": (1, 2, 148 * mm, 105 * mm),
    "note": (2, 2, 90 * mm, 127 * mm),
    "clipping": (2, 1, 82 * mm, 250 * mm),
    "small-cards": (3, 3, 63 * mm, 86 * mm),
    "tents": (1, 2, 170 * mm, 124 * mm),
}
_SLIPS = {"note": papers.note, "clipping": papers.clipping}
_SHEETS = {"parchment": papers.parchment, "typed": papers.typed, "poster": papers.poster}
_CARD_PADDING = 5 * mm
_MARGINS = {"book": 24 * mm, "sheet": 17 * mm, "plain": 28 * mm, "letter": 32 * mm, "parchment": 34 * mm}
_MARGINS |= {"typed": 30 * mm, "poster": 26 * mm, "map": 12 * mm, "wide-map": 12 * mm}


def page_size(paper: str, layout: Layout) -> Size:
    return landscape(_PAPERS[paper]) if layout in ("screen", "wide-map") else _PAPERS[paper]


def _cards(layout: Layout, size: Size) -> list[Box]:
    rows = 3 if layout == "cards" else 2
    across, down, width, height = _REAL_SIZES.get(
        layout, (2, rows, (size[0] - 24 * mm) / 2, (size[1] - 24 * mm) / rows)
    )
    left, top = (size[0] - across * width) / 2, (size[1] + down * height) / 2
    return [
        (left + x * width, top - (y + 1) * height, width, height) for y in range(down) for x in range(across)
    ]


def _slip_around(layout: Layout, text: Box) -> Box:
    left, bottom, width, height = inset(text, -7 * mm)
    return (
        (left - 4 * mm, bottom, width + 4 * mm, height) if layout == "note" else (left, bottom, width, height)
    )


def text_boxes(layout: Layout, size: Size, needed: float = inf) -> list[Box]:
    """Return where text may go on each page. A clipping is only as long as is `needed`."""
    if layout in _SLIPS:
        boxes = [inset(card, 7 * mm) for card in _cards(layout, size)]
        if layout == "note":
            return [(left + 4 * mm, bottom, width - 4 * mm, height) for left, bottom, width, height in boxes]
        return [
            (left, bottom + max(0, height - needed), width, min(height, needed))
            for left, bottom, width, height in boxes
        ]
    if layout == "tents":
        return [inset(card, 0.2) for card in _cards(layout, size)]
    if layout == "screen":
        column = (size[0] - 34 * mm) / 2
        return [(12 * mm + n * (column + 10 * mm), 14 * mm, column, size[1] - 31 * mm) for n in range(2)]
    if layout == "postcard":
        front, back = (inset(card, 9 * mm) for card in _cards(layout, size))
        return [front, (back[0], back[1], back[2] * 0.56, back[3])]
    if layout.endswith("cards"):
        return [inset(card, _CARD_PADDING) for card in _cards(layout, size)]
    return [inset((0, 0, *size), _MARGINS[layout])]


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
    canvas.rect(*inset(front, 4.5 * mm))
    left, bottom, width, height = inset(back, 9 * mm)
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


def draw_slip(canvas: Canvas, layout: Layout, text: Box, plain: bool) -> None:
    """Draw the paper behind one box of a note or a clipping, when its text begins, with marks to cut by."""
    if layout in _SLIPS:
        canvas.saveState()
        _SLIPS[layout](canvas, card := _slip_around(layout, text), text, plain)
        _cut_marks(canvas, [card])
        canvas.restoreState()


def draw_stamp(canvas: Canvas, stamp: str, size: Size) -> None:
    """Draw a few words at the top right of a page, inside what a home printer can reach."""
    if stamp:
        canvas.saveState()
        canvas.setFont(fonts.LABEL, 11)
        canvas.setFillColor(ACCENT)
        canvas.drawRightString(size[0] - 12 * mm, size[1] - 8 * mm, stamp)
        canvas.restoreState()


def draw_backdrop(canvas: Canvas, layout: Layout, size: Size, plain: bool) -> None:
    canvas.saveState()
    if layout in _SHEETS:
        _SHEETS[layout](canvas, (0, 0, *size), plain)
    elif layout == "letter":
        canvas.setStrokeColor(ACCENT)
        for margin, weight in ((16 * mm, 1.1), (17.5 * mm, 0.35)):
            canvas.setLineWidth(weight)
            canvas.rect(*inset((0, 0, *size), margin))
    elif layout.endswith(("cards", "postcard", "tents")):
        _cut_marks(canvas, _cards(layout, size))
        if layout == "postcard":
            _postcard(canvas, *_cards(layout, size))
    canvas.restoreState()
