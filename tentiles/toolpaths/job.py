"""A plate beside its G-code: which strokes belong to which piece, and in which colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np
import shapely

from ..formats.gcode import CUSTOM, Gcode, Stroke
from ..geometry.bed import Bed
from ..geometry.mesh import Array, Mesh
from ..geometry.regions import Region, from_section
from ..plates.plate import Placement, Plate
from ..printers.pauses import pause_of
from ..validator.topology import solid_of

SAME_HEIGHT = 1e-3  # mm
TOWER = "Wipe tower"
SKIRTS = ("Skirt", "Skirt/Brim")
_REACH = 0.45  # mm: a stroke this near a piece is the piece's; the gap between two is 1 or more


class Cure(Enum):
    """What `slice` can change by itself, before it tries again."""

    NO_SKIRT = auto()
    STEP_ASIDE = auto()  # move off the pieces before the change


@dataclass(frozen=True)
class Fault:
    """Why G-code would not print as previewed."""

    cause: str  # completes "The G-code for this plate ..."
    remedy: str
    cure: Cure | None = None


@dataclass(frozen=True)
class Strokes:
    """Many strokes, as one array for each of their fields."""

    lines: Array
    heights: Array
    tools: Array
    features: Array
    widths: Array
    ends: Array  # (n, 2, 2): the start and the end

    @classmethod
    def of(cls, strokes: Sequence[Stroke]) -> "Strokes":
        """From the parser's list."""
        return cls(
            lines=np.array([stroke.line for stroke in strokes], dtype=int),
            heights=np.array([stroke.z for stroke in strokes]),
            tools=np.array([stroke.tool for stroke in strokes], dtype=int),
            features=np.array([stroke.feature for stroke in strokes], dtype=object),
            widths=np.array([stroke.width for stroke in strokes]),
            ends=np.array([(stroke.start, stroke.end) for stroke in strokes]).reshape(-1, 2, 2),
        )

    def __len__(self) -> int:
        return len(self.lines)

    def only(self, mask: Array) -> "Strokes":
        """Some of them."""
        return Strokes(*(column[mask] for column in vars(self).values()))

    def in_layer(self, z: float) -> "Strokes":
        """Those of the layer that ends at a height."""
        return self.only(np.abs(self.heights - z) < SAME_HEIGHT)

    def has_feature(self, *features: str) -> Array:
        """For each, whether the slicer calls it one of these."""
        return np.logical_or.reduce([self.features == feature for feature in features])

    def about(self, x: float, y: float) -> "Strokes":
        """With their places measured from a point."""
        return Strokes(**vars(self) | {"ends": self.ends - (x, y)})

    @property
    def middles(self) -> Array:
        """One point for each."""
        return self.ends.mean(axis=1)

    @property
    def paths(self) -> Array:
        """A shapely line for each."""
        return shapely.linestrings(self.ends)


@dataclass(frozen=True)
class Job:
    """What was asked for, and what the slicer made of it."""

    plate: Plate
    gcode: Gcode
    bed: Bed
    change_gcode: str

    @cached_property
    def strokes(self) -> Strokes:
        """All but the printer's own purge line."""
        return Strokes.of([own for own in self.gcode.strokes if own.feature != CUSTOM])

    @cached_property
    def piece_strokes(self) -> Strokes:
        """All but the skirt and the tower too."""
        return self.strokes.only(~self.strokes.has_feature(TOWER, *SKIRTS))

    @cached_property
    def strokes_on(self) -> dict[Placement, Strokes]:
        """Each placed piece's, about its centre."""
        middles = self.piece_strokes.middles
        strokes = {}
        for placement in self.plate.placements:
            x0, y0, x1, y1 = placement.footprint.grown(_REACH)
            is_own: Array = np.all((middles > (x0, y0)) & (middles < (x1, y1)), axis=1)
            strokes[placement] = self.piece_strokes.only(is_own).about(placement.x, placement.y)
        return strokes

    @cached_property
    def stops(self) -> list[int]:
        """The lines at which the printer stops in mid-print. Start and end G-code may stop too."""
        first, last = self.piece_strokes.lines[[0, -1]]
        pause = pause_of(self.change_gcode)
        return [
            line
            for line, command in self.gcode.commands
            if first < line < last and (command == pause or command.split()[0] == "M600")
        ]


@lru_cache(maxsize=256)
def section(mesh: Mesh, z: float) -> Region:
    """What a mesh has at a height."""
    return from_section(solid_of(mesh).slice(z))
