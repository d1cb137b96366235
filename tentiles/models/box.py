"""The box and its sliding lid."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..geometry.layers import Layers
from ..geometry.regions import Region
from .box_plan import DETENT, DOVETAIL, END_WALL, BoxPlan
from .kernel import cadquery
from .shapes import extruded, slab, two_colour

if TYPE_CHECKING:
    from cadquery import Shape

_SPRING_LENGTH, _SPRING_WIDTH = 17.0, 1.3
_BUMP_RADIUS, _BUMP_FROM_END = 2.4, 4.5


def _dovetail(top_width: float, height: float, x0: float, x1: float, z: float) -> Shape:
    top, foot = top_width / 2, top_width / 2 + DOVETAIL * height
    section = [(-foot, z), (foot, z), (top, z + height), (-top, z + height)]
    return (
        cadquery()
        .Workplane("YZ", origin=(x0, 0, 0))
        .polyline(section)
        .close()
        .extrude(x1 - x0)
        .val()
    )


def _bumps(plan: BoxPlan, x: float, z: float, play: float) -> list[Shape]:
    """The detent's cones, which lean as the lid's edges do. With `play`, the hollows that take them."""
    cq, radius = cadquery(), _BUMP_RADIUS + play
    y = plan.lid_top_width / 2 + plan.clearance + DETENT - _BUMP_RADIUS
    cone = cq.Solid.makeCone(radius + plan.lean, radius, plan.lid.model_thickness)
    return [cone.translate((x + _BUMP_FROM_END, side * y, z)) for side in (1, -1)]


@dataclass(frozen=True)
class Box:
    plan: BoxPlan

    @property
    def layers(self) -> Layers:
        return replace(self.plan.lid, marks=0)

    def solids(self) -> tuple[Shape, ...]:
        plan, workplane = self.plan, cadquery().Workplane
        front, notch = -plan.length / 2, min(0.7 * plan.tile_size, 22)
        cuts = [
            _dovetail(
                plan.opening, plan.lid.model_thickness, front - 1, -front - END_WALL, plan.ledge
            ),
            *_bumps(plan, front, plan.ledge, plan.clearance),
        ]
        for index, tiles in enumerate(plan.rows):
            y = plan.row_y(index)
            row = workplane(origin=(0, y, plan.floor)).rect(plan.row_length(tiles), plan.row_width)
            cuts.append(row.extrude(plan.height).val())
            # A notch in both end walls, to pinch the row and lift it out.
            lowest = plan.floor + 0.3 * plan.tile_size
            slot = workplane("YZ", origin=(0, y, lowest + plan.height)).slot2D(
                2 * plan.height, notch, 90
            )
            cuts.append(slot.extrude(plan.length, both=True).val())
        return (slab(plan.length, plan.width, 1.6, plan.height, 0.6).cut(*cuts).clean(),)


@dataclass(frozen=True)
class Lid:
    """Prints face up. A slot beside each edge makes a spring that carries the detent's bump."""

    plan: BoxPlan
    title: Region
    two_parts: bool

    @property
    def layers(self) -> Layers:
        return self.plan.lid

    def solids(self) -> tuple[Shape, ...]:
        plan, workplane = self.plan, cadquery().Workplane
        low, high, front = (
            self.layers.model_thickness,
            self.layers.model_total,
            -plan.lid_length / 2,
        )
        plate = _dovetail(plan.lid_top_width, low, front, -front, 0).fuse(
            *_bumps(plan, front, 0, 0)
        )
        slot = DETENT + plan.clearance + 0.6
        y = plan.lid_top_width / 2 - _SPRING_WIDTH - slot / 2
        slots = (
            workplane(origin=(front, 0, -1))
            .pushPoints([(0, y), (0, -y)])
            .slot2D(2 * _SPRING_LENGTH, slot)
        )
        plate = plate.cut(slots.extrude(low + 2).val()).clean()
        return two_colour(plate, extruded(self.title, low, high), apart=self.two_parts)
