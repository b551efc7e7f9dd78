"""The log's small pictures: rows of faces, charts of health, and maps with their new parts marked."""

import io
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from gmrules.text import joined, shortened
from gmscreen import emblems
from gmscreen.documents import maps
from gmscreen.documents.blocks import Picture
from gmscreen.documents.handout import handout_document
from gmscreen.emblems import Emblem
from gmscreen.storage import pictures
from gmscreen.visibility.views import Face, MapView, Paper

_WIDTH = 1_400  # pixels across the page's text
_FACE, _GAP, _ROW = 96, 14, 84
_MOST_FACES, _MOST_ROUNDS = 12, 14
_MAP_SIDE, _PROP_SIZE = 1_300, (1_150, 950)
_BELOW_THE_WORDS = 50  # points of a prop that are shown
_INK, _FAINT, _LINE = "#2b2622", "#d8d2c8", maps.PIN
Point = tuple[float, float]


class Series(NamedTuple):
    """One character's health at the start of a fight and after each round."""

    face: Face
    levels: Sequence[int]
    most: int
    falls: dict[int, str]  # a mark, by the round in which they fell


def _outline(shape: Sequence[emblems.Step], scale: float) -> list[Point]:
    """Return a shape's corners, with each curve as a few straight lines."""
    points: list[Point] = []
    for step in shape:
        if not step[2:]:
            points.append((step[0] * scale, step[1] * scale))
            continue
        xs, ys = ((points[-1][axis], *(value * scale for value in step[axis::2])) for axis in (0, 1))
        for t in (0.25, 0.5, 0.75, 1):
            weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
            x, y = (
                sum(weight * value for weight, value in zip(weights, own, strict=True)) for own in (xs, ys)
            )
            points.append((x, y))
    return points


@lru_cache(maxsize=200)
def _emblem_mask(name: str, side: int) -> Image.Image:
    """Return an emblem's shape, filled by winding as in SVG. It is drawn large, for smooth edges."""
    winding = Image.new("L", (3 * side, 3 * side), 128)
    for points in (_outline(shape, 3 * side / emblems.BOX) for shape in emblems.shapes(name)):
        if len(points) > 2:
            ImageDraw.Draw(own := Image.new("L", winding.size)).polygon(points, 1)
            turning = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise((*points, points[0])))
            winding = (ImageChops.add if turning > 0 else ImageChops.subtract)(winding, own)
    return winding.point(lambda value: 255 * (value != 128)).reduce(3)


