"""The tile: a body with a chamfered foot, and a face of another colour."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ...design.styles import Style
from ...geometry.layers import Layers
from ...geometry.regions import Region
from ..faces.face import Face, turned_over
from ..parts import BODY, MARKS, Part, Parts
from .kernel import cadquery
from .shapes import extruded, frame, prism, rounded_wire, slab, stacked, two_colour

if TYPE_CHECKING:
    from cadquery import Shape

# Every value gets a copy of the very same body and rim.
_slab = lru_cache(maxsize=2)(slab)
_rim = lru_cache(maxsize=2)(frame)


@lru_cache(maxsize=2)
def _sunk(body: Shape, region: Region, low: float, high: float) -> Shape:
    return body.copy().cut(*extruded(region, low, high))


@dataclass(frozen=True)
class Tile:
    """A face, given height."""

    face: Face
    chamfer: float
    layers: Layers
    style: Style
    parts: Parts
    recess: float = 0  # how deep the face's back is sunk

    def solids(self) -> dict[Part, Shape]:
        """See `Model`."""
        marks = self._marks()
        if self.layers.is_face_down:
            body = self._body(self.layers.model_total).cut(*marks)
            return {BODY: body, MARKS: cadquery().Compound.makeCompound(marks).copy()}
        body = self._body(self.layers.model_thickness)
        if not self.style.has_surround:
            return two_colour(body, marks, self.parts)
        surround = self._surround(marks)
        if not self.style.has_marks:
            return two_colour(body, surround, self.parts)
        return {
            BODY: stacked(body, surround),
            MARKS: cadquery().Compound.makeCompound(marks).copy(),
        }

    def _body(self, height: float) -> Shape:
        side = self.face.size
        body = _slab(side, side, self.face.corner_radius, height, self.chamfer)
        if self.recess:
            back = self.face.back if self.layers.is_face_down else turned_over(self.face.back)
            body = _sunk(body, back, *self.layers.model_recess(self.recess))
        return body.copy()

    def _marks(self) -> list[Shape]:
        """With the rim."""
        low, high = self.layers.model_marks
        front = turned_over(self.face.front) if self.layers.is_face_down else self.face.front
        marks = extruded(front, low, high)
        rim = self.face.rim
        if rim:
            side = self.face.size - 2 * rim.inset
            radius = self.face.corner_radius - rim.inset
            marks.append(_rim(side, side, radius, rim.width, low, high).copy())
        return marks

    def _surround(self, marks: list[Shape]) -> Sequence[Shape]:
        low = self.layers.model_thickness
        outline = rounded_wire(self.face.size, self.face.size, self.face.corner_radius, low)
        sheet = prism(outline, [], self.layers.model_total - low)
        return sheet.cut(*marks).Solids() if marks else [sheet]
