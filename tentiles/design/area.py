"""Rectangles on a print bed."""

from typing import NamedTuple


class Area(NamedTuple):
    """Millimetres from the bed's front left corner."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def depth(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def grown(self, by: float) -> "Area":
        return Area(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def moved(self, x: float, y: float) -> "Area":
        return Area(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)

    def overlaps(self, other: "Area") -> bool:
        """Whether they share more than an edge."""
        across = min(self.x1, other.x1) - max(self.x0, other.x0)
        along = min(self.y1, other.y1) - max(self.y0, other.y0)
        return across > 1e-6 and along > 1e-6

    def describe(self) -> str:
        return f"X {self.x0:g} to {self.x1:g}, Y {self.y0:g} to {self.y1:g}"
