"""The pixels of a map that a reader has seen. No other pixel leaves the gate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING

from gmscreen.model.book import polygons
from gmscreen.model.book_records import Patch, Polygon
from gmscreen.model.sent_reports import SentMap
from gmscreen.storage import pictures

if TYPE_CHECKING:
    from PIL.Image import Image

Box = tuple[int, int, int, int]
_KEPT_SIDE = 4_096  # a picture is kept decoded only if it is no larger than this
_decoded: dict[tuple[str, int], Image] = {}  # the last one, since each reveal needs it again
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


def _seen_part(picture: Image, seen: SentMap, step: int) -> Image:
    from PIL import Image

    snapshot = Image.new("RGBA", picture.size)
    if seen.seen:
        left, top, right, bottom = polygons.bounds(point for patch in seen.seen for point in patch.points)
        small = left // step, top // step, ceil(right / step), ceil(bottom / step)
        whole = small[0] * step, small[1] * step, small[2] * step, small[3] * step
        snapshot.paste(picture.crop(small), small[:2], _seen_mask(seen.seen, whole, step))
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
