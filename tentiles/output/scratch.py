"""A folder for unchecked work inside a build's folder, which no later run leaves lying.

It is inside, since a sandboxed slicer cannot see the system's temporary files.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..disk import lock_for
from ..errors import TentilesError

_PREFIX = ".tentiles-slice-"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A new empty folder. Runs that want one in the same place take turns."""
    try:
        with lock_for(folder, _PREFIX, timeout=-1):
            _remove_all(folder)
            with tempfile.TemporaryDirectory(dir=folder, prefix=_PREFIX) as scratch:
                yield Path(scratch)
    except OSError as error:
        raise TentilesError(
            f"Cannot write to {folder}: {error.strerror}. Check its permissions and free space."
        ) from None


def clear_scratch(folder: Path) -> None:
    """Remove what a killed run left, but not the folder of one that is still at work."""
    if any(folder.glob(f"{_PREFIX}*")):
        with suppress(TimeoutError), lock_for(folder, _PREFIX, timeout=0):
            _remove_all(folder)


def _remove_all(folder: Path) -> None:
    for path in folder.glob(f"{_PREFIX}*"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
