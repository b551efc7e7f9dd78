"""Page layouts: where text may go, and what is drawn behind it."""

from math import inf

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gmscreen.documents.layouts import LAYOUTS, Cut
from gmscreen.documents.typesetting import fonts, papers
from gmscreen.documents.typesetting.papers import Box, inset
from gmscreen.documents.typesetting.styles import ACCENT, HAIRLINE, MUTED

Size = tuple[float, float]

_PAPERS = {"a4": A4, "letter": LETTER}
_NOTE_INDENT = 4 * mm
_SHEETS = {"parchment": papers.parchment, "typed": papers.typed, "poster": papers.poster}
_SLIPS = {"note": papers.note, "clipping": papers.clipping}


def page_size(paper: str, name: str) -> Size:
    return landscape(_PAPERS[paper]) if LAYOUTS[name].is_wide else _PAPERS[paper]


def _pieces(cut: Cut, size: Size) -> list[Box]:
    width = cut.width * mm or (size[0] - 24 * mm) / cut.across
    height = cut.height * mm or (size[1] - 24 * mm) / cut.down
    left, top = (size[0] - cut.across * width) / 2, (size[1] + cut.down * height) / 2
    places = ((x, y) for y in range(cut.down) for x in range(cut.across))
    return [(left + x * width, top - (y + 1) * height, width, height) for x, y in places]


def _indented(box: Box, by: float) -> Box:
    return box[0] + by, box[1], box[2] - by, box[3]


def text_boxes(name: str, size: Size, needed: float = inf) -> list[Box]:
    """Return where text may go on each page. A clipping is only as long as is `needed`."""
    layout = LAYOUTS[name]
    pieces = _pieces(layout.cut, size) if layout.cut else [(0, 0, *size)]
    boxes = [inset(piece, layout.margin * mm) for piece in pieces]
    match name:
        case "note":
            return [_indented(box, _NOTE_INDENT) for box in boxes]
        case "clipping":
            return [
                (x, y + max(0, height - needed), width, min(height, needed)) for x, y, width, height in boxes
            ]
        case "screen":
            column = (size[0] - 34 * mm) / 2
            return [(12 * mm + n * (column + 10 * mm), 14 * mm, column, size[1] - 31 * mm) for n in range(2)]
        case "postcard":
            front, back = boxes
            return [front, (back[0], back[1], back[2] * 0.56, back[3])]
    return boxes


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


def draw_slip(canvas: Canvas, name: str, text: Box, plain: bool) -> None:
    """Draw the paper behind one box of a note or a clipping, when its text begins, with marks to cut by."""
    if (layout := LAYOUTS[name]).is_a_slip:
        card = _indented(inset(text, -layout.margin * mm), -_NOTE_INDENT if name == "note" else 0)
        canvas.saveState()
        _SLIPS[layout.backdrop](canvas, card, text, plain)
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


def draw_backdrop(canvas: Canvas, name: str, size: Size, plain: bool) -> None:
    layout = LAYOUTS[name]
    canvas.saveState()
    if layout.backdrop in _SHEETS:
        _SHEETS[layout.backdrop](canvas, (0, 0, *size), plain)
    elif layout.backdrop == "letter":
        canvas.setStrokeColor(ACCENT)
        for margin, weight in ((16 * mm, 1.1), (17.5 * mm, 0.35)):
            canvas.setLineWidth(weight)
            canvas.rect(*inset((0, 0, *size), margin))
    elif layout.cut and layout.is_in_pieces:
        _cut_marks(canvas, pieces := _pieces(layout.cut, size))
        if name == "postcard":
            _postcard(canvas, *pieces)
    canvas.restoreState()
