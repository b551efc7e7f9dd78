"""The emblems that stand for characters' faces: their outlines, and each character's colour."""

import colorsys
import io
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.paths import resource

if TYPE_CHECKING:
    from zipfile import ZipFile

BOX = 512  # the side of the square that outlines are drawn in, from its top left
PLAIN = "person"
_GOLDEN_ANGLE = 137  # neighbours in a group get hues that are far apart
Step = tuple[float, ...]  # a point, or a curve's three


class Emblem(NamedTuple):
    name: str
    hue: int

    @classmethod
    def of(cls, name: str, who: int) -> "Emblem":
        return cls(name, (who * _GOLDEN_ANGLE + 70) % 360)

    @property
    def colour(self) -> tuple[float, float, float]:
        """The ground's red, green and blue. It is dark enough for a white emblem, in greyscale too."""
        return colorsys.hls_to_rgb(self.hue / 360, 0.30 if 40 < self.hue < 200 else 0.40, 0.5)


@cache
def _archive() -> "ZipFile":
    from zipfile import ZipFile

    return ZipFile(io.BytesIO(resource("emblems", "emblems.zip").read_bytes()))


@cache
def names() -> list[str]:
    return [member.removesuffix(".path") for member in _archive().namelist()]


@lru_cache(maxsize=400)
def shapes(name: str) -> list[list[Step]]:
    """Return an emblem's closed shapes, each starting with its first point. An unknown name is a person."""
    text = _archive().read(f"{name if name in names() else PLAIN}.path").decode()
    return [
        [tuple(map(float, line.split())) for line in shape.split("\n") if line]
        for shape in text.split("\n\n")
    ]
