"""The tile: a body with a chamfered foot, and a top of another colour."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ..design.styles import Style
from ..faces.face import Face
from ..geometry.layers import Layers
from .kernel import cadquery
from .parts import BODY, MARKS, Part, Parts
from .shapes import extruded, frame, prism, rounded_wire, slab, stacked, two_colour

if TYPE_CHECKING:
    from cadquery import Shape

# Every value gets a copy of the very same body and rim.
_body = lru_cache(maxsize=2)(slab)
_rim = lru_cache(maxsize=2)(frame)


@dataclass(frozen=True)
class Tile:
    """A face, given height."""

    face: Face
    chamfer: float
    layers: Layers
    style: Style
    parts: Parts

    def solids(self) -> dict[Part, Shape]:
        """See `Model`."""
        side = self.face.size
        height = self.layers.model_thickness
        body = _body(side, side, self.face.corner_radius, height, self.chamfer).copy()
        marks = self._marks()
        if not self.style.has_surround:
            return two_colour(body, marks, self.parts)
        surround = self._surround(marks)
        if not self.style.has_marks:
            return two_colour(body, surround, self.parts)
        return {
            BODY: stacked(body, surround),
            MARKS: cadquery().Compound.makeCompound(marks).copy(),
        }

    def _marks(self) -> list[Shape]:
        """With the rim."""
        low = self.layers.model_thickness
        high = self.layers.model_total
        marks = extruded(self.face.front, low, high)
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