@lru_cache(maxsize=200)
def _tile(portrait: bytes, emblem: Emblem | None, side: int) -> Image.Image:
    if portrait:
        return ImageOps.fit(pictures.on_white(pictures.opened(portrait)), (side, side), centering=(0.5, 0.2))
    colour = tuple(round(255 * part) for part in emblem.colour) if emblem else (110, 104, 98)
    tile = Image.new("RGB", (side, side), colour)
    if emblem:
        tile.paste("white", (side // 10, side // 10), _emblem_mask(emblem.name, side * 4 // 5))
    else:
        ImageDraw.Draw(tile).text((side / 2, side / 2), "?", "white", maps.label_font(side * 2 // 3), "mm")
    return tile


def _paste_face(picture: Image.Image, face: Face, at: tuple[int, int], side: int) -> None:
    ImageDraw.Draw(corners := Image.new("L", (side, side))).rounded_rectangle(
        (0, 0, side, side), side // 6, 255
    )
    picture.paste(_tile(face.portrait, face.emblem, side), at, corners)


def _ornament(picture: Image.Image, caption: str = "") -> Picture:
    return Picture(maps.encoded(picture), caption, share=min(1, picture.width / _WIDTH))


@lru_cache(maxsize=1_000)
def _lettering(words: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    """Return a mask of some words, and its offset from their anchor. Charts use the same few again."""
    font = maps.label_font(size)
    left, top, right, bottom = map(int, font.getbbox(words, anchor=anchor))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), words, 255, font, anchor)
    return mask, left, top


def _write(picture: Image.Image, at: Point, words: str, size: int, anchor: str, colour: str = _INK) -> None:
    mask, left, top = _lettering(words, size, anchor)
    picture.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)


@lru_cache(maxsize=64)
def faces(first: tuple[Face, ...], second: tuple[Face, ...] = (), caption: str = "") -> Picture:
    """Return a row of faces; or with a `second` side, the two rows face to face."""
    second = second[: _MOST_FACES // 2]
    row = [*first[: _MOST_FACES - len(second)], *([None, *second] if second and first else second)]
    picture = Image.new("RGB", (len(row) * (_FACE + _GAP) - _GAP, _FACE), "white")
    for place, face in enumerate(row):
        left = place * (_FACE + _GAP)
        if face:
            _paste_face(picture, face, (left, 0), _FACE)
        else:
            _write(picture, (left + _FACE / 2, _FACE / 2), "v", 48, "mm", _LINE)
    return _ornament(picture, caption)


def health_chart(rows: Sequence[Series], caption: str) -> Picture:
    """Return a line for each character's health by round. Each has its own row, so it reads in grey too."""
    picture = Image.new("RGB", (_WIDTH * 4 // 5, _ROW * len(rows) + 40), "white")
    draw, count = ImageDraw.Draw(picture), len(rows[0].levels)
    xs = [370 + place * (picture.width - 430) / (count - 1) for place in range(count)]
    labelled = range(0, count, 1 + count // _MOST_ROUNDS)
    for place in labelled:
        words = str(place) if place else "Start"
        _write(picture, (xs[place], picture.height - 4), words, 22, "mb")
    for number, row in enumerate(rows):
        floor = _ROW * (number + 1) - 8
        _paste_face(picture, row.face, (0, floor - 64), 64)
        # The font has Latin, Greek and Cyrillic. For other scripts the face serves.
        if max(row.face.name) < "\u0530":
            _write(picture, (78, floor - 32), shortened(row.face.name, 18), 26, "lm")
        points = [
            (x, floor - 44 * level / max(1, row.most, *row.levels))
            for x, level in zip(xs, row.levels, strict=True)
        ]
        draw.polygon([(xs[0], floor), *points, (xs[-1], floor)], "#f1e6dc")
        draw.line((xs[0], floor, xs[-1], floor), _FAINT, 2)
        draw.line(points, _LINE, 4, "curve")
        for place, (x, y) in enumerate(points):
            draw.circle((x, y), 6, _LINE)
            is_news = not place or row.levels[place] != row.levels[place - 1] or place in row.falls
            if is_news and (place in labelled or place in row.falls):
                words = joined(" ", str(row.levels[place]), row.falls.get(place, ""))
                _write(picture, (x, y - 9), words, 22, "mb")
    return _ornament(picture, caption)


def explored(now: MapView, before: MapView) -> Picture:
    """Return the known part of a map, with what was known `before` faded so that the new part stands out."""
    seen, old = (view.pixels(2 * _MAP_SIDE)().convert("RGBA") for view in (now, before))
    picture = Image.new("RGB", seen.size, maps.FOG)
    picture.paste(seen, mask=seen)
    picture.paste(maps.FOG, mask=old.getchannel("A").point(lambda alpha: alpha * 11 // 20))
    maps.draw_marks(picture, now, keyed=False)
    (left, top, right, bottom), margin = seen.getbbox() or (0, 0, *seen.size), max(seen.size) // 14
    box = (
        max(0, left - margin),
        max(0, top - margin),
        min(seen.width, right + margin),
        min(seen.height, bottom + margin),
    )
    picture = ImageOps.contain(picture.crop(box), (_MAP_SIDE, _MAP_SIDE * 3 // 5))
    notes = "What was known before is faded." * (not before.is_blank), "◆ is the party." * bool(now.party)
    return _ornament(picture, joined(" ", f"{now.title}.", *notes))


def prop(paper: Paper) -> Picture:
    """Return a picture of the written part of a handout's first page, in its own style."""
    import pypdfium2

    from gmscreen.documents.typesetting.pdf import write_pdf

    write_pdf(handout_document(paper), pdf := io.BytesIO(), "a4")
    with closing(pypdfium2.PdfDocument(pdf.getvalue())) as document:
        text = document[0].get_textpage()
        lowest = min((text.get_rect(place)[1] for place in range(text.count_rects())), default=0)
        blank = 0 if paper.pictures else max(0, lowest - _BELOW_THE_WORDS)
        page = document[0].render(scale=2.4, crop=(0, blank, 0, 0)).to_pil().convert("RGB")
    inked = ImageChops.difference(page, Image.new("RGB", page.size, "white")).getbbox()
    return _ornament(ImageOps.expand(ImageOps.contain(page.crop(inked), _PROP_SIZE), 8, "white"))
