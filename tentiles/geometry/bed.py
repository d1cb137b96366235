"""A printer's bed, and the one answer to whether something fits on it."""

from dataclasses import dataclass
from enum import Enum

from . import polygon
from .area import Area, Point

SLACK = 1e-3  # mm: places are rounded to this, so a piece may be over an edge by as much


class Misfit(Enum):
    """Why something cannot be printed where it stands. The values are for messages."""

    OFF_BED = "reaches off the bed"
    TOO_TALL = "is taller than the printer reaches"
    EXCLUDED = "stands in an excluded area"
    ON_PURGE_LINE = "stands on the printer's purge line"


@dataclass(frozen=True)
class Bed:
    """Where a printer can print."""

    area: Area  # the smallest rectangle around it
    height: float
    excluded: tuple[Area, ...] = ()
    purge_lines: tuple[Area, ...] = ()  # where the start G-code lays plastic
    shape: tuple[Point, ...] = ()  # the outline of a bed that is no rectangle

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of its true shape."""
        return self.shape or self.area.corners

    @property
    def size(self) -> tuple[float, float]:
        """The width and the depth."""
        return self.area.width, self.area.depth

    def moved(self, x: float, y: float) -> "Bed":
        """The same bed, with another origin."""
        return Bed(
            area=self.area.moved(x, y),
            height=self.height,
            excluded=tuple(area.moved(x, y) for area in self.excluded),
            purge_lines=tuple(area.moved(x, y) for area in self.purge_lines),
            shape=tuple((old_x + x, old_y + y) for old_x, old_y in self.shape),
        )

    def describe(self) -> str:
        """The size in millimetres, for a message."""
        return f"{self.area.width:g} x {self.area.depth:g}"

    def misfit(
        self,
        footprint: Area,
        height: float = 0,
        *,
        margin: float = 0,
        keep_off: float = 0,
    ) -> Misfit | None:
        """The first reason, in the order of `Misfit`, why a thing does not fit; None if it fits.

        It must stay `margin` from the edge, and `keep_off` from excluded areas and purge lines.
        """
        if not self.area.grown(SLACK - margin).holds(footprint):
            return Misfit.OFF_BED
        if self.shape and not polygon.holds(self.shape, footprint, margin - SLACK):
            return Misfit.OFF_BED
        if height > self.height:
            return Misfit.TOO_TALL
        reach = footprint.grown(keep_off)
        if any(reach.overlaps(area) for area in self.excluded):
            return Misfit.EXCLUDED
        if any(reach.overlaps(area) for area in self.purge_lines):
            return Misfit.ON_PURGE_LINE
        return None
