"""What a mesh file holds, whatever its format, and how much of it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..errors import UnreadableError
from ..geometry.mesh import Array, Mesh

LARGEST_FILE = 1 << 30
MOST_TRIANGLES = 5_000_000
MOST_PARTS = 20_000


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh in its place, in millimetres. Instances share one `mesh`."""

    mesh: Mesh
    matrix: Array = field(default_factory=lambda: np.eye(4))
    item: int = 0  # parts of one object have the same number


@dataclass(frozen=True, eq=False)
class Contents:
    parts: tuple[Part, ...]
    metadata: Mapping[str, bytes] = field(default_factory=dict)  # a 3MF's slicer files, by name
    package_fault: str = ""  # what lib3mf objects to
    lacks_thumbnail: bool = False
    left_out: tuple[str, ...] = ()


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UnreadableError("too-large", f"it has more than {limit:,} {what}")
