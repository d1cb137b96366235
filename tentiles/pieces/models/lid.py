"""The sliding lid, and the rails that a box needs for it. The lid goes in at -x."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely

from ...geometry.layers import Layers
from ...geometry.regions import Region
from ..faces.finishing import TOLERANCE
from ..outline import Outline, RoundedRectangle
from ..stack import BODY, Part, Side, Stack
from .body import Body
from .kernel import cq, shape_of

if TYPE_CHECKING:
    from cadquery import Shape

DETENT = 0.35  # how far each spring bends as the lid closes
_DOVETAIL = 0.7  # the lid's edges lean in this far for each millimetre of height: 35 degrees
_SPRING_LENGTH = 17.0
_SPRING_WIDTH = 1.3
_SPRING_ROOM = 5.0  # along each side of the lid
_BUMP_RADIUS = 2.4
_BUMP_FROM_END = 4.5
_THUMB = 22.0
_THUMB_GRIP = 9.0  # from the lid's outer end to the end of its grooves
_GROOVES = 3
_GROOVE_WIDTH = 1.5
_GROOVE_DEPTH = 0.8


def lift_of(clearance: float) -> float:
    """How far a shut lid can rise before its rails stop it."""
    return clearance / _DOVETAIL


@dataclass(frozen=True)
class Slide:
    """How a lid sits in its box, in millimetres. A change keeps new lids from fitting old boxes."""

    box_length: float
    opening: float  # between the rails, at their top
    end_wall: float  # against which the lid stops
    sheet: float  # the lid's thickness, before it is rounded to whole layers
    slot: float  # the width of the cut that frees each spring
    clearance: float
    layers: Layers

    @property
    def lid_layers(self) -> int:
        """How many layers the lid has, without its title."""
        return self.layers.count_for(self.sheet)

    @property
    def thickness(self) -> float:
        """The height of the lid, without its title."""
        return self.layers.model_top_of(self.lid_layers)

    @property
    def lean(self) -> float:
        """How much wider each side of the lid is at its foot."""
        return _DOVETAIL * self.thickness

    @property
    def lid_length(self) -> float:
        """The lid's extent along x."""
        return self.box_length - self.end_wall - self.clearance

    @property
    def face_width(self) -> float:
        """The lid's extent along y, at its face."""
        return self.opening - 2 * self.clearance

    @property
    def lid_width(self) -> float:
        """The lid's extent along y, over the detent's bumps."""
        return self.opening + 2 * (DETENT + self.lean)

    @property
    def shut_x(self) -> float:
        """Where the lid's middle is when it is shut."""
        return (self.lid_length - self.box_length) / 2

    def rail_cuts(self, ledge: float) -> list[Shape]:
        """What to cut from the top of a box, for a lid that lies at the height `ledge`."""
        front = -self.box_length / 2
        groove = self.dovetail(self.opening, front - 1, -front - self.end_wall, ledge)
        return [groove, *self.bumps(front, ledge, self.clearance)]

    def dovetail(self, top_width: float, x0: float, x1: float, z: float) -> Shape:
        """A sheet of the lid's thickness with leaning edges, lying at the height z."""
        top = top_width / 2
        foot = top + self.lean
        section = [(-foot, z), (foot, z), (top, z + self.thickness), (-top, z + self.thickness)]
        end = cq.Workplane("YZ", origin=(x0, 0, 0))
        return shape_of(end.polyline(section).close().extrude(x1 - x0))

    def bumps(self, front: float, z: float, play: float) -> list[Shape]:
        """The detent's cones, which lean as the lid's edges do; with `play`, their hollows."""
        radius = _BUMP_RADIUS + play
        y = self.face_width / 2 + self.clearance + DETENT - _BUMP_RADIUS
        cone = cq.Solid.makeCone(radius + self.lean, radius, self.thickness)
        return [cone.translate((front + _BUMP_FROM_END, side * y, z)) for side in (1, -1)]


@dataclass(frozen=True)
class Lid(Body):
    """The lid, printed face up. A slot beside each edge makes a spring for the detent's bump."""

    slide: Slide
    stack: Stack
    margin: float  # round its title

    mark_naming = "the lid's {}"

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(self.slide.lid_length, self.slide.lid_width)

    def area(self, side: Side) -> Region:
        """The title may fill all its room, so this allows for the tolerance that a layout keeps."""
        x = self.slide.lid_length / 2 - self.margin + TOLERANCE
        y = self.slide.face_width / 2 - max(self.margin, _SPRING_ROOM) + TOLERANCE
        return shapely.box(_THUMB_GRIP - x, -y, x, y)

    def solids(self) -> dict[Part, Shape]:
        slide = self.slide
        front = -slide.lid_length / 2
        sheet = slide.dovetail(slide.face_width, front, -front, 0).fuse(*slide.bumps(front, 0, 0))
        return {BODY: sheet.cut(self._slots(front), self._thumb_grip(front)).clean()}

    def _thumb_grip(self, front: float) -> Shape:
        """Grooves across the outer end, by which a thumb draws the lid out."""
        slide = self.slide
        thickness = slide.layers.top_of(slide.lid_layers)
        floor = slide.layers.model_height_near(thickness - _GROOVE_DEPTH)
        pitch = _THUMB_GRIP / _GROOVES
        places = [(pitch * number - _GROOVE_WIDTH / 2, 0) for number in range(1, _GROOVES + 1)]
        centres = cq.Workplane(origin=(front, 0, floor)).pushPoints(places)
        length = min(slide.face_width - 2 * _SPRING_ROOM, _THUMB)
        return shape_of(centres.slot2D(length, _GROOVE_WIDTH, 90).extrude(thickness))

    def _slots(self, front: float) -> Shape:
        slide = self.slide
        y = slide.face_width / 2 - _SPRING_WIDTH - slide.slot / 2
        centres = cq.Workplane(origin=(front, 0, -1)).pushPoints([(0, y), (0, -y)])
        return shape_of(centres.slot2D(2 * _SPRING_LENGTH, slide.slot).extrude(slide.thickness + 2))
