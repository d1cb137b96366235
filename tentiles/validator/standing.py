"""Where the objects of a file stand on a printer's bed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from ..geometry.area import Area, Point
from ..geometry.bed import SLACK, Bed, Misfit
from ..geometry.files.contents import ProjectPlate
from ..geometry.mesh import Array, box_round
from ..geometry.regions import Region
from .bodies import TOUCH

_UNTURNED = np.eye(3)
_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
_SLANTS = np.radians(np.arange(0, 180, 0.25))
_MOST_SLANTS_TRIED = 8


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
        """On the bed the same way up: in the middle or a corner, and turned if need be."""
        box = box_round(points)
        middle, *_ = _spots(bed, box, _UNTURNED)
        if middle._misfit(middle.onto_bed(box)) is None:
            return middle
        points = _prism_round(points)
        stands = [own for turn in _turns(bed, points) for own in _spots(bed, points, turn)]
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
        """The bed's answer for some points of the file."""
        points = self.onto_bed(points)
        misfit = self._misfit(points)
        if misfit in (None, Misfit.TOO_TALL, Misfit.ON_PURGE_LINE):
            return misfit
        # The box round the points may reach where they do not.
        hull = _hull(points)
        if misfit is Misfit.EXCLUDED:
            is_met = any(hull.intersects(shapely.box(*area)) for area in self.bed.excluded)
            return misfit if is_met else None
        if not self.bed.shape:
            return misfit
        top = points[:, 2].max()
        misfits = {self._misfit(np.array([[x, y, top]])) for x, y in shapely.get_coordinates(hull)}
        return next((own for own in Misfit if own in misfits), None)

    def _misfit(self, on_bed: Array) -> Misfit | None:
        """For the box round some points."""
        (x0, y0, _), (x1, y1, height) = box_round(on_bed)
        return self.bed.misfit(Area(x0, y0, x1, y1), height - TOUCH, margin=SLACK - TOUCH)


def _hull(points: Array) -> Region:
    """Seen from above."""
    return shapely.linestrings(np.concatenate([points[:, :2], points[:1, :2]])).convex_hull


def _prism_round(points: Array) -> Array:
    """A few points that take up the same room on a bed."""
    outline = shapely.get_coordinates(_hull(points))
    heights = box_round(points)[:, 2]
    return np.concatenate([np.insert(outline, 2, z, axis=1) for z in heights])


def _turns(bed: Bed, points: Array) -> Iterator[Array]:
    """None and a quarter; then the slants that leave most room, each also half a turn further."""
    yield from (_UNTURNED, _QUARTER_TURN)
    flat = points[:, 0] + 1j * points[:, 1]
    sides = np.diff(flat)
    squared_up = -np.angle(sides[np.argsort(-np.abs(sides))[:_MOST_SLANTS_TRIED]])
    angles = np.concatenate([squared_up, squared_up + np.pi / 2, _SLANTS])
    room = np.array([_room(bed.area, flat * np.exp(1j * angle)) for angle in angles])
    for best in np.argsort(-room.round(3), kind="stable")[:_MOST_SLANTS_TRIED]:
        for angle in (angles[best], angles[best] + np.pi):
            cos, sin = np.cos(angle), np.sin(angle)
            yield np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _room(area: Area, flat: Array) -> float:
    return min(area.width - np.ptp(flat.real), area.depth - np.ptp(flat.imag))


def _spots(bed: Bed, points: Array, turn: Array) -> list[Stand]:
    low, high = box_round(points @ turn.T)
    area = bed.area
    middle = tuple(np.array(area.centre) - (low + high)[:2] / 2)
    across = (area.x1 - high[0], area.x0 - low[0])
    along = (area.y1 - high[1], area.y0 - low[1])
    shifts = [middle, *product(across, along)]
    return [Stand(bed, np.array([x, y, -low[2]]), turn) for x, y in shifts]
