"""The little geometry that maps need."""

from collections.abc import Iterable, Iterator, Sequence

from gmscreen.model.book_records import Area, Patch, Point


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


def bounds(points: Iterable[Point]) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of some points."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def areas_in(outer: Area, areas: Iterable[Area]) -> list[Area]:
    """Return the smaller areas that may overlap one, such as a closet that is drawn inside a hall."""
    (left, top, right, bottom), size = bounds(outer.points), size_of(outer.points)

    def may_overlap(area: Area) -> bool:
        own = bounds(area.points)
        return own[0] < right and left < own[2] and own[1] < bottom and top < own[3]

    return [area for area in areas if size_of(area.points) < size and may_overlap(area)]


def is_uncovered(patches: Iterable[Patch], point: Point) -> bool:
    return any(
        holds(patch.points, point) and not any(holds(hole, point) for hole in patch.holes)
        for patch in patches
    )
