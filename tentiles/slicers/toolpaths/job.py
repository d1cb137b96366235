"""A plate beside its G-code: which strokes belong to which piece, and in which colour."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np
import shapely

from ...geometry.mesh import Array, Mesh
from ...geometry.regions import Region, from_section
from ...pieces.batch import Colours
from ...plates.pauses import known_pause, pause_of
from ...plates.plate import MeshedPiece, Placement, Plate
from ...plates.printer import Printer
from ...validator.topology import solid_of
from .gcode import CUSTOM, SKIRTS, TOWER, Gcode, Moves

SAME_HEIGHT = 2e-3  # mm: G-code rounds to half of this
ASTRAY = 0.15  # mm that a stroke's middle may lie on the wrong side of an edge
_REACH = 0.45  # mm: a stroke this near a piece is the piece's; the gap between two is 1 or more
_WIDEST = 2.0  # mm: a very short stroke's rounded figures can give any width


class Cure(Enum):
    """What `slice` can change by itself, before it tries again."""

    NO_SKIRT = auto()
    STEP_ASIDE = auto()  # move off the pieces before the change
    NO_PRIMING = auto()
    ANOTHER_RUN = auto()  # PrusaSlicer 2.9.2 now and then misplaces a wipe tower


@dataclass(frozen=True)
class Fault:
    """Why G-code would not print as previewed."""

    cause: str  # completes "The G-code for this plate ..."
    remedy: str
    cure: Cure | None = None


@dataclass(frozen=True)
class Strokes(Moves):
    """Moves that lay plastic. Their ends are seen from above: (n, 2, 2)."""

    heights: Array  # of the nozzle over the bed
    widths: Array  # that the filament which is fed gives

    def in_layer(self, z: float) -> "Strokes":
        """Those of the layer that ends at a height."""
        return self.only(np.abs(self.heights - z) < SAME_HEIGHT)

    def about(self, x: float, y: float) -> "Strokes":
        """With their places measured from a point."""
        return replace(self, ends=self.ends - (x, y))

    def repeats(self, other: "Strokes") -> bool:
        """Whether they differ from others only by rounding."""
        names = ("tools", "roles", "feeds", "ends", "heights")
        differences = (np.abs(getattr(self, name) - getattr(other, name)) for name in names)
        return len(self) == len(other) and all(own.max() < SAME_HEIGHT for own in differences)

    @property
    def middles(self) -> Array:
        """One point for each."""
        return (self.ends[:, 0] + self.ends[:, 1]) / 2

    @property
    def paths(self) -> Array:
        """A shapely line for each."""
        return shapely.linestrings(self.ends)


@dataclass(frozen=True)
class Job:
    """What was asked for, and what the slicer made of it."""

    plate: Plate
    gcode: Gcode
    printer: Printer  # with the G-code that the slicer was to write for a change
    z_offset: float = 0.0  # that the slicer adds to every height, to make up for the printer
    volume_per_feed: float = 2.405  # mm³ in a millimetre of filament

    @cached_property
    def strokes(self) -> Strokes:
        """All the lines of plastic."""
        moves = self.gcode.moves
        laid = moves.only((moves.feeds > 0) & (moves.lengths > 0))
        heights = laid.ends[:, 1, 2] - self.z_offset
        layers = self.plate.layers
        thickness = np.where(heights < layers.first + SAME_HEIGHT, layers.first, layers.height)
        cross_section = laid.feeds * self.volume_per_feed / laid.lengths
        rounded_sides = thickness * (1 - np.pi / 4)
        widths = np.minimum(cross_section / thickness + rounded_sides, _WIDEST)
        flat = laid.ends[:, :, :2]
        return Strokes(laid.lines, laid.tools, laid.roles, laid.feeds, flat, heights, widths)

    def strokes_of(self, *roles: str) -> Strokes:
        """Those that the slicer gives one of these roles."""
        return self.strokes.only(self.strokes.has_role(*roles))

    @cached_property
    def piece_strokes(self) -> Strokes:
        """All but the printer's own purge line, the skirt and the tower."""
        return self.strokes.only(~self.strokes.has_role(CUSTOM, TOWER, *SKIRTS))

    @cached_property
    def strokes_on(self) -> dict[Placement, Strokes]:
        """Those that start and end on each placed piece, about its centre."""
        starts, ends = self.piece_strokes.ends.transpose(1, 2, 0).copy()
        left, front = np.minimum(starts, ends)
        right, back = np.maximum(starts, ends)
        strokes = {}
        is_nested = _have_overlapping_bounds(self.plate)
        for placement in self.plate.placements:
            x0, y0, x1, y1 = placement.footprint.grown(_REACH)
            own = np.flatnonzero((left > x0) & (front > y0) & (right < x1) & (back < y1))
            near = self.piece_strokes.only(own).about(placement.x, placement.y)
            if is_nested:
                hull = _hull(placement.piece)
                near = near.only(
                    shapely.contains_xy(hull, near.ends[:, :, 0], near.ends[:, :, 1]).all(axis=1)
                )
            strokes[placement] = near
        return strokes

    @cached_property
    def distinct(self) -> dict[Placement, Strokes]:
        """`strokes_on`, less each copy that is printed just as an earlier one is."""
        firsts: dict[tuple[MeshedPiece, Colours], Strokes] = {}
        distinct = {}
        for placement, strokes in self.strokes_on.items():
            first = firsts.setdefault((placement.piece, placement.colours), strokes)
            if strokes is first or not strokes.repeats(first):
                distinct[placement] = strokes
        return distinct

    def is_in_print(self, lines: Array | int) -> Array:
        """Whether lines come after the start G-code, and before the end G-code."""
        first, last = self.piece_strokes.lines[[0, -1]]
        return (lines > first) & (lines < last)

    @cached_property
    def stops(self) -> dict[int, str]:
        """By line, each command for which some printer or host stops, and the change's own."""
        pauses = (pause_of(self.printer.change_gcode).upper(), "@PAUSE")
        return {
            line: command
            for line, command in self.gcode.commands
            if command in pauses or known_pause(command)
        }

    @cached_property
    def change_lines(self) -> list[int]:
        """The stops that have the change's own command, in mid-print."""
        pause = pause_of(self.printer.change_gcode).upper()
        return [line for line, own in self.stops.items() if own == pause and self.is_in_print(line)]


def _have_overlapping_bounds(plate: Plate) -> bool:
    """Whether rows interlock, so that a rectangle round one piece cuts into another's."""
    boxes = [shapely.box(*placement.footprint.grown(_REACH)) for placement in plate.placements]
    return shapely.STRtree(boxes).query(boxes).shape[1] > len(boxes)


@lru_cache(maxsize=256)
def _hull(piece: MeshedPiece) -> Region:
    hull = shapely.multipoints(piece.whole.vertices[:, :2]).convex_hull.buffer(_REACH)
    shapely.prepare(hull)
    return hull


@lru_cache(maxsize=256)
def section(mesh: Mesh, z: float) -> Region:
    """What a mesh has at a height."""
    return from_section(_solid(mesh).slice(z))


_solid = lru_cache(maxsize=16)(solid_of)
