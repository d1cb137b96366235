"""Whose files are whose in an output folder. Ours are those that match the manifest's checksums."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..commands import tentiles_command
from ..design.design import Design
from ..design.file import design_in, without_checksums
from ..design.paths import DESIGN_FILE, TABLE_FOLDER
from ..design.table import has_same_rows, table_options
from ..disk import checksum_of, exclusive, lock_for, swap
from ..errors import DesignError, TentilesError
from .earlier import backup_name, kept_with_inputs
from .manifest import (
    MANIFEST,
    Manifest,
    checksums,
    decode,
    is_input_copy,
    matches,
    read_manifest,
    with_files,
)

Checksums = Mapping[str, str]  # by path; an empty one matches no file
_PREFIX = ".tentiles-slice-"


def require_folder(folder: Path) -> None:
    """Refuse a path that has a file where a folder must be."""
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not path.is_dir():
            raise DesignError(
                f"{path} is a file, so nothing can be written in it. Give a folder with --out."
            )


def publish(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Replace the previous build. Gives notices for the user."""
    with exclusive(folder):
        _clear_scratch(folder)
        owned = _owned(folder)
        manifest = decode(files[MANIFEST])
        tables = [name for name in files if name.startswith(TABLE_FOLDER) and name in owned]
        theirs = _as_the_user_has_them(folder, files, tables, owned)
        files = {**files, **theirs}
        manifest = replace(manifest, files=manifest.files | checksums(theirs))
        unedited = [name for name in tables if matches(folder / name, owned[name])]
        # A user's file can be just what the build would write, as a font is. It stays theirs.
        borrowed = [
            name
            for name, checksum in manifest.files.items()
            if not owned.get(name) and matches(folder / name, checksum)
        ]
        borrowed += [name for name in theirs if name not in (*unedited, *borrowed)]
        manifest = replace(manifest, borrowed=borrowed)
        if owned:  # each may be the only copy, and the design that is kept needs it
            owned |= {name: "" for name in (*owned, *files) if is_input_copy(name)}
        way_back: list[str] = []
        backups: dict[str, bytes] = {}
        if owned and _is_other_design(folder / DESIGN_FILE, files[DESIGN_FILE]):
            is_edited = any(name not in unedited for name in tables if name in theirs)
            backups, way_back = _keep_earlier_set(folder, files, owned, is_edited)
            unedited = []
        previous = _unedited_previous(folder, files)
        kept_once = [name for name in unedited if _may_keep_once(folder, name, manifest, previous)]
        previous |= {_previous_name(name): checksum_of(folder / name) or "" for name in kept_once}
        files = {**files, MANIFEST: replace(manifest, previous=previous).encode()}
        return _replace(folder, files | backups, owned, kept_once) + way_back


def _keep_earlier_set(
    folder: Path, files: Mapping[str, bytes], owned: dict[str, str], is_table_edited: bool
) -> tuple[dict[str, bytes], list[str]]:
    """The backups to write, and their notices. `owned` learns which files may then be replaced."""
    replaced = [
        name
        for name, checksum in checksums(files).items()
        if name in owned and (folder / name).is_file() and not matches(folder / name, checksum)
    ]
    kept = kept_with_inputs(folder, replaced)
    notices = []
    for name in sorted(kept.keys() & {DESIGN_FILE, *replaced}):
        owned[name] = checksum_of(folder / name) or ""
        notices.append(_kept_notice(folder, name, kept[name].name))
    command = tentiles_command("build", folder / kept[DESIGN_FILE].name, "--out", folder)
    what = "design back, with the table as you edited it" if is_table_edited else "set back"
    return dict(kept.values()), [*notices, f"To get the earlier {what}, run: {command}"]


def _previous_name(name: str) -> str:
    path = PurePosixPath(name)
    return str(path.with_suffix(f".previous{path.suffix}"))


def _unedited_previous(folder: Path, files: Collection[str]) -> dict[str, str]:
    """The checksums of the tables that builds set aside, and that nobody edited or built since."""
    last = read_manifest(folder)
    listed = last.previous if last else {}
    return {
        name: checksum
        for name, checksum in listed.items()
        if name not in files and matches(folder / name, checksum)
    }


def _may_keep_once(folder: Path, table: str, new: Manifest, previous: Checksums) -> bool:
    """Whether a table changes, and no file of the user's has the name for its last version."""
    name = _previous_name(table)
    is_free = name in previous or not os.path.lexists(folder / name)
    return is_free and not matches(folder / table, new.files[table])


