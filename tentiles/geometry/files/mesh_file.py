"""Read a mesh file of either format."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import UnreadableError
from . import stl, threemf_read
from .contents import LARGEST_FILE, Contents, Dialect, require_at_most

SUFFIXES = (".stl", ".3mf")
_LFS_POINTER = b"version https://git-lfs"
_ZIP = b"PK\3\4"


def read(path: Path, dialects: Sequence[Dialect] = ()) -> Contents:
    """Raises UnreadableError. Without its slicer's dialect, a project is read as a plain 3MF."""
    try:
        require_at_most(path.stat().st_size, LARGEST_FILE, "bytes")
        if not path.is_file():
            raise UnreadableError("unreadable", "it is not a regular file")
        try:
            if path.suffix.lower() == ".3mf":
                return threemf_read.read(path, dialects)
            return stl.read(path)
        except UnreadableError:
            _require_no_other_thing(path)
            raise
    except OSError as error:
        raise UnreadableError("unreadable", error.strerror or str(error)) from None


def _require_no_other_thing(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(len(_LFS_POINTER))
    if head == _LFS_POINTER:
        why = "it is a Git LFS pointer: check the repository out with LFS"
        raise UnreadableError("unreadable", why)
    if head.startswith(_ZIP) and path.suffix.lower() == ".stl":
        why = "it is a ZIP archive, perhaps a 3MF, with the name of an STL"
        raise UnreadableError("unreadable", why)
