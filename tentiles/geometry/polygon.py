"""Polygons on a print bed: the outline of a bed, or of a part that is barred.

shapely is imported on first use, so that help and a rectangular bed do without it.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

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
    import shapely

    inside, edge = _prepared(tuple(polygon))
    if margin <= 0:
        return inside.covers(shapely.box(*area.grown(margin)))
    if not shapely.contains_xy(inside, *area.centre):
        return False
    return edge.distance(shapely.box(*area)) >= margin


@lru_cache(maxsize=16)
def _prepared(polygon: tuple[Point, ...]) -> tuple[Any, Any]:
    """Its inside and its edge. Packing asks about one bed thousands of times."""
    import shapely

    inside = shapely.Polygon(polygon)
    shapely.prepare(inside)
    return inside, inside.exterior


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


def _edges_across(polygon: Polygon, y: float) -> list[Edge]:
    edges = pairwise([*polygon, *polygon[:1]])
    return [(start, end) for start, end in edges if (start[1] > y) != (end[1] > y)]


def _x_at(edge: Edge, y: float) -> float:
    (x0, y0), (x1, y1) = edge
    return x0 + (x1 - x0) * (y - y0) / (y1 - y0)
