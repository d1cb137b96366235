"""Read a mesh file of either format."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import UnreadableError
from . import stl, threemf_read
from .contents import LARGEST_FILE, Contents, require_at_most
from .dialect import Dialect

SUFFIXES = (".stl", ".3mf")


def read(path: Path, dialects: Sequence[Dialect] = ()) -> Contents:
    """Raises UnreadableError. Without its slicer's dialect, a project is read as a plain 3MF."""
    try:
        require_at_most(path.stat().st_size, LARGEST_FILE, "bytes")
        if not path.is_file():
            raise UnreadableError("unreadable", "it is not a regular file")
        if path.suffix.lower() == ".3mf":
            return threemf_read.read(path, dialects)
        return stl.read(path)
    except OSError as error:
        raise UnreadableError("unreadable", error.strerror or str(error)) from None
