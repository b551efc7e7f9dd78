"""The pixels of a map that a reader has seen. No other pixel leaves the gate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING

from gmscreen.model.book import polygons
from gmscreen.model.book_records import Patch, Polygon
from gmscreen.model.sent_reports import SentMap
from gmscreen.storage import pictures

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw

Box = tuple[int, int, int, int]
_KEPT_SIDE = 4_096  # a picture is kept decoded only if it is no larger than this
_decoded: dict[tuple[str, int], Image] = {}  # the last one, since each reveal needs it again
_masked: dict[tuple[tuple[int, int], int], tuple[tuple[Patch, ...], Image | None]] = {}  # likewise
_decoding = Lock()


def _decode(key: str, data: bytes, step: int) -> Image:
    """Return a picture on white, with each square of `step` pixels averaged into one."""
    with _decoding:
        if (picture := _decoded.get((key, step))) is None:
            picture = pictures.on_white(pictures.opened(data)).reduce(step)
            _decoded.clear()
            if max(picture.size) <= _KEPT_SIDE:
                _decoded[key, step] = picture
        return picture


def _filled(shape: Polygon, box: Box) -> Image:
    """Return a mask of a box, in which the pixels inside a shape are set."""
    from PIL import Image, ImageChops, ImageDraw

    left, top, right, bottom = box
    mask = Image.new("1", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in shape], fill=1)
    # Pillow fills a polygon's far edges too. Their pixels belong to the next room.
    inside = ImageChops.logical_and(mask, ImageChops.offset(mask, -1, -1))
    return inside.crop((0, 0, right - left, bottom - top))


def _seen_mask(patches: Sequence[Patch], box: Box, step: int) -> Image:
    """Return a mask of a box, `step` times smaller. A pixel is set only if all that it averages was seen."""
    from PIL import Image, ImageChops

    mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
    for patch in patches:
        own = polygons.bounds(patch.points)
        seen = _filled(patch.points, own)
        for hole in patch.holes:
            seen = ImageChops.subtract(seen, _filled(hole, own))
        mask.paste(255, (own[0] - box[0], own[1] - box[1]), seen)
    return mask.reduce(step).point(lambda share: 255 if share == 255 else 0) if step > 1 else mask


def _draw_stroke(draw: ImageDraw, stroke: Patch, step: int) -> None:
    """Draw a stroke on a mask. Either way it errs by a pixel towards fog, since Pillow's edges are rough."""
    radius, ink = (stroke.radius / step + 1.5, 0) if stroke.erases else (stroke.radius / step - 1.5, 255)
    points = [(x / step - 0.5, y / step - 0.5) for x, y in stroke.points]
    if radius > 0:
        draw.line(points, ink, int(2 * radius))
        for x, y in dict.fromkeys(points):
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), ink)


def _add_to_mask(mask: Image, patches: Sequence[Patch], step: int) -> None:
    from PIL import ImageDraw

    for are_strokes, run in groupby(patches, lambda patch: bool(patch.radius)):
        if are_strokes:
            draw = ImageDraw.Draw(mask)
            for stroke in run:
                _draw_stroke(draw, stroke, step)
        else:
            areas = list(run)
            left, top, right, bottom = polygons.bounds(point for patch in areas for point in patch.points)
            whole = (
                left // step * step,
                top // step * step,
                ceil(right / step) * step,
                ceil(bottom / step) * step,
            )
            mask.paste(255, (left // step, top // step), _seen_mask(areas, whole, step))


def _mask_of(patches: tuple[Patch, ...], size: tuple[int, int], step: int) -> Image:
    """Return the mask of all that was seen. If the last one drawn had the same strokes, it is added to."""
    from PIL import Image

    with _decoding:
        before, kept = _masked.pop((size, step), ((), None))
        _masked.clear()
    added = patches[len(before) :]
    if not (kept and patches[: len(before)] == before and all(patch.radius for patch in added)):
        kept, added = Image.new("L", size), patches
    _add_to_mask(kept, added, step)
    if max(size) <= _KEPT_SIDE:
        _masked[size, step] = patches, kept.copy()
    return kept


def _seen_part(picture: Image, seen: SentMap, step: int) -> Image:
    from PIL import Image

    snapshot = Image.new("RGBA", picture.size)
    mask = _mask_of(seen.seen or (), picture.size, step)
    if box := mask.getbbox():
        snapshot.paste(picture.crop(box), box[:2], mask.crop(box))
    return snapshot


def snapshot_maker(read: Callable[[str], bytes], seen: SentMap, longest: int) -> Callable[[], Image]:
    """Return a function, safe in any thread, that makes a reader's picture. What is unseen is transparent."""
    step = ceil(max(seen.size) / longest)
    kept = _decoded.get((seen.picture, step))
    data = b"" if kept else read(seen.picture)

    def make() -> Image:
        picture = kept or _decode(seen.picture, data, step)
        return picture if seen.seen is None else _seen_part(picture, seen, step)

    return make
