"""A piece's shape as seen from above: its flat region, its CadQuery wire, and its inset."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely

from ..geometry.area import Point
from ..geometry.regions import Region, rounded_rectangle
from .models.kernel import cadquery, prism

if TYPE_CHECKING:
    from cadquery import Shape, Wire

_SMALLEST_RADIUS = 0.02  # mm: a corner that is tighter is sharp
_BULGE = 0.3  # of a corner's radius: how far inside its square the middle of the arc lies
_CIRCLE_SIDES = 128


class Outline(ABC):
    """About the origin, in millimetres."""

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and the depth that it takes on a bed."""

    @property
    def breadth(self) -> float:
        """The lesser of those, by which marks are sized."""
        return min(self.extent)

    @abstractmethod
    def region(self) -> Region:
        """As a flat shape."""

    def within(self, border: float) -> Region:
        """The part of that which is this far from its edge."""
        return self.region().buffer(-border)

    @abstractmethod
    def inset(self, by: float) -> Outline:
        """The outline that runs this far inside it."""

    @abstractmethod
    def wire(self, z: float) -> Wire:
        """With true arcs, at a height."""

    @abstractmethod
    def corner(self, border: float) -> Point:
        """How far right and how far forwards something square may reach, within a border."""

    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        """A block between two heights, with chamfers at its foot and its top."""
        block = prism(self.wire(low), [], high - low)
        for faces, chamfer in (("<Z", foot), (">Z", top)):
            if chamfer:
                block = cadquery().Workplane(obj=block).faces(faces).chamfer(chamfer).val()
        return block


@dataclass(frozen=True)
class Rectangle(Outline):
    """With round corners, unless the radius is 0."""

    width: float
    depth: float
    radius: float = 0

    @property
    def extent(self) -> tuple[float, float]:
        return self.width, self.depth

    def region(self) -> Region:
        return rounded_rectangle(self.width, self.depth, self.radius)

    def inset(self, by: float) -> Outline:
        return Rectangle(self.width - 2 * by, self.depth - 2 * by, max(self.radius - by, 0))

    def wire(self, z: float) -> Wire:
        sharp = cadquery().Workplane(origin=(0, 0, z)).rect(self.width, self.depth).val()
        if self.radius < _SMALLEST_RADIUS:
            return sharp
        sheet = cadquery().Face.makeFromWires(sharp)
        return sheet.fillet2D(self.radius, sheet.Vertices()).outerWire()

    def corner(self, border: float) -> Point:
        bulge = _BULGE * max(self.radius - border, 0)
        return self.width / 2 - border - bulge, self.depth / 2 - border - bulge

    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        """A chamfer cannot run round a corner that is tighter than itself."""
        chamfer = max(foot, top)
        if chamfer and 0 < self.radius <= chamfer + 0.05:
            sharp = Rectangle(self.width, self.depth)
            return super().slab(low, high).intersect(sharp.slab(low, high, foot, top))
        return super().slab(low, high, foot, top)


@dataclass(frozen=True)
class Circle(Outline):
    """A disc."""

    diameter: float

    @property
    def extent(self) -> tuple[float, float]:
        return self.diameter, self.diameter

    def region(self) -> Region:
        return shapely.Point(0, 0).buffer(self.diameter / 2, quad_segs=_CIRCLE_SIDES // 4)

    def inset(self, by: float) -> Outline:
        return Circle(self.diameter - 2 * by)

    def wire(self, z: float) -> Wire:
        return cadquery().Workplane(origin=(0, 0, z)).circle(self.diameter / 2).val()

    def corner(self, border: float) -> Point:
        reach = (self.diameter / 2 - border) / math.sqrt(2)
        return reach, reach

    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        """One profile, turned about its axis."""
        radius = self.diameter / 2
        edge = [
            (radius - foot, low),
            (radius, low + foot),
            (radius, high - top),
            (radius - top, high),
        ]
        profile = list(dict.fromkeys([(0, low), *edge, (0, high)]))
        return (
            cadquery().Workplane("XZ").polyline(profile).close().revolve(360, (0, 0), (0, 1)).val()
        )
