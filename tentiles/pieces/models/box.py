"""The box: closed walls round compartments, under the rails of a sliding lid."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import shapely

from ...geometry.area import Area
from ...geometry.layers import Layers
from ...geometry.regions import Region
from ..outline import Outline, RoundedRectangle
from ..stack import BODY, Band, Part, Side, Stack
from .body import Body
from .kernel import compound, cq
from .lid import DETENT, Slide, lift_of

if TYPE_CHECKING:
    from cadquery import Shape

_FLOOR = 0.8
_LID = 1.8
_GRIP = 0.5  # of the lid's height that a rail still holds, when it is pushed to the other side
_SPRING_SLOT = 0.9  # narrower than the thinnest piece
_WALL = 3.25  # nozzles
_DIVIDER = 2.25  # nozzles
_FINEST_NOZZLE = 0.4  # a finer one gets no thinner walls
_LEDGE = 0.5  # of each side wall that shows under the rail, so that the lid cannot drop
_FLARE = 1.5  # mm of height for each that the walls lean out, to carry the rails
_CORNER_RADIUS = 1.6
_CHAMFER = 0.3
_LABEL = 0.6  # how far labels stand on the floor


class Stowed(NamedTuple):
    """One piece in its box. Its longer side runs across the box if it stands, or else along it."""

    name: str  # of its sort
    colours: tuple[str, ...]
    middle: tuple[float, float, float]
    stands: bool


@dataclass(frozen=True)
class Walls:
    """The measures of a box that its contents do not change."""

    nozzle: float
    clearance: float
    layers: Layers
    has_labels: bool

    @property
    def outer(self) -> float:
        """The thickness of the outer walls."""
        return _WALL * max(self.nozzle, _FINEST_NOZZLE)

    @property
    def divider(self) -> float:
        """The thickness of the walls between compartments."""
        return _DIVIDER * max(self.nozzle, _FINEST_NOZZLE)

    @property
    def floor_layers(self) -> int:
        """How many layers the floor has."""
        return max(self.layers.count_for(_FLOOR), 4)

    @property
    def label_layers(self) -> int:
        """How many layers the labels add to the floor."""
        return max(round(_LABEL / self.layers.height), 1) if self.has_labels else 0

    @property
    def base(self) -> float:
        """The height on which the pieces rest."""
        return self.layers.model_top_of(self.floor_layers + self.label_layers)

    def slide(self, length: float, width: float) -> Slide:
        """The lid of a box that has this length and width inside."""
        return Slide(
            box_length=length + 2 * self.outer,
            opening=width + 2 * _LEDGE,
            end_wall=self.outer,
            sheet=max(_LID, 2 * lift_of(self.clearance) + _GRIP),
            slot=_SPRING_SLOT,
            clearance=self.clearance,
            layers=self.layers,
        )

    def extent(self, length: float, width: float) -> tuple[float, float]:
        """The outside of a box that has this length and width inside."""
        slide = self.slide(length, width)
        rail = slide.lean + DETENT + self.clearance + self.outer
        return slide.box_length, slide.opening + 2 * rail


@dataclass(frozen=True)
class Box(Body):
    """The dividers end a little under the lid, which leaves room there for the rules."""

    walls: Walls
    inside: Area  # about the origin
    compartments: tuple[Area, ...]
    divider_layer: int  # the last that has the dividers
    ledge_layer: int  # the last under the lid
    contents: tuple[Stowed, ...] = field(compare=False, repr=False)

    @property
    def slide(self) -> Slide:
        """How its lid sits in it."""
        return self.walls.slide(self.inside.width, self.inside.depth)

    @property
    def ledge(self) -> float:
        """The height at which the lid lies."""
        return self.walls.layers.model_top_of(self.ledge_layer)

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(*self.walls.extent(self.inside.width, self.inside.depth))

    @property
    def stack(self) -> Stack:
        walls = self.walls
        labels = Band(walls.label_layers, surround=None, marks=(0,), side=Side.FRONT)
        all_layers = walls.layers.count_for(self.ledge + self.slide.thickness)
        above = Band(all_layers - walls.floor_layers - walls.label_layers)
        return Stack.of(walls.layers, Band(walls.floor_layers), labels, above)

    def area(self, side: Side) -> Region:
        """The whole floor. Each label keeps to its own compartment by its zone."""
        return shapely.box(*self.inside)

    def solids(self) -> dict[Part, Shape]:
        layers = self.walls.layers
        floor = layers.model_top_of(self.walls.floor_layers)
        wells = compound([self._hollow(area, floor) for area in self.compartments])
        over_dividers = self._hollow(self.inside, layers.model_top_of(self.divider_layer))
        hollow = self._block().cut(wells).cut(over_dividers)
        return {BODY: hollow.cut(*self.slide.rail_cuts(self.ledge)).clean()}

    def _hollow(self, area: Area, z: float) -> Shape:
        left, front, _, _ = area
        height = self.ledge + self.slide.thickness / 2 - z
        return cq.Solid.makeBox(area.width, area.depth, height, (left, front, z))

    def _block(self) -> Shape:
        """Thin side walls, which flare under the rails as far as they have the height for."""
        length, wide = self.outline.extent
        narrow = self.inside.depth + 2 * self.walls.outer
        flare_end = self.ledge - self.walls.outer / 2
        flare_start = flare_end - _FLARE * (wide - narrow) / 2
        levels = [(narrow, flare_start), (wide, flare_end)]
        if flare_start < 2 * _CHAMFER:
            narrow, levels = wide, []
        levels = [(narrow, _CHAMFER), *levels, (wide, self.ledge + self.slide.thickness)]
        foot = RoundedRectangle(length, narrow, radius=_CORNER_RADIUS).inset(_CHAMFER).wire(0)
        wires = [
            RoundedRectangle(length, width, radius=_CORNER_RADIUS).wire(z) for width, z in levels
        ]
        return cq.Solid.makeLoft([foot, *wires], ruled=True)
