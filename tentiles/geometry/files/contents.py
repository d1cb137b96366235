"""What a mesh file holds, whatever its format, and how much of it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...errors import UnreadableError
from ..area import Point
from ..mesh import Array, Mesh

LARGEST_FILE = 1 << 30  # bytes
MOST_TRIANGLES_READ = 5_000_000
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
    is_gcode: bool = False  # whether it is a sliced job, which has no mesh by design


def require_at_most(count: int, limit: int, what: str) -> None:
    """Stop reading a file that is past a limit."""
    if count > limit:
        raise UnreadableError("too-large", f"it has more than {limit:,} {what}")
