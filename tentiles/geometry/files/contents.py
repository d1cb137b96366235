"""What a mesh file holds, how much of it is read, and what a slicer's dialect adds to a 3MF."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ...errors import UnreadableError
from ..area import Area, Point
from ..mesh import Array, Mesh

LARGEST_FILE = 1 << 30  # bytes
MOST_TRIANGLES_READ = 5_000_000
MOST_VERTICES_READ = 3 * MOST_TRIANGLES_READ
MOST_PLACED_MESHES = 20_000


class ProjectPlate(NamedTuple):
    """One of the beds that a slicer's project lays out side by side."""

    number: int  # from 1, as the slicer shows it
    origin: Point  # where its bed's 0, 0 lies in the file


@dataclass(frozen=True, eq=False)
class PlacedMesh:
    """A mesh in its place, in millimetres. Copies share one `mesh`."""

    mesh: Mesh
    matrix: Array = field(default_factory=lambda: np.eye(4))
    item: int = 0  # the meshes of one object on the bed have the same number
    name: str = ""  # of that object
    plate: ProjectPlate | None = None
    unjoined: Mesh | None = None  # as a slicer loads it, if the reader has joined vertices
    matrix_in_slicer: Array | None = None  # if PrusaSlicer passes over a transform of the file


class Flaw(NamedTuple):
    """A fault in a file that could still be read."""

    rule: str
    detail: str = ""
    is_harmless: bool = True  # whether slicers read the file as was meant


@dataclass(frozen=True, eq=False)
class Contents:
    """All that was read from one file."""

    parts: tuple[PlacedMesh, ...]  # what is printed
    metadata: Mapping[str, bytes] = field(default_factory=dict)  # a 3MF's slicer files, by name
    negatives: tuple[PlacedMesh, ...] = ()  # what a slicer cuts out of the same item
    flaws: tuple[Flaw, ...] = ()
    left_out: tuple[str, ...] = ()  # what was not looked at, and why
    is_project: bool = False  # whether a slicer has laid it out on beds
    is_one_mesh: bool = False  # whether slicers take all the `parts` for a single mesh
    is_welded_by_slicer: bool = True  # which is not so in an OBJ or a 3MF
    is_gcode: bool = False  # whether it is a sliced job, which has no mesh by design


def require_at_most(count: int, limit: int, what: str) -> None:
    """Stop reading a file that is past a limit."""
    if count > limit:
        raise UnreadableError("too-large", f"it has more than {limit:,} {what}")


class Use(Enum):
    """What a slicer does with a mesh."""

    PRINTED = auto()
    NEGATIVE = auto()  # cut out of the object
    SETTING = auto()  # a modifier, or a blocker or enforcer of support


class Notes(NamedTuple):
    """What a dialect is shown of a package."""

    member: Callable[[str], bytes | None]  # a small file by its name; None if there is none
    metadata: Mapping[str, str]  # the model's
    object_metadata: Mapping[int, Mapping[str, str]]  # by the object's id


class Project:
    """What a slicer has noted about objects, which go by their ids. These answers are for none."""

    is_laid_out = False  # whether the objects stand where they will be printed

    def name_of(self, object_id: int) -> str:
        """The name that the slicer shows; empty if it has noted none."""
        return ""

    def ranges_of(self, object_id: int) -> list[tuple[slice, Use]] | None:
        """The ranges of triangles in an object's mesh; None if it is one mesh to print."""
        return None

    def use_of(self, object_id: int, position: int, component_id: int) -> Use:
        """What becomes of the component at a position in an object's list."""
        return Use.PRINTED

    def plate_of(self, object_id: int, copy: int, centre: Point) -> ProjectPlate | None:
        """The plate of an object's copy, which counts from 0; None if there is only one bed."""
        return None


# Gives None for a package that is not its slicer's.
Dialect = Callable[[Notes], Project | None]


def bed_around(corners: Iterable[str]) -> Area:
    """The rectangle round a bed whose corners are written "250x210". Raises ValueError."""
    points = []
    for corner in corners:
        x, y = corner.split("x")
        points.append((float(x), float(y)))
    bed = Area.around(points)
    if not (0 < bed.width < 1e6 and 0 < bed.depth < 1e6):
        raise ValueError("the bed has no size")
    return bed
