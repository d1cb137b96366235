"""A printer's bed, its outline as a polygon, and the one answer to whether something fits.

shapely is imported on first use, so that help and a rectangular bed do without it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import Any

from .area import Area, Point

SLACK = 1e-3  # mm: places are rounded to this, so a piece may be over an edge by as much
Polygon = Sequence[Point]
Edge = tuple[Point, Point]
_BAND = 8.0  # mm: the depth of the rectangles that follow a slanted edge
_MOST_BANDS = 64
_SIDES_OF_AN_ELLIPSE = 72


class Misfit(Enum):
    """Why something cannot be printed where it stands. The values are for messages."""

    OFF_BED = "reaches off the bed"
    TOO_TALL = "is taller than the printer reaches"
    EXCLUDED = "stands in an excluded area"
    ON_PURGE_LINE = "stands on the printer's purge line"


@dataclass(frozen=True)
class Bed:
    """Where a printer can print."""

    area: Area  # the smallest rectangle around it
    height: float
    excluded: tuple[Area, ...] = ()
    purge_lines: tuple[Area, ...] = ()  # where the start G-code lays plastic
    shape: tuple[Point, ...] = ()  # the outline of a bed that is no rectangle

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of its true shape."""
        return self.shape or self.area.corners

    @property
    def size(self) -> tuple[float, float]:
        """The width and the depth."""
        return self.area.width, self.area.depth

    def moved(self, x: float, y: float) -> "Bed":
        """The same bed, with another origin."""
        return Bed(
            area=self.area.moved(x, y),
            height=self.height,
            excluded=tuple(area.moved(x, y) for area in self.excluded),
            purge_lines=tuple(area.moved(x, y) for area in self.purge_lines),
            shape=tuple((old_x + x, old_y + y) for old_x, old_y in self.shape),
        )

    def describe(self) -> str:
        """The size in millimetres, for a message."""
        return f"{self.area.width:g} x {self.area.depth:g}"

    def misfit(
        self,
        footprint: Area,
        height: float = 0,
        *,
        margin: float = 0,
        keep_off: float = 0,
    ) -> Misfit | None:
        """The first reason, in the order of `Misfit`, why a thing does not fit; None if it fits.

        It must stay `margin` from the edge, and `keep_off` from excluded areas and purge lines.
        """
        if not self.area.grown(SLACK - margin).holds(footprint):
            return Misfit.OFF_BED
        if self.shape and not holds(self.shape, footprint, margin - SLACK):
            return Misfit.OFF_BED
        if height > self.height:
            return Misfit.TOO_TALL
        reach = footprint.grown(keep_off)
        if any(reach.overlaps(area) for area in self.excluded):
            return Misfit.EXCLUDED
        if any(reach.overlaps(area) for area in self.purge_lines):
            return Misfit.ON_PURGE_LINE
        return None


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
