"""A new kind of element, in a file of its own."""

import math
from dataclasses import dataclass

import shapely

from tentiles import Element


@dataclass(frozen=True)
class Star(Element):
    """A star with some number of points."""

    points: int = 5

    def ink(self, pen):
        angles = [math.pi * step / self.points for step in range(2 * self.points)]
        radii = [1, 0.5] * self.points
        return shapely.Polygon(
            (radius * math.sin(angle), radius * math.cos(angle))
            for radius, angle in zip(radii, angles, strict=True)
        )
