"""Where the objects of a file stand on a printer's bed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from ..geometry.area import Area, Point
from ..geometry.bed import SLACK, Bed, Misfit
from ..geometry.files.contents import ProjectPlate
from ..geometry.mesh import Array
from .bodies import TOUCH

_UNTURNED = np.eye(3)
_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Stand:
    """The move that takes a file's coordinates to a bed's: a turn about Z, and then a shift."""

    bed: Bed
    shift: Array
    turn: Array

    @classmethod
    def as_placed(cls, bed: Bed, plate: ProjectPlate | None) -> "Stand":
        """Where the file puts an object, on its own plate."""
        x, y = plate.origin if plate else (0, 0)
        return cls(bed, np.array([-x, -y, 0.0]), _UNTURNED)

    @classmethod
    def set_down(cls, bed: Bed, points: Array) -> "Stand":
        """On the bed the same way up: in the middle or a corner, and turned across if need be."""
        stands = [own for turn in (_UNTURNED, _QUARTER_TURN) for own in _spots(bed, points, turn)]
        for tolerated in ((None, Misfit.ON_PURGE_LINE), (Misfit.EXCLUDED,)):
            for stand in stands:
                if stand.misfit(points) in tolerated:
                    return stand
        return stands[0]

    @property
    def floor(self) -> float:
        """The bed's height in the file."""
        return -float(self.shift[2])

    def onto_bed(self, points: Array) -> Array:
        """From the file's coordinates."""
        return points @ self.turn.T + self.shift

    def in_file(self, points: Sequence[Point]) -> Array:
        """Where some points of the bed lie in the file."""
        return (np.array([(x, y, 0) for x, y in points]) - self.shift) @ self.turn

    def misfit(self, points: Array) -> Misfit | None:
        """The bed's answer for the box round some points of the file."""
        points = self.onto_bed(points)
        x0, y0, _ = points.min(axis=0)
        x1, y1, height = points.max(axis=0)
        box = Area(x0, y0, x1, y1)
        misfit = self._misfit(box, height)
        if misfit is not Misfit.OFF_BED or not self.bed.area.grown(TOUCH).holds(box):
            return misfit
        # A box may have its corners off a round bed that holds all of the points.
        hull = shapely.get_coordinates(shapely.multipoints(points[:, :2]).convex_hull)
        misfits = {self._misfit(Area(x, y, x, y), height) for x, y in hull}
        return next((own for own in Misfit if own in misfits), None)

    def _misfit(self, footprint: Area, height: float) -> Misfit | None:
        return self.bed.misfit(footprint, height - TOUCH, margin=SLACK - TOUCH)


def _spots(bed: Bed, points: Array, turn: Array) -> list[Stand]:
    turned = points @ turn.T
    low = turned.min(axis=0)
    high = turned.max(axis=0)
    area = bed.area
    middle = tuple(np.array(area.centre) - (low + high)[:2] / 2)
    across = (area.x1 - high[0], area.x0 - low[0])
    along = (area.y1 - high[1], area.y0 - low[1])
    shifts = [middle, *product(across, along)]
    return [Stand(bed, np.array([x, y, -low[2]]), turn) for x, y in shifts]
