"""Sharing a page's width among a table's columns, so that no word is chopped."""

from collections.abc import Sequence
from typing import NamedTuple

_SMALLEST_TYPE = 0.8
# A word that wants more of the page than this, such as a web address, has to break.
_WIDEST_WORD = 0.6


class Column(NamedTuple):
    widest_word: float
    widest_line: float


class Part(NamedTuple):
    """The indexes and widths of the columns that are set together as one table."""

    places: list[int]
    widths: list[float]


def _shared(least: list[float], wanted: list[float], room: float) -> list[float]:
    """Return column widths that fill `room`: short columns get all they need; long ones share the rest."""
    if sum(wanted) <= room:
        return [width * room / sum(wanted) for width in wanted]

    def up_to(share: float) -> list[float]:
        return [max(low, min(share, high)) for low, high in zip(least, wanted, strict=True)]

    fits, too_much = 0.0, room
    while too_much - fits > 0.01:
        middle = (fits + too_much) / 2
        fits, too_much = (middle, too_much) if sum(up_to(middle)) <= room else (fits, middle)
    return up_to(fits)


def _in_parts(least: list[float], room: float) -> list[list[int]]:
    """Split columns into groups that fit `room`, repeating the first column in each where it fits."""
    parts = [[0]]
    for place, width in enumerate(least[1:], 1):
        if sum(least[own] for own in parts[-1]) + width > room:
            parts.append([0] if least[0] + width <= room else [])
        parts[-1].append(place)
    return parts


def fitted(columns: Sequence[Column], room: float, padding: float) -> tuple[float, list[Part]]:
    """Return the type scale and the parts that fit a table in `room`, shrinking a little before splitting."""
    words = [min(column.widest_word, room * _WIDEST_WORD) for column in columns]
    scale = min(1, (room - 0.01 - padding * len(columns)) / (sum(words) or 1))
    if scale < _SMALLEST_TYPE:
        scale = 1
    least = [word * scale + padding for word in words]
    wanted = [min(room, column.widest_line * scale + padding) for column in columns]
    return scale, [
        Part(places, _shared([least[one] for one in places], [wanted[one] for one in places], room))
        for places in _in_parts(least, room)
    ]
