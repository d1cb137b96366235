"""A body: what has a shape of its own, and so is modelled by the CAD kernel. Marks are flat."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import shapely

from ...errors import DesignError, curable
from ...geometry.area import Point
from ...geometry.regions import Region
from ..stack import Part, Side, Stack

if TYPE_CHECKING:
    from cadquery import Shape

    from ..outline import Outline


class Body(ABC):
    """A frozen dataclass whose fields decide a shape. Equal bodies are modelled once."""

    mark_naming = "{}"  # how a message names a mark on it

    if TYPE_CHECKING:  # each kind has these, as fields or as properties

        @property
        def outline(self) -> Outline:
            """The shape as seen from above."""

        @property
        def stack(self) -> Stack:
            """The height and the colours."""

    @abstractmethod
    def solids(self) -> dict[Part, Shape]:
        """The parts that it has with no marks, standing on z = 0 about the z axis."""

    def area(self, side: Side) -> Region:
        """Where the marks of a side may lie, as it is seen from that side."""
        return shapely.Polygon()

    def rim_of(self, side: Side) -> Region:
        """The rim of a side as a flat shape, as it is seen from that side. It may be empty."""
        return shapely.Polygon()

    def canvas_of(self, side: Side) -> object:
        """A value that is the same for the sides whose elements are laid out together."""
        return self, side

    def lack_of_room(self) -> DesignError:
        """The refusal of a mark that has no room on it."""
        return curable("size", "there is no room for a mark", "Use a larger size")

    def corner(self) -> Point:
        """How far right and how far forwards something square may reach on the front."""
        _, front, right, _ = self.area(Side.FRONT).bounds
        return right, -front

    @property
    def look(self) -> object:
        """A value that is the same for bodies that must look alike face down."""
        return self
