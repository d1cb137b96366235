"""What a slicer's own files in a 3MF add to the model. Each slicer's folder has its dialect."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Project:
    """What a slicer has noted about the objects of a 3MF. Objects go by their ids."""

    # Where one mesh holds several: the ranges of its triangles that are printed.
    printed_ranges: Mapping[int, list[slice]] = field(default_factory=dict)


@dataclass(frozen=True)
class Dialect:
    """How to read one slicer's notes."""

    files: tuple[str, ...]  # the members that it reads; a package with the first is the slicer's
    read: Callable[[Mapping[str, bytes]], Project]  # is given those members, by name
