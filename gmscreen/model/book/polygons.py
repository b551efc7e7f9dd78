"""The little geometry that maps need."""

from collections.abc import Iterable, Iterator, Sequence

from gmscreen.model.book_records import Area, Point


def _edges(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(points, (*points[1:], points[0]), strict=True)


def holds(points: Sequence[Point], point: Point) -> bool:
    """Return whether a point is inside a polygon: whether a ray from it crosses an odd number of edges."""
    x, y = point
    spanning = (edge for edge in _edges(points) if (edge[0][1] > y) != (edge[1][1] > y))
    return sum(x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in spanning) % 2 == 1


def size_of(points: Sequence[Point]) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in _edges(points))) / 2


def rectangle(first: Point, second: Point) -> tuple[Point, ...]:
    return first, (second[0], first[1]), second, (first[0], second[1])


def area_at(areas: Iterable[Area], point: Point) -> Area | None:
    """Return the smallest area that holds a point, so that a closet inside a hall can be reached."""
    return min(
        (one for one in areas if holds(one.points, point)), key=lambda one: size_of(one.points), default=None
    )
