"""Polygons on a print bed, in plain Python: the outline of a bed, or of a part that is barred."""

import math
from collections.abc import Sequence
from itertools import pairwise

from .area import Area, Point

Polygon = Sequence[Point]
Edge = tuple[Point, Point]
_BAND = 8.0  # mm: the depth of the rectangles that follow a slanted edge
_MOST_BANDS = 64
_SIDES_OF_AN_ELLIPSE = 72


def ellipse(around: Area) -> tuple[Point, ...]:
    """A polygon just inside the ellipse that fills an area."""
    x, y = around.centre
    angles = [math.tau * side / _SIDES_OF_AN_ELLIPSE for side in range(_SIDES_OF_AN_ELLIPSE)]
    return tuple(
        (x + around.width / 2 * math.cos(angle), y + around.depth / 2 * math.sin(angle))
        for angle in angles
    )


def is_rectangle(polygon: Polygon) -> bool:
    """Whether it is just the smallest rectangle around it."""
    return set(polygon) == set(Area.around(polygon).corners)


def contains(polygon: Polygon, point: Point) -> bool:
    """Whether a point is inside."""
    x, y = point
    to_the_left = [edge for edge in _edges_across(polygon, y) if _x_at(edge, y) < x]
    return len(to_the_left) % 2 == 1


def holds(polygon: Polygon, area: Area, margin: float = 0) -> bool:
    """Whether an area is inside, with `margin` to spare. Below zero, it may be over by as much."""
    if not contains(polygon, area.centre):
        return False
    if margin < 0:
        area = area.grown(margin)
    near = area.grown(max(margin, 0))
    edges = [edge for edge in _edges(polygon) if _enters(edge, near)]
    return not any(_enters(edge, area) or _gap(edge, area) < margin for edge in edges)


def covering(polygon: Polygon) -> list[Area]:
    """Rectangles that cover it: exactly where its edges run along X or Y, else with some over."""
    areas = []
    for front, back in pairwise(sorted({y for _, y in polygon})):
        middle = (front + back) / 2
        edges = sorted(_edges_across(polygon, middle), key=lambda edge: _x_at(edge, middle))
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            areas += _between(left, right, front, back)
    return [area for area in areas if area.width > 0]


def _between(left: Edge, right: Edge, front: float, back: float) -> list[Area]:
    bands = 1
    if any(start[0] != end[0] for start, end in (left, right)):
        bands = min(math.ceil((back - front) / _BAND), _MOST_BANDS)
    ys = [front + (back - front) * band / bands for band in range(bands + 1)]
    areas = []
    for y0, y1 in pairwise(ys):
        x0 = min(_x_at(left, y0), _x_at(left, y1))
        x1 = max(_x_at(right, y0), _x_at(right, y1))
        areas.append(Area(x0, y0, x1, y1))
    return areas


def _edges(polygon: Polygon) -> list[Edge]:
    return list(pairwise([*polygon, *polygon[:1]]))


def _edges_across(polygon: Polygon, y: float) -> list[Edge]:
    return [(start, end) for start, end in _edges(polygon) if (start[1] > y) != (end[1] > y)]


def _x_at(edge: Edge, y: float) -> float:
    (x0, y0), (x1, y1) = edge
    return x0 + (x1 - x0) * (y - y0) / (y1 - y0)


def _enters(edge: Edge, area: Area) -> bool:
    """Whether some of the edge is strictly inside the area."""
    (x0, y0), (x1, y1) = edge
    is_beside = max(x0, x1) <= area.x0 or min(x0, x1) >= area.x1
    is_before_or_behind = max(y0, y1) <= area.y0 or min(y0, y1) >= area.y1
    if is_beside or is_before_or_behind:
        return False
    sides = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in area.corners]
    return min(sides) < 0 < max(sides)


def _gap(edge: Edge, area: Area) -> float:
    """The distance between an area and an edge that does not enter it."""
    from_corners = [_distance(corner, edge) for corner in area.corners]
    from_ends = [min(_distance(end, side) for side in _edges(area.corners)) for end in edge]
    return min(from_corners + from_ends)


def _distance(point: Point, edge: Edge) -> float:
    (x0, y0), (x1, y1) = edge
    length = math.dist(*edge)
    if not length:
        return math.dist(point, edge[0])
    along = ((point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)) / length**2
    along = min(max(along, 0), 1)
    return math.dist(point, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
