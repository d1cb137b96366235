"""Read a mesh file of any format that is checked."""

from collections.abc import Sequence
from pathlib import Path

from ...disk import ZIP
from ...errors import UnreadableError
from . import polygons, stl, threemf_read
from .contents import LARGEST_FILE, Contents, Dialect, require_at_most

_PLAIN_READERS = {".stl": stl.read, ".obj": polygons.read_obj, ".ply": polygons.read_ply}
SUFFIXES = (".3mf", *_PLAIN_READERS)
_LFS_POINTER = b"version https://git-lfs"


def read(path: Path, dialects: Sequence[Dialect] = ()) -> Contents:
    """Raises UnreadableError. Without its slicer's dialect, a project is read as a plain 3MF."""
    try:
        require_at_most(path.stat().st_size, LARGEST_FILE, "bytes")
        if not path.is_file():
            raise UnreadableError("unreadable", "it is not a regular file")
        suffix = path.suffix.lower()
        with path.open("rb") as file:
            head = file.read(len(_LFS_POINTER))
        if is_lfs_pointer(head):
            why = "it is a Git LFS pointer: check the repository out with LFS"
            raise UnreadableError("unreadable", why)
        if suffix == ".3mf":
            return threemf_read.read(path, dialects)
        try:
            return _PLAIN_READERS.get(suffix, stl.read)(path)
        except UnreadableError:
            if not head.startswith(ZIP):
                raise
        why = f"it is a ZIP archive, perhaps a 3MF, with a name that ends in {suffix}"
        raise UnreadableError("unreadable", why)
    except OSError as error:
        raise UnreadableError("unreadable", error.strerror or str(error)) from None


def is_lfs_pointer(head: bytes) -> bool:
    """Whether a file that begins so only stands for one that Git LFS keeps elsewhere."""
    return head.startswith(_LFS_POINTER)
