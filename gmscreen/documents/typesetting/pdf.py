"""Laying a document out on pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    ActionFlowable,
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    FrameBreak,
    KeepInFrame,
    KeepTogether,
    PageTemplate,
    Spacer,
)

from gmscreen.documents.blocks import Block, Document, Group, Marker, Ruled
from gmscreen.documents.typesetting import fonts, page_layouts
from gmscreen.documents.typesetting.drawn import ENDLESS, Landmark
from gmscreen.documents.typesetting.styles import HAIRLINE, MUTED
from gmscreen.documents.typesetting.typeset import Typesetter

Progress = Callable[[float], None]
# A card's text shrinks to fit while it needs no more than this many cards' room. Past that it flows on.
_SHRINK_UP_TO = 1.55
_SHRINK_FOR_EXTRAS = 1.15
_LARGER = (1.25, 1.17, 1.08, 1)
_SMALLER = (0.95, 0.9, 0.85, 0.8, 0.75, 0.7)
_POSTER_SCALES = (1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5)
_SHEET_SCALES = (1, 0.95, 0.9, 0.85)


def _height_of(parts: list[Flowable], width: float) -> float:
    ruler = Canvas("")
    return sum(
        part.wrapOn(ruler, width, ENDLESS)[1] + part.getSpaceAfter() + part.getSpaceBefore() for part in parts
    )


class _Flowing(ActionFlowable):
    """A marker that sets the title of the card that is overflowing on to later cards, or "" for none."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def apply(self, book: Any) -> None:
        book.flowing = self.title


