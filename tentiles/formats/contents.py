"""What a mesh file holds, whatever its format, and how much of it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..errors import UnreadableError
from ..geometry.mesh import Array, Mesh

LARGEST_FILE = 1 << 30  # bytes
MOST_TRIANGLES_READ = 5_000_000
MOST_PLACED_MESHES = 20_000


@dataclass(frozen=True, eq=False)
class PlacedMesh:
    """A mesh in its place, in millimetres. Copies share one `mesh`."""

    mesh: Mesh
    matrix: Array = field(default_factory=lambda: np.eye(4))
    item: int = 0  # the meshes of one object on the bed have the same number


@dataclass(frozen=True, eq=False)
class Contents:
    """All that was read from one file."""

    parts: tuple[PlacedMesh, ...]
    metadata: Mapping[str, bytes] = field(default_factory=dict)  # a 3MF's slicer files, by name
    package_fault: str = ""  # what lib3mf objects to
    lacks_thumbnail: bool = False
    left_out: tuple[str, ...] = ()


def require_at_most(count: int, limit: int, what: str) -> None:
    """Stop reading a file that is past a limit."""
    if count > limit:
        raise UnreadableError("too-large", f"it has more than {limit:,} {what}")
