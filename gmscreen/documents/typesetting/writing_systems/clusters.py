"""Styled text as clusters: the smallest pieces that a line can be made of, each in a font that has it."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from gmscreen.documents.typesetting import fonts
from gmscreen.documents.typesetting.fonts import Look, Span
from gmscreen.documents.typesetting.writing_systems import direction
from gmscreen.documents.typesetting.writing_systems.font_search import FontSearch
from gmscreen.documents.typesetting.writing_systems.shaping import EM, Outline, Typeface

_JOINERS = "\u200c\u200d"
_UNSEEN = f"\u200b{_JOINERS}\u200e\u200f\u061c"
# Alegreya is small for its size, so other scripts are set smaller to match it.
_BESIDE_ALEGREYA = 0.92
# The name of a built-in font, another font, or None if there is none.
_Source = str | Typeface | None


class Cluster(NamedTuple):
    text: str
    width: float
    level: int
    look: Look
    outline: Outline | None = None  # without one, ReportLab draws the text in the look's font


class ShapedText(NamedTuple):
    """The text between two line ends, in reading order."""

    clusters: list[Cluster]
    right_to_left: bool


class Shaper:
    def __init__(self, lettering: fonts.Lettering) -> None:
        self._lettering = lettering
        self._search = FontSearch(lettering.chosen_font)

    def shaped_texts(self, spans: Sequence[Span]) -> list[ShapedText]:
        lines: list[list[tuple[str, Look]]] = [[]]
        for text, look in spans:
            for letter in fonts.tidied(text):
                if letter == "\n":
                    lines.append([])
                elif letter != " " or (lines[-1] and lines[-1][-1][0] != " "):
                    lines[-1].append((letter, look))
        return list(map(self._shaped_text, lines))

    def _shaped_text(self, letters: list[tuple[str, Look]]) -> ShapedText:
        text = "".join(letter for letter, _ in letters)
        right_to_left = direction.is_right_to_left(text)
        settings = zip(
            self._sources(letters),
            direction.levels_of(text, right_to_left),
            (look for _, look in letters),
            strict=True,
        )
        clusters: list[Cluster] = []
        for (source, level, look), own in groupby(zip(text, settings, strict=True), lambda pair: pair[1]):
            clusters += self._clusters("".join(letter for letter, _ in own), source, level, look)
        return ShapedText(clusters, right_to_left)

    def _sources(self, letters: list[tuple[str, Look]]) -> Iterator[_Source]:
        source: _Source = None
        for letter, look in letters:
            is_mark = unicodedata.category(letter).startswith("M")
            if isinstance(source, Typeface) and (letter in _JOINERS or (is_mark and source.has(letter))):
                pass  # it is shaped with the letter before it
            elif letter in _UNSEEN:
                source = look.font
            else:
                source = fonts.built_in_with(letter, look.font) or self._search.typeface_for(letter)
            yield source

    def _clusters(self, text: str, source: _Source, level: int, look: Look) -> Iterator[Cluster]:
        backwards = bool(level % 2)
        if isinstance(source, Typeface):
            if look.font.startswith("Alegreya"):
                look = look._replace(size=look.size * _BESIDE_ALEGREYA)
            for outline in source.outlines(text, backwards, bold="Bold" in look.font):
                yield Cluster(outline.text, outline.advance * look.size / EM, level, look, outline)
            return
        if source is None:
            self._lettering.missing[text] = None
            text, source = fonts.MISSING * len(text), fonts.FALLBACKS[0]
            fonts.load(source)
        look = look._replace(font=source)
        for letter in text:
            if letter in _UNSEEN:
                yield Cluster(letter, 0, level, look, Outline(letter, 0, "", (0, 0, 0, 0)))
            else:
                shown = direction.mirrored(letter) if backwards else letter
                yield Cluster(shown, stringWidth(shown, source, look.size), level, look)