class _Book(BaseDocTemplate):
    def __init__(
        self, file: BinaryIO, document: Document, paper: str, lettering: fonts.Lettering, plain: bool
    ) -> None:
        self.size = page_layouts.page_size(paper, document.layout)
        self.boxes = page_layouts.text_boxes(document.layout, self.size)
        self.document = document
        self.flowing = ""
        self._depth = -1
        self.typesetter = Typesetter(document, lettering, *self.boxes[0][2:])
        self._is_plain = plain
        if document.layout == "clipping":
            needed = _height_of(self.typesetter.all_of(document.blocks), self.boxes[0][2])
            self.boxes = page_layouts.text_boxes(document.layout, self.size, needed + 6)
        self._has_contents = Marker("contents") in document.blocks[:5]
        frames = [Frame(*box, 0, 0, 0, 0) for box in self.boxes]
        title = " ".join(document.title.split())
        super().__init__(
            file, pagesize=self.size, title=title, author="", subject="", creator="gmscreen",
            initialFontName=fonts.LABEL, pageTemplates=[PageTemplate("page", frames, self._begin_page)],
        )  # fmt: skip

    def _margin_note(self, text: str, left: float, bottom: float, width: float) -> None:
        note = KeepInFrame(width, 11, self.typesetter.text(" ".join(text.split()), "margin"), mode="shrink")
        note.wrapOn(self.canv, width, 11)
        note.drawOn(self.canv, left, bottom)

    def _begin_page(self, canvas: Canvas, _: object) -> None:
        page_layouts.draw_backdrop(canvas, self.document.layout, self.size, self._is_plain)
        page_layouts.draw_stamp(canvas, self.document.stamp, self.size)
        if not self.typesetter.layout.has_page_numbers:
            return
        left, bottom, _, height = self.boxes[0]
        right = self.size[0] - left
        top = bottom + height + 4 * mm
        canvas.saveState()
        canvas.setFont(fonts.LABEL, 8)
        canvas.setFillColor(MUTED)
        canvas.drawCentredString(self.size[0] / 2, bottom / 2, str(canvas.getPageNumber()))
        if canvas.getPageNumber() > 1 or self.document.layout == "screen":
            self._margin_note(self.document.running_head, left, top + 1, right - left)
            canvas.setStrokeColor(HAIRLINE)
            canvas.setLineWidth(0.4)
            canvas.line(left, top, right, top)
        canvas.restoreState()

    def handle_frameBegin(self, *args: Any, **kwargs: Any) -> None:
        super().handle_frameBegin(*args, **kwargs)
        frame = self.frame
        page_layouts.draw_slip(
            self.canv, self.document.layout, (frame.x1, frame.y1, frame.width, frame.height), self._is_plain
        )
        if self.flowing:
            self._margin_note(
                f"{self.flowing}, continued",
                self.frame.x1,
                self.frame.y1 + self.frame.height + 1,
                self.frame.width,
            )

    def afterFlowable(self, flowable: Flowable) -> None:
        while self.typesetter.landmarks_drawn:
            self._list(self.typesetter.landmarks_drawn.pop(0))

    def _list(self, landmark: Landmark) -> None:
        """Add a heading to the PDF's outline, and give the contents its page number."""
        self._depth = min(landmark.level - 1, self._depth + 1)  # an outline may not skip a level
        self.canv.addOutlineEntry(landmark.label or " ", landmark.key, self._depth)
        if self._has_contents:
            self.canv.beginForm(landmark.key, 0, -5, 40, 20)
            self.canv.setFont(fonts.LABEL, 8.5)
            self.canv.drawRightString(40, 1, str(self.page))
            self.canv.endForm()

    def story(self) -> list[Flowable]:
        if self.document.layout == "screen":
            return [flowable for block in self.document.blocks for flowable in self._topic(block)]
        if not self.typesetter.on_card:
            return [flowable for block in self.document.blocks for flowable in self._on_pages(block)]
        cards = [block if isinstance(block, Group) else Group((block,)) for block in self.document.blocks]
        return [flowable for number, card in enumerate(cards) for flowable in self._card(number, card)]

    def _on_pages(self, block: Block) -> list[Flowable]:
        """Return a block's flowables, shrinking a one-page group a little rather than let it spill."""
        if not (isinstance(block, Group) and block.kind == "page"):
            return self.typesetter.flowables(block)
        _, _, width, height = self.boxes[0]
        if self.document.layout == "poster":  # as large as fits, in the middle of the sheet
            fitted = self._largest_fitting(block.blocks, _POSTER_SCALES, width, height - 2)
            return (
                [Spacer(0, (height - _height_of(fitted, width)) * 0.4), *fitted]
                if fitted
                else self.typesetter.all_of(block.blocks)
            )
        parts = self.typesetter.all_of(block.blocks)
        spare = height - _height_of(parts, width)
        extras = self.typesetter.all_of(block.extras)
        if _height_of(extras, width) <= spare:
            return parts + extras
        return self._largest_fitting(block.blocks, _SHEET_SCALES, width, height) or parts + extras

    def _largest_fitting(
        self, blocks: Sequence[Block], scales: Iterable[float], width: float, height: float
    ) -> list[Flowable]:
        """Return the blocks' flowables at the first of these type scales that fits, or an empty list."""
        fitting: list[Flowable] = []
        for scale in scales:
            self.typesetter.enlarge(scale)
            parts = self.typesetter.all_of(blocks)
            if _height_of(parts, width) <= height:
                fitting = parts
                break
        self.typesetter.enlarge(1)
        return fitting

    def _topic(self, topic: Block) -> list[Flowable]:
        """Return a GM screen topic's flowables, shrunk to fit if a little too tall for a column."""
        _, _, width, height = self.boxes[0]
        blocks = topic.blocks if isinstance(topic, Group) else (topic,)
        parts = self.typesetter.all_of(blocks)
        if height < _height_of(parts, width) <= height * 1.2:
            shrunk = KeepInFrame(width, height - 1, parts, mode="shrink", fakeWidth=False)
            return [CondPageBreak(height - 2), shrunk]
        return [KeepTogether(parts)]

    def _card(self, number: int, card: Group) -> list[Flowable]:
        _, _, width, height = self.boxes[number % len(self.boxes)]
        self.typesetter.width = width
        parts = self.typesetter.all_of(card.blocks)
        needed = _height_of(parts, width)
        if self.document.layout == "tents":
            pass  # each is made to its card's size
        elif needed > height * _SHRINK_UP_TO:
            parts = [_Flowing(card.title), *parts, _Flowing("")]
        elif needed > height - 2:
            smaller = self._largest_fitting(card.blocks, _SMALLER, width, height - 2)
            parts = smaller or [KeepInFrame(width, height, parts, mode="shrink", fakeWidth=False)]
        elif self.document.layout != "postcard":
            parts = self._filled(card, width, height - 2, needed)
        elif number == 0:
            parts.insert(0, Spacer(0, (height - needed) * 0.45))
        return parts if number == 0 else [FrameBreak(), *parts]

    def _filled(self, card: Group, width: float, height: float, needed: float) -> list[Flowable]:
        """Return a card's flowables, using spare room for extras, then larger type, then note lines."""
        blocks = list(card.blocks)
        for extra in card.extras:
            if (
                needed + (more := _height_of(self.typesetter.flowables(extra), width))
                <= height * _SHRINK_FOR_EXTRAS
            ):
                blocks.append(extra)
                needed += more
        scales = (scale for scale in (*_LARGER, *_SMALLER) if needed * scale <= height)
        parts = self._largest_fitting(blocks, scales, width, height) or self.typesetter.all_of(card.blocks)
        return parts + self.typesetter.flowables(Ruled(lines=0, most=30))


def write_pdf(
    document: Document,
    file: BinaryIO,
    paper: str,
    font: Path | None = None,
    progress: Progress | None = None,
    save_ink: bool = False,
) -> list[str]:
    """Write the document to `file`. Returns warnings about text that could not be printed properly."""
    if font:
        from gmscreen.documents.typesetting.writing_systems.font_search import chosen_typefaces

        chosen_typefaces(font)  # a bad choice is refused even if no letter needs it yet
    lettering = fonts.Lettering(font)
    book = _Book(file, document, paper, lettering, save_ink)
    story = book.story()
    if progress:
        book.setProgressCallBack(partial(_report, progress, len(story) or 1))
    book.build(story)
    return lettering.warnings()


def _report(progress: Progress, total: int, kind: str, done: int) -> None:
    if kind == "PROGRESS":
        progress(done / total)
