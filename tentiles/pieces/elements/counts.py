"""A number as so many marks, which need no font."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import shapely

from ...geometry.area import Point
from ...geometry.regions import Region, centred
from ...kinds import Whole
from ..checked import read_fields
from .element import Element
from .ink import Ink
from .pen import Pen


@dataclass(frozen=True)
class Count(Element):
    """Marks that are drawn thick enough, and closer together where the set counts higher."""

    number: int

    most: ClassVar[int]
    cures = ()
    last_resort = "fewer marks or a finer nozzle"
    to_tell_apart = "Use numerals, which show labels"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, number=Whole(1, self.most).read)

    @abstractmethod
    def pattern(self, highest: int) -> Region:
        """The marks, in a set whose highest number is given."""

    def ink(self, pen: Pen) -> Region:
        return self.pattern(self.number)

    @classmethod
    def inks(cls, matching: Sequence[Self], pen: Pen) -> list[Ink]:
        highest = max(count.number for count in matching)
        return [Ink.of(centred(count.pattern(highest))) for count in matching]

    def called(self, pen: Pen) -> str:
        return f"the mark for {self.number}"


class Bars(Count):
    """Upright bars with round ends."""

    most = 10

    @property
    def plural(self) -> str:
        return "strokes"

    def pattern(self, highest: int) -> Region:
        pitch = min(0.36, 1.1 / highest)
        radius = 0.27 * pitch
        places = [index * pitch for index in range(self.number)]
        lines = [[(x, radius), (x, 1 - radius)] for x in places]
        return shapely.MultiLineString(lines).buffer(radius, quad_segs=32)


class Pips(Count):
    """Dots as on dice and dominoes. Each pattern is its own half turn."""

    most = 12

    @property
    def plural(self) -> str:
        return "pips"

    def pattern(self, highest: int) -> Region:
        radius = 0.38 if highest <= 9 else 0.25
        return shapely.MultiPoint(_pip_places(self.number)).buffer(radius, quad_segs=32)


def _pip_places(count: int) -> list[Point]:
    half: list[Point] = [(1, 1), (1, -1), (1, 0), (0, 1)]
    if count > 9:
        half = [(1, 1), (1, -1), (1, 1 / 3), (1, -1 / 3), (0, 1), (0, 1 / 3)]
    places = []
    for x, y in half[: count // 2]:
        places += [(x, y), (-x, -y)]
    if count % 2:
        places.append((0, 0))
    return places
