"""Letters to outlines, by HarfBuzz. It reads any TrueType or OpenType font, which ReportLab doesn't."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz

EM = 1_000
_BOLDER = 0.022
_MOST_FACES = 64
Point = tuple[float, float]


class Outline(NamedTuple):
    """Letters that are drawn as one, such as a consonant and its marks. Lengths are in `EM`ths."""

    text: str
    advance: int
    path: str  # as PDF operators
    box: tuple[int, int, int, int]  # left, bottom, right, top


class _PathPen:
    """A pen that gathers the glyphs that HarfBuzz draws into one PDF path."""

    def __init__(self) -> None:
        self.origin: Point = (0, 0)
        self.steps: list[str] = []
        self._points: list[tuple[int, int]] = []
        self._last: Point = (0, 0)

    def _step(self, operator: str, *points: Point) -> None:
        placed = [(round(x + self.origin[0]), round(y + self.origin[1])) for x, y in points]
        self.steps.append(" ".join((*(f"{x} {y}" for x, y in placed), operator)))
        self._points += placed
        self._last = points[-1]

    def moveTo(self, point: Point) -> None:
        self._step("m", point)

    def lineTo(self, point: Point) -> None:
        self._step("l", point)

    def curveTo(self, *points: Point) -> None:
        self._step("c", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:
        """Add a quadratic curve as a cubic one, since PDF has only cubic curves."""
        handles = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end))
        self._step("c", *handles, end)

    def closePath(self) -> None:
        self.steps.append("h")

    def box(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*self._points or [(0, 0)], strict=True)
        return min(xs), min(ys), max(xs), max(ys)


class Typeface:
    """One face of a font file."""

    def __init__(self, face: Any) -> None:
        self._face = face
        self._regular, self._bold = uharfbuzz.Font(face), uharfbuzz.Font(face)
        self._regular.scale = self._bold.scale = (EM, EM)
        self._bold.synthetic_bold = (_BOLDER, _BOLDER / 2, False)

    def has(self, letter: str) -> bool:
        """Return whether the face has an outline for a letter. A colour emoji has none, so can't print."""
        if not (glyph := self._regular.get_nominal_glyph(ord(letter))):
            return False
        pen = _PathPen()
        self._regular.draw_glyph_with_pen(glyph, pen)
        return bool(pen.steps) or letter.isspace()

    @property
    def may_be_embedded(self) -> bool:
        """Whether the licence bits of the font's OS/2 table allow it to be embedded."""
        permissions = int.from_bytes(self._face.reference_table("OS/2").data[8:10])
        return permissions & 0xF != 0x2 and not permissions & 0x200

    def outlines(self, text: str, right_to_left: bool, bold: bool) -> Iterator[Outline]:
        """Shape text, and yield the outline of each cluster in reading order."""
        font = self._bold if bold else self._regular
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        glyphs = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        clusters = {start: list(own) for start, own in groupby(glyphs, lambda glyph: glyph[0].cluster)}
        starts = sorted(clusters)
        for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
            placed = tuple(
                (one.codepoint, at.x_offset, at.y_offset, at.x_advance) for one, at in clusters[start]
            )
            yield _outline(font, text[start:end], placed)


@lru_cache(maxsize=20_000)
def _outline(font: Any, text: str, glyphs: tuple[tuple[int, int, int, int], ...]) -> Outline:
    pen, advance = _PathPen(), 0
    for glyph, across, up, width in glyphs:
        pen.origin = (advance + across, up)
        font.draw_glyph_with_pen(glyph, pen)
        advance += width
    return Outline(text, advance, "\n".join(pen.steps), pen.box())


@cache
def typefaces_in(path: Path) -> tuple[Typeface, ...]:
    """Return the faces in a font file: several for a collection, and none if the file isn't a font."""
    try:
        blob = uharfbuzz.Blob.from_file_path(str(path)) if path.is_file() else None
    except (OSError, UnicodeError, uharfbuzz.HarfBuzzError):
        return ()
    if blob is None:
        return ()
    faces = (uharfbuzz.Face(blob, index) for index in range(min(uharfbuzz.Face(blob).count, _MOST_FACES)))
    return tuple(Typeface(face) for face in faces if face.glyph_count)
