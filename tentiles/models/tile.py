"""The tile: a body with a chamfered foot, and a top of another colour."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ..design.derived import Details
from ..geometry.layers import Layers
from ..geometry.regions import Region
from .kernel import cadquery
from .shapes import extruded, frame, prism, rounded_wire, slab, stacked, two_colour

if TYPE_CHECKING:
    from cadquery import Shape

# Every value gets a copy of the very same body and rim.
_body, _rim = lru_cache(maxsize=2)(slab), lru_cache(maxsize=2)(frame)


@dataclass(frozen=True)
class Tile:
    size: float
    details: Details
    layers: Layers
    mark: Region
    rim: bool
    style: str
    two_parts: bool

    def solids(self) -> tuple[Shape, ...]:
        side, radius = self.size, self.details.corner_radius
        low, high = self.layers.model_thickness, self.layers.model_total
        body = _body(side, side, radius, low, self.details.chamfer).copy()
        marks = extruded(self.mark, low, high)
        if self.rim:
            inset = self.details.rim_inset
            outer = side - 2 * inset
            marks.append(
                _rim(outer, outer, radius - inset, self.details.rim_width, low, high).copy()
            )
        if self.style == "raised":
            return two_colour(body, marks, apart=self.two_parts)
        around = prism(rounded_wire(side, side, radius, low), [], high - low).cut(*marks).Solids()
        if self.style == "cutout":
            return two_colour(body, around, apart=self.two_parts)
        return stacked(body, around), cadquery().Compound.makeCompound(marks).copy()
