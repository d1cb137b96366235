"""Read a mesh file of either format."""

from pathlib import Path

from ..errors import UnreadableError
from . import stl, threemf_read
from .contents import LARGEST_FILE, Contents, require_at_most

SUFFIXES = (".stl", ".3mf")


def read(path: Path) -> Contents:
    try:
        require_at_most(path.stat().st_size, LARGEST_FILE, "bytes")
        if not path.is_file():
            raise UnreadableError("unreadable", "it is not a regular file")
        return threemf_read.read(path) if path.suffix.lower() == ".3mf" else stl.read(path)
    except OSError as error:
        raise UnreadableError("unreadable", error.strerror or str(error)) from None
