"""What a slicer's own notes in a 3MF add to the model. Each slicer's folder has its dialect."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from ..area import Area, Point
from .contents import ProjectPlate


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
