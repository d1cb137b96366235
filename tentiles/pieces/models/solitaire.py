"""The counters and the bowl of the solitaire game. Each is one profile, turned about its axis."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ...geometry.layers import Layers
from ..parts import BODY, Part
from .kernel import cadquery

if TYPE_CHECKING:
    from cadquery import Shape

_HAND = 125  # the narrowest opening that a whole hand gets into
_LOOSE = 0.55  # the share of a heap of discs that is disc
_FILL = 0.8  # of the bowl, so that a hand pushes none out
_FLARE = 0.45  # outwards for each millimetre of height: 24 degrees
_LOW = 0.28  # depth over opening, as wished
_DEEPEST = 0.36  # and at most
_SHALLOWEST = 25
_WALL = 1.8
_COVE = 6.0


def _turned(profile: list[tuple[float, float]]) -> dict[Part, Shape]:
    section = cadquery().Workplane("XZ").polyline(profile).close()
    return {BODY: section.revolve(360, (0, 0), (0, 1)).val()}


@dataclass(frozen=True)
class Coin:
    """A counter: bevelled edges, and a flat raised border on which the next one stacks."""

    diameter: float
    layers: Layers

    def solids(self) -> dict[Part, Shape]:
        """See `Model`."""
        radius = self.diameter / 2
        top = self.layers.model_thickness
        bevel = min(0.4, top / 4)
        border = 0.82 * radius
        dish = replace(self.layers, body=self.layers.body - 1).model_thickness
        edge = [(radius - bevel, 0), (radius, bevel), (radius, top - bevel), (radius - bevel, top)]
        return _turned([(0, 0), *edge, (border, top), (border, dish), (0, dish)])

    @property
    def loose_volume(self) -> float:
        """The room that it takes in a heap."""
        return math.pi * (self.diameter / 2) ** 2 * self.layers.thickness / _LOOSE


@dataclass(frozen=True)
class Bowl:
    """Straight flared walls, and a cove at their foot up which a counter slides."""

    opening: float
    depth: float
    layers: Layers  # of the floor

    @property
    def capacity(self) -> float:
        """Up to the brim."""
        top = self.opening / 2
        foot = top - _FLARE * self.depth
        cove = math.pi * foot * _COVE**2
        return math.pi * self.depth / 3 * (top**2 + top * foot + foot**2) - cove

    def solids(self) -> dict[Part, Shape]:
        """See `Model`."""
        floor = self.layers.model_thickness
        top = floor + self.depth
        lip = self.opening / 2
        foot = lip - _FLARE * self.depth
        outside = [(foot + _WALL - _FLARE * floor, 0), (lip + _WALL - _FLARE * 0.6, top - 0.6)]
        edge = [(lip + _WALL - 0.6, top), (lip, top)]
        inside = [(foot + _FLARE * _COVE, floor + _COVE), (foot - _COVE, floor), (0, floor)]
        return _turned([(0, 0), *outside, *edge, *inside])


def bowls_holding(volume: float, room: float, floor: Layers) -> list[Bowl]:
    """As few and as small as hold a loose volume; none if `room` is narrower than a hand."""
    widest = math.floor(room - 2 * _WALL)
    if widest < _HAND:
        return []
    shallow = [Bowl(_HAND, depth, floor) for depth in range(_SHALLOWEST, int(_LOW * _HAND))]
    low = [Bowl(opening, round(_LOW * opening), floor) for opening in range(_HAND, widest + 1)]
    depths = range(round(_LOW * widest), int(_DEEPEST * widest) + 1)
    deep = [Bowl(widest, depth, floor) for depth in depths]
    sizes = shallow + low + deep
    count = math.ceil(volume / (_FILL * sizes[-1].capacity))
    smallest = next(bowl for bowl in sizes if count * _FILL * bowl.capacity >= volume)
    return [smallest] * count
