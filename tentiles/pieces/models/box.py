"""The box and its sliding lid."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely

from ...geometry.regions import Region
from ..faces.finishing import TOLERANCE
from ..outline import Outline, RoundedRectangle
from ..stack import BODY, Band, Part, Side, Stack
from .body import Body
from .box_measures import DETENT, DOVETAIL, END_WALL, THUMB_GRIP, BoxMeasures
from .kernel import cq, shape_of

if TYPE_CHECKING:
    from cadquery import Shape

_CORNER_RADIUS = 1.6
_CHAMFER = 0.6
_WIDEST_NOTCH = 22
_SPRING_LENGTH = 17.0
_SPRING_WIDTH = 1.3
_BUMP_RADIUS = 2.4
_BUMP_FROM_END = 4.5
_GROOVES = 3
_GROOVE_WIDTH = 1.5
_GROOVE_DEPTH = 0.8


def _dovetail(top_width: float, height: float, x0: float, x1: float, z: float) -> Shape:
    top = top_width / 2
    foot = top + DOVETAIL * height
    section = [(-foot, z), (foot, z), (top, z + height), (-top, z + height)]
    end = cq.Workplane("YZ", origin=(x0, 0, 0))
    return shape_of(end.polyline(section).close().extrude(x1 - x0))


def _bumps(box: BoxMeasures, x: float, z: float, play: float) -> list[Shape]:
    """The detent's cones, which lean as the lid's edges do; with `play`, their hollows."""
    radius = _BUMP_RADIUS + play
    y = box.lid_top_width / 2 + box.clearance + DETENT - _BUMP_RADIUS
    cone = cq.Solid.makeCone(radius + box.lean, radius, box.lid_thickness)
    return [cone.translate((x + _BUMP_FROM_END, side * y, z)) for side in (1, -1)]


@dataclass(frozen=True)
class Box(Body):
    """Rows for the tiles, under a dovetail for the lid."""

    measures: BoxMeasures

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(self.measures.length, self.measures.width)

    @property
    def stack(self) -> Stack:
        layers = self.measures.layers
        return Stack.of(layers, Band(layers.count_for(self.measures.height)))

    def solids(self) -> dict[Part, Shape]:
        box = self.measures
        front = -box.length / 2
        back = box.length / 2 - END_WALL
        cuts = [_dovetail(box.opening, box.lid_thickness, front - 1, back, box.ledge)]
        cuts += _bumps(box, front, box.ledge, box.clearance)
        for index, tiles in enumerate(box.rows):
            cuts.append(self._row(box.row_y(index), tiles))
            cuts.append(self._notch(box.row_y(index)))
        block = RoundedRectangle(box.length, box.width, radius=_CORNER_RADIUS).slab(
            0, box.height, _CHAMFER
        )
        return {BODY: block.cut(*cuts).clean()}

    def _row(self, y: float, tiles: int) -> Shape:
        box = self.measures
        floor = cq.Workplane(origin=(0, y, box.floor))
        return shape_of(floor.rect(box.row_length(tiles), box.row_width).extrude(box.height))

    def _notch(self, y: float) -> Shape:
        """A notch through both end walls, to pinch the row and lift it out."""
        box = self.measures
        width = min(0.7 * box.tile_size, _WIDEST_NOTCH)
        lowest = box.floor + 0.3 * box.tile_rise
        section = cq.Workplane("YZ", origin=(0, y, lowest + box.height))
        return shape_of(section.slot2D(2 * box.height, width, 90).extrude(box.length, both=True))


@dataclass(frozen=True)
class Lid(Body):
    """The lid, printed face up. A slot beside each edge makes a spring for the detent's bump."""

    measures: BoxMeasures
    stack: Stack

    mark_naming = "the lid's {}"

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(self.measures.lid_length, self.measures.lid_width)

    def area(self, side: Side) -> Region:
        """The title may fill all its room, so this allows for the tolerance that a layout keeps."""
        room = self.measures.title_room
        x, y = room.width / 2 + TOLERANCE, room.depth / 2 + TOLERANCE
        return shapely.box(room.x - x, -y, room.x + x, y)

    def solids(self) -> dict[Part, Shape]:
        box = self.measures
        thickness = box.lid_thickness
        front = -box.lid_length / 2
        sheet = _dovetail(box.lid_top_width, thickness, front, -front, 0)
        sheet = sheet.fuse(*_bumps(box, front, 0, 0))
        return {BODY: sheet.cut(self._slots(front), self._thumb_grip(front)).clean()}

    def _thumb_grip(self, front: float) -> Shape:
        """Grooves across the outer end, by which a thumb draws the lid out."""
        box = self.measures
        thickness = box.layers.top_of(box.lid_layers)
        floor = box.layers.model_height_near(thickness - _GROOVE_DEPTH)
        pitch = THUMB_GRIP / _GROOVES
        places = [(pitch * number - _GROOVE_WIDTH / 2, 0) for number in range(1, _GROOVES + 1)]
        centres = cq.Workplane(origin=(front, 0, floor)).pushPoints(places)
        return shape_of(centres.slot2D(box.grip_width, _GROOVE_WIDTH, 90).extrude(thickness))

    def _slots(self, front: float) -> Shape:
        box = self.measures
        width = DETENT + box.clearance + 0.6
        y = box.lid_top_width / 2 - _SPRING_WIDTH - width / 2
        centres = cq.Workplane(origin=(front, 0, -1)).pushPoints([(0, y), (0, -y)])
        return shape_of(centres.slot2D(2 * _SPRING_LENGTH, width).extrude(box.lid_thickness + 2))
