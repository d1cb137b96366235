"""The bowl of the solitaire game: one profile, turned about its axis."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..outline import Circle, Outline
from ..stack import BODY, Part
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


@dataclass(frozen=True)
class Bowl:
    """Straight flared walls, and a cove at their foot up which a counter slides."""

    opening: float
    depth: float
    floor: float  # its thickness

    @property
    def outline(self) -> Outline:
        """As seen from above."""
        return Circle(self.opening + 2 * _WALL)

    @property
    def capacity(self) -> float:
        """Up to the brim."""
        top = self.opening / 2
        foot = top - _FLARE * self.depth
        cove = math.pi * foot * _COVE**2
        return math.pi * self.depth / 3 * (top**2 + top * foot + foot**2) - cove

    def solids(self) -> dict[Part, Shape]:
        """See `Model`."""
        floor = self.floor
        top = floor + self.depth
        lip = self.opening / 2
        foot = lip - _FLARE * self.depth
        outside = [(foot + _WALL - _FLARE * floor, 0), (lip + _WALL - _FLARE * 0.6, top - 0.6)]
        edge = [(lip + _WALL - 0.6, top), (lip, top)]
        inside = [(foot + _FLARE * _COVE, floor + _COVE), (foot - _COVE, floor), (0, floor)]
        section = cadquery().Workplane("XZ").polyline([(0, 0), *outside, *edge, *inside]).close()
        return {BODY: section.revolve(360, (0, 0), (0, 1)).val()}


def bowls_holding(volume: float, room: float, floor: float) -> list[Bowl]:
    """As few and as small as hold discs of a volume; none if `room` is narrower than a hand."""
    volume /= _LOOSE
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
