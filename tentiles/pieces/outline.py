"""A piece's shape as seen from above: its flat region, its CadQuery wire, and its inset."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import shapely

from ..geometry.area import Point
from ..geometry.regions import Region, extent, middle_of, rounded_rectangle, turned_over
from .models.kernel import cq, extruded, prism, sewn, shape_of, wire_of

if TYPE_CHECKING:
    from cadquery import Shape, Wire

_SMALLEST_RADIUS = 0.02  # mm: a corner that is tighter is sharp
_BULGE = 0.3  # of a corner's radius: how far inside its square the middle of the arc lies
_CIRCLE_SIDES = 128
_FAR = 1000.0  # mm: beyond any piece


class Outline(ABC):
    """An exact outline in millimetres, with the middle of its bounds at the origin."""

    nests = False  # whether rows of it interlock, each shifted by half a piece

    @abstractmethod
    def region(self) -> Region:
        """The outline as a flat shape."""

    @abstractmethod
    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        """A block between two heights, with chamfers at its foot and its top."""

    @abstractmethod
    def frame(self, inset: float, width: float | None, low: float, high: float) -> list[Shape]:
        """A band that runs `inset` inside it, between two heights. With no width it is filled."""

    @property
    def extent(self) -> tuple[float, float]:
        """The width and the depth that it takes on a bed."""
        return extent(self.region())

    @cached_property
    def breadth(self) -> float:
        """The diameter of the largest circle inside it, by which marks are sized."""
        return round(2 * shapely.maximum_inscribed_circle(self.region(), 0.001).length, 2)

    def within(self, border: float) -> Region:
        """The part of its region that is this far from the edge."""
        return self.region().buffer(-border)

    def corner(self, border: float) -> Point:
        """How far right and how far forwards something square may reach, within a border."""
        inside = self.within(border)
        x, y = middle_of(inside)
        diagonal = inside & shapely.LineString([(x, y), (x + _FAR, y - _FAR)])
        nearest = min(shapely.get_parts(diagonal), key=shapely.Point(x, y).distance)
        _, front, right, _ = nearest.bounds
        return right, -front

    def turned_over(self) -> Outline:
        """The outline as it is seen from behind."""
        return self


class _Exact(Outline):
    """An outline of lines and true arcs, which is its own mirror image."""

    @abstractmethod
    def wire(self, z: float) -> Wire:
        """The outline as a CadQuery wire at a height."""

    @abstractmethod
    def inset(self, by: float) -> _Exact:
        """The outline that runs this far inside it."""

    def frame(self, inset: float, width: float | None, low: float, high: float) -> list[Shape]:
        outer = self.inset(inset)
        if width is None:
            return [outer.slab(high, low)]  # downwards, which gives a stored counter its triangles
        return [prism(outer.wire(low), [outer.inset(width).wire(low)], high - low)]


@dataclass(frozen=True, kw_only=True)
class _Cornered(_Exact):
    radius: float = 0  # of its corners

    @abstractmethod
    def _sharp_wire(self, z: float) -> Wire: ...

    def wire(self, z: float) -> Wire:
        if self.radius < _SMALLEST_RADIUS:
            return self._sharp_wire(z)
        sheet = cq.Face.makeFromWires(self._sharp_wire(z))
        return sheet.fillet2D(self.radius, sheet.Vertices()).outerWire()

    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        block = prism(self.wire(low), [], high - low)
        if 0 < self.radius <= max(foot, top) + 0.05 and (foot or top):
            # A chamfer cannot run round a corner that is tighter than itself.
            return block.intersect(replace(self, radius=0).slab(low, high, foot, top))
        for faces, chamfer in (("<Z", foot), (">Z", top)):
            if chamfer:
                block = shape_of(cq.Workplane(obj=block).faces(faces).chamfer(chamfer))
        return block


@dataclass(frozen=True)
class RoundedRectangle(_Cornered):
    """A square or an oblong."""

    width: float
    depth: float

    @property
    def extent(self) -> tuple[float, float]:
        return self.width, self.depth

    @cached_property
    def breadth(self) -> float:
        return min(self.extent)

    def region(self) -> Region:
        return rounded_rectangle(self.width, self.depth, self.radius)

    def inset(self, by: float) -> _Exact:
        return RoundedRectangle(
            self.width - 2 * by, self.depth - 2 * by, radius=max(self.radius - by, 0)
        )

    def corner(self, border: float) -> Point:
        bulge = _BULGE * max(self.radius - border, 0)
        return self.width / 2 - border - bulge, self.depth / 2 - border - bulge

    def _sharp_wire(self, z: float) -> Wire:
        return wire_of(cq.Workplane(origin=(0, 0, z)).rect(self.width, self.depth))


@dataclass(frozen=True)
class Regular(_Cornered):
    """A regular polygon with a corner at the back."""

    sides: int
    apothem: float  # from its centre to a side
    y: float = 0  # of its centre

    @classmethod
    def centred(cls, sides: int, apothem: float, radius: float) -> Regular:
        """The polygon with the middle of its bounds at the origin."""
        _, front, _, back = cls(sides, apothem, radius=radius).region().bounds
        return cls(sides, apothem, round(-(front + back) / 2, 3), radius=radius)

    @property
    def nests(self) -> bool:  # type: ignore[override]
        return self.sides == 6

    @cached_property
    def breadth(self) -> float:
        return 2 * self.apothem

    def region(self) -> Region:
        return shapely.Polygon(self._corners(self.apothem - self.radius)).buffer(self.radius)

    def inset(self, by: float) -> _Exact:
        return replace(self, apothem=self.apothem - by, radius=max(self.radius - by, 0))

    def _sharp_wire(self, z: float) -> Wire:
        corners = [(x, y, z) for x, y in self._corners(self.apothem)]
        return cq.Wire.makePolygon(corners, close=True)

    def _corners(self, apothem: float) -> list[Point]:
        reach = apothem / math.cos(math.pi / self.sides)
        angles = [math.tau * corner / self.sides for corner in range(self.sides)]
        return [(-reach * math.sin(angle), self.y + reach * math.cos(angle)) for angle in angles]


@dataclass(frozen=True)
class Disc(_Exact):
    """A circle."""

    diameter: float
    nests = True

    @property
    def extent(self) -> tuple[float, float]:
        return self.diameter, self.diameter

    @cached_property
    def breadth(self) -> float:
        return self.diameter

    def region(self) -> Region:
        return shapely.Point(0, 0).buffer(self.diameter / 2, quad_segs=_CIRCLE_SIDES // 4)

    def inset(self, by: float) -> _Exact:
        return Disc(self.diameter - 2 * by)

    def wire(self, z: float) -> Wire:
        return wire_of(cq.Workplane(origin=(0, 0, z)).circle(self.diameter / 2))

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
        return shape_of(cq.Workplane("XZ").polyline(profile).close().revolve(360, (0, 0), (0, 1)))


@dataclass(frozen=True)
class Freeform(Outline):
    """Any one polygon without holes, such as a drawing's."""

    polygon: Region

    def region(self) -> Region:
        return self.polygon

    def turned_over(self) -> Outline:
        return Freeform(turned_over(self.polygon))

    def frame(self, inset: float, width: float | None, low: float, high: float) -> list[Shape]:
        band = self.within(inset)
        if width:  # where the shape is too narrow for a whole frame, the frame is left out
            band = self.within(inset + width).buffer(width).difference(self.within(inset + width))
        return extruded(band.simplify(_SMALLEST_RADIUS / 2), low, high)

    def slab(self, low: float, high: float, foot: float = 0, top: float = 0) -> Shape:
        """The kernel's own chamfer fails on short edges, so the surface is sewn from flat faces."""
        levels = [(self.polygon, low + foot), (self.polygon, high - top)]
        if foot:
            levels.insert(0, (self.within(foot).simplify(_SMALLEST_RADIUS), low))
        if top:
            levels.append((self.within(top).simplify(_SMALLEST_RADIUS), high))
        return sewn(levels)
