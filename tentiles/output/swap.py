"""Change several files of a folder together, or not at all.

New files are written aside. Then a journal lists the renames, and they are made. While the journal
exists they can be undone: at once after an error, or by the next run after a kill.
"""

import contextlib
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..errors import TentilesError
from .manifest import is_inside

_WORK = ".tentiles-work"
_JOURNAL = f"{_WORK}/journal.json"
_PATIENCE = 120  # seconds


def lock_for(
    folder: Path, purpose: str, timeout: float
) -> contextlib.AbstractContextManager[object]:
    """A lock that this user's runs share. It raises TimeoutError; a negative timeout never does."""
    from filelock import FileLock

    identity = os.fsencode(f"{Path.home()}\0{folder.resolve()}{purpose}")
    name = f"tentiles-{hashlib.sha256(identity).hexdigest()[:24]}.lock"
    return FileLock(Path(tempfile.gettempdir(), name), timeout=timeout)


@contextlib.contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold the folder against other runs, with anything half done rolled back."""
    try:
        with lock_for(folder, "", _PATIENCE):
            _undo(folder)
            yield
    except TimeoutError:
        raise TentilesError(
            f"Another run of tentiles is writing to {folder}. Try again after it."
        ) from None
    except OSError as error:
        raise TentilesError(
            f"Cannot write to {folder}: {error.strerror or error}. Nothing there has changed. "
            "Check the permissions and the free space, and close programs that have its files open."
        ) from None


def swap(
    folder: Path, new: Mapping[str, bytes], remove: list[str], rename: Mapping[str, str]
) -> None:
    """Remove, rename and write files, by their paths in a folder that is held `exclusive`."""
    moves = [(name, f"{_WORK}/old/{number}") for number, name in enumerate(remove)]
    moves += rename.items()
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        (folder / _WORK / "old").mkdir(parents=True)
        for number, (name, data) in enumerate(new.items()):
            (folder / _WORK / str(number)).write_bytes(data)
            moves.append((f"{_WORK}/{number}", name))
        (folder / _WORK / "moves").write_text(json.dumps(moves), encoding="ascii")
        (folder / _WORK / "moves").rename(folder / _JOURNAL)
        for source, target in moves:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / source).rename(folder / target)
        (folder / _JOURNAL).unlink()
    finally:
        _undo(folder)
        _remove_if_empty([*_subfolders(folder, remove), *created])


def _undo(folder: Path) -> None:
    if (folder / _JOURNAL).is_file():
        moves = json.loads((folder / _JOURNAL).read_bytes())
        moves = [(old, new) for old, new in moves if is_inside(old) and is_inside(new)]
        for source, target in reversed(moves):
            was_made = os.path.lexists(folder / target) and not os.path.lexists(folder / source)
            if was_made:
                (folder / target).rename(folder / source)
        (folder / _JOURNAL).unlink()
        _remove_if_empty(_subfolders(folder, [target for _, target in moves]))
    if (folder / _WORK).is_dir():
        shutil.rmtree(folder / _WORK)


def _subfolders(folder: Path, names: Iterable[str]) -> list[Path]:
    return [(folder / name).parent for name in names if "/" in name]


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.rmdir()
