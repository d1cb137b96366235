"""The zone of a text that runs in a circle inside the edge."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
import shapely

from ...geometry.area import Point
from ...geometry.mesh import Array
from ...geometry.regions import Region, middle_of
from .fit import Fit
from .ink import Ink
from .zones import Canvas, Room, Zone

_BAND = 0.3  # of the circle's radius
_TRUE_AT = 0.8  # of the band, from outside: letters keep their width there, and widen outwards
_CAPITALS = 0.082  # of a piece's breadth
_STEP = 0.02  # radians: the longest straight piece of a bent outline


@dataclass(frozen=True)
class Arc(Zone):
    """Part of a band round the largest circle on the face. The other elements stay within it.

    Its room is the band laid straight, and a mark is bent when it is placed.
    """

    degrees: float
    is_below: bool = False

    fit: ClassVar[Fit] = Fit(
        _CAPITALS, "capitals", part="rim", fills=1, follows_mark_size=False, shrinks_to=0.5
    )
    naming = "{} on the rim"
    is_outermost = True

    def room_in(self, free: Room, canvas: Canvas) -> Room:
        _, radius = _circle_in(canvas.area)
        length = math.radians(self.degrees) * radius * (1 - _TRUE_AT * _BAND)
        band = _BAND * radius
        return Room(shapely.box(-length / 2, -band / 2, length / 2, band / 2), (0, 0))

    def leaves(self, free: Room, canvas: Canvas) -> Room:
        centre, radius = _circle_in(canvas.area)
        return Room(shapely.Point(centre).buffer((1 - _BAND) * radius - canvas.nozzle), centre)

    def placed(
        self, ink: Ink, middle: Point, free: Room, canvas: Canvas, thicken: float
    ) -> tuple[Ink, Point]:
        centre, radius = _circle_in(canvas.area)
        upwards = -1 if self.is_below else 1

        def bent(points: Array) -> Array:
            angle = points[:, 0] / (radius * (1 - _TRUE_AT * _BAND))
            reach = radius * (1 - _BAND / 2) + upwards * points[:, 1]
            return np.column_stack([reach * np.sin(angle), upwards * reach * np.cos(angle)])

        in_steps = ink.changed(lambda region: region.segmentize(_STEP * radius))
        return in_steps.changed(lambda region: shapely.transform(region, bent)), centre


@lru_cache(maxsize=64)
def _circle_in(area: Region) -> tuple[Point, float]:
    """The centre and the radius of the largest circle. Of several, it is the one in the middle."""
    if area.is_empty:
        return (0, 0), 0
    spoke = shapely.maximum_inscribed_circle(area, 0.01)
    middle = middle_of(area)
    radius = area.boundary.distance(shapely.Point(middle))
    if radius > 0.98 * spoke.length:
        return middle, radius
    return spoke.coords[0], spoke.length
