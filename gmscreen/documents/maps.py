"""A map as a picture or a document, with only what its reader has seen."""

import io
from itertools import product
from math import ceil
from string import ascii_uppercase
from typing import TYPE_CHECKING

from gmrules import UserError
from gmscreen.documents.blocks import Block, Document, Heading, Marker, Para, Picture, Run
from gmscreen.paths import resource
from gmscreen.visibility.views import MapView

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

PAPER_SIDE = 2_800  # pixels, which is enough for a page
MAX_TILES = 8
FOG, PIN, _PARTY = "#e9e4da", "#7a2e12", "#16507a"
_SHAPE_OF_A_PAGE = 1.3
_OVERLAP = 0.03  # of a tile, to glue by


def _letters(number: int) -> str:
    """Return A for 1, and AA for 27. A pin's number would clash with the rooms' own."""
    return _letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number else ""


def label_font(size: float) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(str(resource("fonts", "Inter-Bold.ttf")), size)


def draw_marks(picture: "Image", view: MapView, keyed: bool) -> None:
    from PIL import ImageDraw

    scale, radius = picture.width / view.size[0], max(4, max(picture.size) // 80)
    draw, font = (
        ImageDraw.Draw(picture),
        label_font(radius * 1.4),
    )
    for number, (name, (x, y)) in enumerate(view.pins, 1):
        x, y = round(x * scale), round(y * scale)
        draw.circle((x, y), radius, PIN, "white", max(1, radius // 6))
        if keyed:
            draw.text((x, y), _letters(number), "white", font, "mm")
        else:
            is_left = x > picture.width * 0.75
            place = x + (-1.4 if is_left else 1.4) * radius, y
            draw.text(
                place,
                " ".join(name.split()),
                PIN,
                font,
                "rm" if is_left else "lm",
                stroke_width=max(1, radius // 5),
                stroke_fill="white",
            )
    if view.party:
        x, y = (round(one * scale) for one in view.party)
        draw.regular_polygon((x, y, radius * 1.4), 4, 45, _PARTY, "white", max(1, radius // 6))


def encoded(picture: "Image") -> bytes:
    picture.save(out := io.BytesIO(), "PNG", compress_level=3)
    return out.getvalue()


def _drawn(view: MapView, side: int, keyed: bool, fog: str = FOG) -> "Image":
    from PIL import Image

    seen = view.pixels(max(view.size))()
    picture = Image.new("RGB", seen.size, fog)
    picture.paste(seen, mask=seen if seen.mode == "RGBA" else None)
    if side and max(picture.size) != side:
        scale = side / max(picture.size)
        picture = picture.resize((ceil(picture.width * scale), ceil(picture.height * scale)), reducing_gap=3)
    draw_marks(picture, view, keyed)
    return picture


def _draw_stamp(picture: "Image", stamp: str) -> None:
    from PIL import ImageDraw

    font = label_font(max(8, picture.width // 70))
    ImageDraw.Draw(picture).text((4, 2), stamp, PIN, font, stroke_width=2, stroke_fill="white")


def as_png(view: MapView, most: int = 0, stamp: str = "") -> bytes:
    """Return a map with its pins named, at its own size or with sides of at `most` so many pixels."""
    picture = _drawn(view, min(most, max(view.size)), keyed=False)
    if stamp:
        _draw_stamp(picture, stamp)
    return encoded(picture)


def _key(view: MapView) -> list[Block]:
    names = [f"{_letters(number)}: {name}" for number, (name, _) in enumerate(view.pins, 1)]
    names += ["◆ The party"] if view.party else []
    return [Para(" · ".join(names), "small")] if names else []


def _for_paper(view: MapView, tiles: int, fog: str = FOG) -> "Image":
    return _drawn(view, min(max(*view.size, 1_400), PAPER_SIDE * tiles), keyed=True, fog=fog)


def map_blocks(view: MapView) -> list[Block]:
    """Return a map with its title and key, for a journal or a letter."""
    return [Heading(view.title, 2), Picture(encoded(_for_paper(view, 1))), *_key(view)]


def map_document(view: MapView, tiles: int = 1, save_ink: bool = False) -> Document:
    """Return a map on one page; or over several, with `tiles` of them along its longer side."""
    from PIL import Image

    if not 1 <= tiles <= MAX_TILES:
        raise UserError(f"A map is tiled over 1 to {MAX_TILES} pages along its longer side.")
    picture, title = _for_paper(view, tiles, "white" if save_ink else FOG), view.title
    is_wide = picture.width > picture.height
    if tiles == 1:
        blocks: list[Block] = [
            Para((Run(title, bold=True),)),
            Picture(encoded(picture), fills=True),
            *_key(view),
        ]
        return Document(title, tuple(blocks), "wide-map" if is_wide else "map")
    long = ceil(max(picture.size) / tiles)
    width, height = (
        (long, ceil(long / _SHAPE_OF_A_PAGE)) if is_wide else (ceil(long / _SHAPE_OF_A_PAGE), long)
    )
    blocks, lap = [], ceil(long * _OVERLAP)
    for row, column in product(range(ceil(picture.height / height)), range(ceil(picture.width / width))):
        tile = Image.new("RGB", (width + lap, height + lap), "white")
        # All are one size, so that they print at one scale.
        tile.paste(picture, (-column * width, -row * height))
        blocks += [
            Para(f"{title}: row {row + 1}, column {column + 1}", "small"),
            Picture(encoded(tile), fills=True),
            Marker("page"),
        ]
    return Document(
        title, (*blocks, *_key(view)) if _key(view) else tuple(blocks[:-1]), "wide-map" if is_wide else "map"
    )
