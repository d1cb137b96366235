"""A rack, in which a hand of tiles leans back against a wall that hides it. Rows run along x."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...geometry.area import Point
from ...geometry.layers import Layers
from ..outline import Outline, RoundedRectangle
from ..stack import BODY, Band, Part, Stack
from .body import Body
from .kernel import cq, shape_of

if TYPE_CHECKING:
    from cadquery import Shape

LEAN = 15.0  # degrees from upright
_SLOPE = math.tan(math.radians(LEAN))
_BASE = 1.1
_WALL = 1.4
_PLAY = 0.8  # in the groove, and beside each tile
_LIP = 2.0  # how far the groove's front rises over a tile's lower front edge
_REST = 0.6  # of a tile's height, for the rows that are not the last
_ROW_PITCH = 0.75  # of a tile's height, so that its owner sees over the row in front
_TOE = 0.2  # of a tile's height: the base beyond the rest of the rack, at the front and back
_CORNER_RADIUS = 2.0


@dataclass(frozen=True)
class Rack(Body):
    """Its owner sits at -y."""

    tile_width: float
    tile_height: float
    tile_thickness: float
    per_row: int
    rows: int
    layers: Layers

    @property
    def floor(self) -> float:
        """The height on which the tiles stand."""
        return self.layers.model_height_near(_BASE)

    @property
    def _length(self) -> float:
        return self.per_row * (self.tile_width + _PLAY) + 2 * _WALL

    @property
    def _groove(self) -> float:
        """The level distance from a lip to the wall behind it."""
        return (self.tile_thickness + _PLAY) / math.cos(math.radians(LEAN))

    @property
    def _pitch(self) -> float:
        return max(_ROW_PITCH * self.tile_height, self._groove + 4 * _WALL)

    @property
    def _before(self) -> float:
        """How far the base reaches before the foot of the first wall."""
        return self._groove + _WALL + _TOE * self.tile_height + _CORNER_RADIUS

    @property
    def _depth(self) -> float:
        behind = (_SLOPE + _TOE) * self.tile_height + _WALL + _CORNER_RADIUS
        return self._before + (self.rows - 1) * self._pitch + behind

    @property
    def _top(self) -> float:
        return self.stack.model_height

    @property
    def wall_feet(self) -> list[float]:
        """For each row, the y at which its tiles' lower back edges meet the floor."""
        return [self._before - self._depth / 2 + row * self._pitch for row in range(self.rows)]

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(self._length, self._depth, radius=_CORNER_RADIUS)

    @property
    def stack(self) -> Stack:
        height = self.floor + self.tile_height + _SLOPE * self.tile_thickness
        return Stack.of(self.layers, Band(self.layers.count_for(height)))

    def solids(self) -> dict[Part, Shape]:
        lip = self.layers.model_height_near(self.floor + _SLOPE * self.tile_thickness + _LIP)
        rest = self.layers.model_height_near(max(self.floor + _REST * self.tile_height, lip))
        end = self._length / 2
        parts = []
        for foot in self.wall_feet:
            top = self._top if foot == self.wall_feet[-1] else rest
            front = foot - self._groove - _WALL
            parts.append(self._bar(self._leaning(foot, top), -end, end))
            parts.append(self._bar(self._leaning(front, lip), -end, end))
            # A cheek at each end keeps round pieces in, and braces the wall.
            _, heel, back_top, wall_top = self._leaning(foot, top)
            toe, _, _, lip_top = self._leaning(front, lip)
            cheek = [toe, heel, back_top, wall_top, lip_top]
            parts += [self._bar(cheek, -end, _WALL - end), self._bar(cheek, end - _WALL, end)]
        return {BODY: self.outline.slab(0, self.floor).fuse(*parts).clean()}

    def _leaning(self, foot: float, top: float) -> list[Point]:
        """The section of a wall that leans back from the floor, as (y, z) from its front foot."""
        shifted = foot + _SLOPE * (top - self.floor)
        return [
            (foot, self.floor),
            (foot + _WALL, self.floor),
            (shifted + _WALL, top),
            (shifted, top),
        ]

    @staticmethod
    def _bar(section: list[Point], x0: float, x1: float) -> Shape:
        end = cq.Workplane("YZ", origin=(x0, 0, 0))
        return shape_of(end.polyline(section).close().extrude(x1 - x0))