def _as_the_user_has_them(
    folder: Path, files: Mapping[str, bytes], tables: list[str], owned: Checksums
) -> dict[str, bytes]:
    """Files that say what the build's would: a table edited here, and the design from `init`."""
    theirs = {
        name: (folder / name).read_bytes()
        for name in tables
        if has_same_rows(folder / name, files[name], table_options(design_in(files[DESIGN_FILE])))
    }
    plain = {DESIGN_FILE: without_checksums(files[DESIGN_FILE])}
    if not owned.get(DESIGN_FILE) and matches(folder / DESIGN_FILE, checksums(plain)[DESIGN_FILE]):
        return theirs | plain
    return theirs


def _is_other_design(path: Path, new: bytes) -> bool:
    """Whether there is a design file that means neither the new one nor the default set."""
    if not path.is_file():
        return False
    try:
        return design_in(path.read_bytes()) not in (Design(), design_in(new))
    except DesignError:
        return True


def add_to_build(folder: Path, files: Mapping[str, bytes], made_from: Manifest) -> list[str]:
    """Add files to the manifest, so that the next build knows them as stale. Gives notices."""
    with exclusive(folder):
        manifest = read_manifest(folder)
        sources = {name: own for name, own in made_from.files.items() if name not in files}
        if manifest is None or not sources.items() <= manifest.files.items():
            raise TentilesError(
                f"{folder} was built again in the meantime, so nothing was written. Try again."
            )
        files = {**files, MANIFEST: with_files((folder / MANIFEST).read_bytes(), files)}
        owned = {name: own for name, own in _owned(folder).items() if name in files}
        return _replace(folder, files, owned)


def write_loose(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write files that no manifest lists. What they replace is kept. Gives notices."""
    require_folder(folder)
    with exclusive(folder):
        return _replace(folder, files, dict.fromkeys(files, ""))


def _owned(folder: Path) -> dict[str, str]:
    """The checksums of the last build's files; empty for those that it only borrowed."""
    manifest = read_manifest(folder)
    if manifest is None:
        return {}
    owned = manifest.files | dict.fromkeys(manifest.borrowed, "")
    owned[MANIFEST] = checksum_of(folder / MANIFEST) or ""
    return owned


def _replace(
    folder: Path, files: Mapping[str, bytes], owned: Checksums, kept_once: Collection[str] = ()
) -> list[str]:
    """Of the files that are `kept_once`, only the last version before this one stays."""
    wanted = checksums(files)
    to_write = dict(files)
    to_remove = []
    backups = {}
    notices = []
    for name in sorted({*files, *owned}):
        path = folder / name
        if name in files and os.path.lexists(path.parent) and not path.parent.is_dir():
            raise _in_the_way(path.parent)
        if not os.path.lexists(path):
            continue
        if matches(path, wanted.get(name)):
            del to_write[name]
        elif matches(path, owned.get(name)):
            to_remove.append(name)
        elif name not in files:
            notices.append(
                f"{path} is no longer part of the build. It is yours, so it is left in place."
            )
        elif name in kept_once:
            backups[name] = _previous_name(name)
            to_remove += [backups[name]] if (folder / backups[name]).is_file() else []
        elif path.is_file() and name in owned:
            backups[name] = backup_name(folder, name)
            notices.append(_kept_notice(folder, name, backups[name]))
        else:
            raise _in_the_way(path)
    swap(folder, to_write, to_remove, backups)
    return notices


def _kept_notice(folder: Path, name: str, backup: str) -> str:
    return f"The earlier {folder / name} is kept as {PurePosixPath(backup).name}."


def _in_the_way(path: Path) -> TentilesError:
    return TentilesError(
        f"{path} is in the way, and tentiles did not write it. Nothing was written. "
        "Move it, or choose another folder."
    )


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A new empty folder for unchecked work. Runs that want one in the same place take turns.

    It is inside the build's, since a sandboxed slicer cannot see the system's temporary files.
    """
    try:
        with lock_for(folder, _PREFIX, timeout=-1):
            _remove_all(folder)
            with tempfile.TemporaryDirectory(dir=folder, prefix=_PREFIX) as scratch:
                yield Path(scratch)
    except OSError as error:
        raise TentilesError(
            f"Cannot write to {folder}: {error.strerror}. Check its permissions and free space."
        ) from None


def _clear_scratch(folder: Path) -> None:
    """Remove what a killed run left, but not the folder of one that is still at work."""
    if any(folder.glob(f"{_PREFIX}*")):
        with suppress(TimeoutError), lock_for(folder, _PREFIX, timeout=0):
            _remove_all(folder)


def _remove_all(folder: Path) -> None:
    for path in folder.glob(f"{_PREFIX}*"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
