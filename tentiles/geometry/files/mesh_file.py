"""Read a mesh file of either format."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...errors import UnreadableError
from . import stl, threemf_read
from .contents import LARGEST_FILE, Contents, require_at_most
from .dialect import Dialect

SUFFIXES = (".stl", ".3mf")
_OTHER_THINGS = {  # what a file that cannot be read may be, by how it begins
    rb"\Z": "it is empty",
    rb"version https://git-lfs": "it is a Git LFS pointer: check the repository out with LFS",
    rb"(?i)\s*<(!doctype html|html)": "it is a web page, saved in place of the file that it shows",
}
_WRONG_SUFFIX = {
    ".stl": {rb"PK\x03\x04": "it is a ZIP archive, perhaps a 3MF, with the name of an STL"},
    ".3mf": {rb"\s*solid\b": "it is an STL with the name of a 3MF"},
}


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
        head = file.read(1024)
    for start, what in (_OTHER_THINGS | _WRONG_SUFFIX.get(path.suffix.lower(), {})).items():
        if re.match(start, head):
            raise UnreadableError("unreadable", what)
