"""Read a mesh file of any format that is checked."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from ...disk import ZIP
from ...errors import UnreadableError
from .contents import LARGEST_FILE, Contents, Dialect, require_at_most

# Each reader's module is loaded with the first file that needs it.
_READERS = {".3mf": ".threemf_read", ".stl": ".stl", ".obj": ".obj", ".ply": ".ply"}
SUFFIXES = tuple(_READERS)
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
        module = import_module(_READERS.get(suffix, ".stl"), __package__)
        reader: Callable[..., Contents] = module.read
        if suffix == ".3mf":
            return reader(path, dialects)
        try:
            return reader(path)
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
