"""Write files so that a full disk or a kill loses nothing.

To change several files of a folder together, the new ones are written aside. Then a journal lists
the renames, and they are made. While the journal exists they can be undone: at once after an
error, or by `recover` after a kill.
"""

import contextlib
import hashlib
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from .errors import TentilesError
from .interrupts import uninterrupted

ZIP = b"PK\3\4"  # how such a file begins
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"))
_WORK = ".tentiles-work"
_JOURNAL = f"{_WORK}/journal.json"
_PATIENCE = 120  # seconds


def user_folder(purpose: Literal["cache", "data"]) -> Path:
    """Ours, among the user's. The XDG variables count on every system."""
    chosen = Path(os.environ.get(f"XDG_{purpose.upper()}_HOME", ""))
    if chosen.is_absolute():
        return chosen / "tentiles"
    import platformdirs

    if purpose == "cache":
        return platformdirs.user_cache_path("tentiles")
    return platformdirs.user_data_path("tentiles", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Make or replace a file, and its folders. After an OSError, an earlier file is as it was."""
    try:
        if path.parent in _STREAM_FOLDERS or path.is_fifo() or path.is_char_device():
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".tentiles-{secrets.token_hex(8)}")
    try:
        aside.write_bytes(data)
        if path.exists():
            shutil.copymode(path, aside)
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


class _Move(NamedTuple):
    source: str
    target: str
    checksum: str = ""  # of a new file, by which a later edit is known


def is_file(path: str | Path) -> bool:
    """False, not an error as with Path, where the user may not look or the name is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def checksum_of(path: Path) -> str | None:
    """The SHA-256 of a file; None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def recover(folder: Path) -> None:
    """Put back a folder in which a run was killed. Call it before reading anything there."""
    if os.path.lexists(folder / _JOURNAL):
        with exclusive(folder):
            pass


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
            _undo(folder, _journal_in(folder))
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
    moves = [_Move(name, f"{_WORK}/old/{number}") for number, name in enumerate(remove)]
    moves += [_Move(name, backup) for name, backup in rename.items()]
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        (folder / _WORK / "old").mkdir(parents=True)
        for number, (name, data) in enumerate(new.items()):
            (folder / _WORK / str(number)).write_bytes(data)
            moves.append(_Move(f"{_WORK}/{number}", name, hashlib.sha256(data).hexdigest()))
        (folder / _WORK / "moves").write_text(json.dumps(moves), encoding="ascii")
        (folder / _WORK / "moves").rename(folder / _JOURNAL)
        for source, target, _ in moves:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / source).rename(folder / target)
        (folder / _JOURNAL).unlink()
    finally:
        with uninterrupted():
            _undo(folder, moves)
            _remove_if_empty([*_subfolders(folder, remove), *created])


def _journal_in(folder: Path) -> list[_Move]:
    """The moves of a killed run. It may come with someone else's folder, so it is not trusted."""
    if not (folder / _JOURNAL).is_file():
        return []
    try:
        moves = [_Move(*move) for move in json.loads((folder / _JOURNAL).read_bytes())]
        paths = [folder / name for move in moves for name in (move.source, move.target)]
        if not all(path.parent.resolve().is_relative_to(folder.resolve()) for path in paths):
            raise ValueError("it leads out of its folder")
    except (ValueError, TypeError, RuntimeError) as error:
        raise TentilesError(
            f"A run was cut short in {folder}, and its journal cannot be followed ({error}). "
            f"The earlier files are in {folder / _WORK}. Move that away, and build again."
        ) from None
    return moves


def _undo(folder: Path, moves: list[_Move]) -> None:
    """A file that was edited in the meantime stays, in the place of the one that it replaced."""
    if (folder / _JOURNAL).is_file():
        for source, target, checksum in reversed(moves):
            was_made = os.path.lexists(folder / target) and not os.path.lexists(folder / source)
            is_edited = checksum and checksum != checksum_of(folder / target)
            if was_made and not is_edited:
                (folder / source).parent.mkdir(parents=True, exist_ok=True)
                (folder / target).rename(folder / source)
        (folder / _JOURNAL).unlink()
        _remove_if_empty(_subfolders(folder, [move.target for move in moves]))
    if (folder / _WORK).is_dir():
        shutil.rmtree(folder / _WORK)


def _subfolders(folder: Path, names: Iterable[str]) -> list[Path]:
    return [(folder / name).parent for name in names if "/" in name]


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.rmdir()
