"""Rectangles on a print bed."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
_HAIR = 1e-6  # mm


class Area(NamedTuple):
    """In the printer's own coordinates, in millimetres."""

    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def centred(cls, width: float, depth: float) -> "Area":
        """A rectangle about the origin."""
        return cls(-width / 2, -depth / 2, width / 2, depth / 2)

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Area":
        """The smallest rectangle that holds the points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def around_all(cls, areas: Iterable["Area"]) -> "Area":
        """The smallest rectangle that holds the others."""
        lefts, fronts, rights, backs = zip(*areas, strict=True)
        return cls(min(lefts), min(fronts), max(rights), max(backs))

    @property
    def width(self) -> float:
        """Along X."""
        return self.x1 - self.x0

    @property
    def depth(self) -> float:
        """Along Y."""
        return self.y1 - self.y0

    @property
    def centre(self) -> Point:
        """The middle."""
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        """Anticlockwise from the front left."""
        return (self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1)

    def grown(self, by: float) -> "Area":
        """Larger on every side; smaller if `by` is negative."""
        return Area(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def moved(self, x: float, y: float) -> "Area":
        """The same rectangle, shifted."""
        return Area(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)

    def within(self, other: "Area") -> "Area":
        """The part that lies in a rectangle which it overlaps."""
        x0, y0, x1, y1 = other
        return Area(max(self.x0, x0), max(self.y0, y0), min(self.x1, x1), min(self.y1, y1))

    def overlaps(self, other: "Area") -> bool:
        """Whether they share more than an edge."""
        across = min(self.x1, other.x1) - max(self.x0, other.x0)
        along = min(self.y1, other.y1) - max(self.y0, other.y0)
        return across > _HAIR and along > _HAIR

    def holds(self, other: "Area") -> bool:
        """Whether all of `other` is inside."""
        holds_across = self.x0 <= other.x0 and other.x1 <= self.x1
        holds_along = self.y0 <= other.y0 and other.y1 <= self.y1
        return holds_across and holds_along

    def beside(self, obstacle: "Area") -> list["Area"]:
        """What is left on each side of an obstacle. The sides overlap at the corners."""
        if not self.overlaps(obstacle):
            return [self]
        sides = (
            self._replace(x1=obstacle.x0),
            self._replace(x0=obstacle.x1),
            self._replace(y1=obstacle.y0),
            self._replace(y0=obstacle.y1),
        )
        return [side for side in sides if side.width > 0 and side.depth > 0]

    def describe(self) -> str:
        """For a message."""
        return f"X {self.x0:g} to {self.x1:g}, Y {self.y0:g} to {self.y1:g}"
