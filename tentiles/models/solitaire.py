"""The counters and the bowl of the solitaire game. Each is one profile, turned about its axis."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..geometry.layers import Layers
from .kernel import cadquery

if TYPE_CHECKING:
    from cadquery import Shape

HAND = 125.0  # the narrowest opening that a whole hand gets into
LOOSE = 0.55  # the share of a heap of discs that is disc
FILL = 0.8  # of the bowl, so that a hand pushes none out
_FLARE = 0.45  # outwards for each millimetre of height: 24 degrees
_LOW, _DEEPEST, _SHALLOWEST = (
    0.28,
    0.36,
    25.0,
)  # depth over opening as wished and at most; depth at least
_WALL, _COVE = 1.8, 6.0


def _turned(profile: list[tuple[float, float]]) -> tuple[Shape, ...]:
    return (
        cadquery().Workplane("XZ").polyline(profile).close().revolve(360, (0, 0), (0, 1)).val(),
    )


@dataclass(frozen=True)
class Counter:
    """A coin: bevelled edges, and a flat raised border on which the next one stacks."""

    diameter: float
    layers: Layers

    def solids(self) -> tuple[Shape, ...]:
        radius, top = self.diameter / 2, self.layers.model_thickness
        bevel, border = min(0.4, top / 4), 0.82 * radius
        dish = replace(self.layers, body=self.layers.body - 1).model_thickness
        outside = [
            (radius - bevel, 0),
            (radius, bevel),
            (radius, top - bevel),
            (radius - bevel, top),
        ]
        return _turned([(0, 0), *outside, (border, top), (border, dish), (0, dish)])

    @property
    def loose_volume(self) -> float:
        return math.pi * (self.diameter / 2) ** 2 * self.layers.thickness / LOOSE


@dataclass(frozen=True)
class Bowl:
    """Straight flared walls, and a cove at their foot up which a counter slides."""

    opening: float
    depth: float
    layers: Layers  # of the floor

    @property
    def capacity(self) -> float:
        top, foot = self.opening / 2, self.opening / 2 - _FLARE * self.depth
        cove = math.pi * foot * _COVE**2
        return math.pi * self.depth / 3 * (top**2 + top * foot + foot**2) - cove

    def solids(self) -> tuple[Shape, ...]:
        floor = self.layers.model_thickness
        top, lip = floor + self.depth, self.opening / 2
        foot = lip - _FLARE * self.depth
        outside = [(foot + _WALL - _FLARE * floor, 0), (lip + _WALL - _FLARE * 0.6, top - 0.6)]
        edge = [(lip + _WALL - 0.6, top), (lip, top)]
        inside = [(foot + _FLARE * _COVE, floor + _COVE), (foot - _COVE, floor), (0, floor)]
        return _turned([(0, 0), *outside, *edge, *inside])


def plan_bowls(volume: float, room: float, floor: Layers) -> list[Bowl]:
    """As few and as small as hold a loose volume; none if a hand's width is more than the `room` on the bed."""
    widest = math.floor(room - 2 * _WALL)
    if widest < HAND:
        return []
    sizes = [Bowl(HAND, depth, floor) for depth in range(int(_SHALLOWEST), int(_LOW * HAND))]
    sizes += [
        Bowl(opening, round(_LOW * opening), floor) for opening in range(int(HAND), widest + 1)
    ]
    sizes += [
        Bowl(widest, depth, floor)
        for depth in range(round(_LOW * widest), int(_DEEPEST * widest) + 1)
    ]
    count = math.ceil(volume / (FILL * sizes[-1].capacity))
    return [next(bowl for bowl in sizes if count * FILL * bowl.capacity >= volume)] * count
