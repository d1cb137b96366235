"""The bowl of the solitaire game: one profile, turned about its axis."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...geometry.layers import Layers
from ..outline import Disc, Outline
from ..stack import BODY, Band, Part, Stack
from .body import Body
from .kernel import cq, shape_of

if TYPE_CHECKING:
    from cadquery import Shape

_HAND = 125  # the narrowest opening that a whole hand gets into
_LOOSE = 0.55  # the share of a heap of discs that is disc
_FILL = 0.8  # of the bowl, so that a hand pushes none out
_FLARE = 0.45  # outwards for each millimetre of height: 24 degrees
_LOW = 0.28  # depth over opening, as wished
_DEEPEST = 0.36  # and at most
_SHALLOWEST = 25
_FLOOR = 1.4
_WALL = 1.8
_COVE = 6.0


@dataclass(frozen=True)
class Bowl(Body):
    """Straight flared walls, and a cove at their foot up which a counter slides."""

    opening: float
    depth: float
    layers: Layers

    @property
    def floor(self) -> float:
        """The thickness of the floor."""
        return self.layers.model_height_near(_FLOOR)

    @property
    def stack(self) -> Stack:
        return Stack.of(self.layers, Band(self.layers.count_for(self.floor + self.depth)))

    @property
    def outline(self) -> Outline:
        return Disc(self.opening + 2 * _WALL)

    @property
    def capacity(self) -> float:
        """The volume up to the brim."""
        top = self.opening / 2
        foot = top - _FLARE * self.depth
        cove = math.pi * foot * _COVE**2
        return math.pi * self.depth / 3 * (top**2 + top * foot + foot**2) - cove

    def solids(self) -> dict[Part, Shape]:
        floor = self.floor
        top = floor + self.depth
        lip = self.opening / 2
        foot = lip - _FLARE * self.depth
        outside = [(foot + _WALL - _FLARE * floor, 0), (lip + _WALL - _FLARE * 0.6, top - 0.6)]
        edge = [(lip + _WALL - 0.6, top), (lip, top)]
        inside = [(foot + _FLARE * _COVE, floor + _COVE), (foot - _COVE, floor), (0, floor)]
        section = cq.Workplane("XZ").polyline([(0, 0), *outside, *edge, *inside]).close()
        return {BODY: shape_of(section.revolve(360, (0, 0), (0, 1)))}


def bowls_holding(volume: float, room: float, layers: Layers) -> list[Bowl]:
    """The fewest and smallest bowls that hold discs of a volume; none if a hand has no `room`."""
    volume /= _LOOSE
    widest = math.floor(room - 2 * _WALL)
    if widest < _HAND:
        return []
    shallow = [Bowl(_HAND, depth, layers) for depth in range(_SHALLOWEST, int(_LOW * _HAND))]
    low = [Bowl(opening, round(_LOW * opening), layers) for opening in range(_HAND, widest + 1)]
    depths = range(round(_LOW * widest), int(_DEEPEST * widest) + 1)
    deep = [Bowl(widest, depth, layers) for depth in depths]
    sizes = shallow + low + deep
    count = math.ceil(volume / (_FILL * sizes[-1].capacity))
    smallest = next(bowl for bowl in sizes if count * _FILL * bowl.capacity >= volume)
    return [smallest] * count
