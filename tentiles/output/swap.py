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
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..errors import TentilesError
from .manifest import is_inside

WORK = ".tentiles-work"
_JOURNAL = f"{WORK}/journal.json"
_PATIENCE = 120  # seconds


@contextlib.contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold the folder against other runs, with anything half done rolled back."""
    from filelock import FileLock, Timeout

    name = hashlib.sha256(os.fsencode(f"{Path.home()}\0{folder.resolve()}")).hexdigest()[:24]
    try:
        with FileLock(Path(tempfile.gettempdir(), f"tentiles-{name}.lock"), timeout=_PATIENCE):
            _undo(folder)
            yield
    except Timeout:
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
    moves = [(name, f"{WORK}/old/{number}") for number, name in enumerate(remove)] + list(
        rename.items()
    )
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        (folder / WORK / "old").mkdir(parents=True)
        for number, (name, data) in enumerate(new.items()):
            (folder / WORK / str(number)).write_bytes(data)
            moves.append((f"{WORK}/{number}", name))
        (folder / WORK / "moves").write_text(json.dumps(moves), encoding="ascii")
        (folder / WORK / "moves").rename(folder / _JOURNAL)
        for source, target in moves:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / source).rename(folder / target)
        (folder / _JOURNAL).unlink()
    finally:
        _undo(folder)
        _prune([(folder / name).parent for name in remove if "/" in name] + created)


def _undo(folder: Path) -> None:
    if (folder / _JOURNAL).is_file():
        moves = json.loads((folder / _JOURNAL).read_bytes())
        for source, target in reversed(moves):
            was_made = os.path.lexists(folder / target) and not os.path.lexists(folder / source)
            if was_made and is_inside(source) and is_inside(target):
                (folder / target).rename(folder / source)
        (folder / _JOURNAL).unlink()
        _prune(
            [(folder / target).parent for _, target in moves if "/" in target and is_inside(target)]
        )
    if (folder / WORK).is_dir():
        shutil.rmtree(folder / WORK)


def _prune(folders: list[Path]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.rmdir()  # only if it is empty
