"""Runs of text to paragraphs. Only text that the built-in fonts lack pays for shaping."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Paragraph

from gmscreen.documents.blocks import Run
from gmscreen.documents.typesetting import fonts
from gmscreen.documents.typesetting.fonts import Look
from gmscreen.documents.typesetting.styles import ACCENT, MUTED

if TYPE_CHECKING:
    from gmscreen.documents.typesetting.writing_systems.clusters import Shaper

# ReportLab's time grows with the square of a paragraph's length.
_LONGEST_PARAGRAPH = 3_000
_ACCENT, _MUTED = (f"#{colour.hexval()[2:]}" for colour in (ACCENT, MUTED))


def pieces(runs: tuple[Run, ...]) -> Iterator[list[Run]]:
    piece: list[Run] = []
    length = 0
    for run in runs:
        most = _LONGEST_PARAGRAPH
        parts = (
            [run.text]
            if len(run.text) <= most
            else re.findall(rf"(?s).{{1,{most}}}(?:\n|\Z)|.{{1,{most}}}\s|.{{1,{most}}}", run.text)
        )
        for part in parts:
            if piece and length + len(part) > most:
                yield piece
                piece = []
                length = 0
            piece.append(run._replace(text=part))
            length += len(part)
    yield piece


def _font_of(run: Run, usual: str) -> str:
    if run.aside:
        return fonts.LABEL
    if usual in fonts.EMPHASES:
        return fonts.EMPHASES[usual][not run.bold] if run.bold or run.italic else usual
    if run.bold and usual in (fonts.LABEL, fonts.LABEL_BOLD) and not run.italic:
        return fonts.LABEL_BOLD
    if run.bold:
        return fonts.BOLD_ITALIC if run.italic or usual == fonts.ITALIC else fonts.BOLD
    if run.italic:
        return fonts.TEXT if usual == fonts.ITALIC else fonts.ITALIC
    return usual


class Paragraphs:
    """A maker of paragraph flowables. `bookmarks` maps each link that a run may have to a heading's key."""

    def __init__(self, lettering: fonts.Lettering, bookmarks: Mapping[str, str]) -> None:
        self._lettering = lettering
        self._bookmarks = bookmarks

    @cached_property
    def _shaper(self) -> "Shaper":
        from gmscreen.documents.typesetting.writing_systems.clusters import Shaper

        return Shaper(self._lettering)

    def _look(self, run: Run, style: ParagraphStyle) -> Look:
        size, colour = (round(style.fontSize * 0.7, 1), _MUTED) if run.aside else (style.fontSize, "")
        link = f"#{self._bookmarks[run.link]}" if run.link in self._bookmarks else run.address
        font = _font_of(run, style.fontName)
        is_underlined = (run.bold or run.italic) and font == style.fontName and font in fonts.EMPHASES
        return Look(font, size, _ACCENT if link else colour, run.struck, link, is_underlined)

    def make(self, runs: Sequence[Run], style: ParagraphStyle, bullet: str = "") -> Flowable:
        spans = [(run.text, self._look(run, style)) for run in runs]
        if (markup := fonts.markup(spans, style)) is not None:
            return Paragraph(markup, style, bullet or None)
        from gmscreen.documents.typesetting.writing_systems.paragraph import ShapedParagraph

        mark = (
            self._shaper.shaped_texts([(bullet, Look(style.fontName, style.fontSize))])[0] if bullet else None
        )
        return ShapedParagraph(self._shaper.shaped_texts(spans), style, mark)

    def widths(self, text: str, style: ParagraphStyle) -> tuple[float, float]:
        """Return the widths of the text's widest word and of its widest unwrapped line."""
        font, size = style.fontName, style.fontSize
        if fonts.load(font).issuperset(text):
            word, line = (
                max((stringWidth(part, font, size) for part in parts), default=0)
                for parts in (text.split(" "), text.splitlines())
            )
            return min(word, line), line
        from gmscreen.documents.typesetting.writing_systems import line_breaks

        lines = [
            shaped_text.clusters for shaped_text in self._shaper.shaped_texts([(text, Look(font, size))])
        ]
        return max(map(line_breaks.widest_word, lines)), max(map(line_breaks.width_of, lines))


def reads_right_to_left(text: str) -> bool:
    if fonts.load(fonts.LABEL).issuperset(text):
        return False
    from gmscreen.documents.typesetting.writing_systems.direction import is_right_to_left

    return is_right_to_left(text)
