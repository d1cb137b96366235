"""Whose files are whose in an output folder. Ours are those that match the manifest's checksums."""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..errors import DesignError, TentilesError
from . import manifest
from .manifest import DESIGN_FILE
from .swap import exclusive, swap


def require_folder(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not path.is_dir():
            raise DesignError(
                f"{path} is a file, so nothing can be written in it. Give a folder with --out."
            )


def publish(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Replace the previous build. Gives what the user should be told."""
    with exclusive(folder):
        owned, listing = _owned(folder), manifest.decode(files[manifest.NAME])
        # A user's file can be just what the build would write, as a design or a font is. It stays theirs.
        borrowed = [
            name for name in listing.files if not owned.get(name) and os.path.lexists(folder / name)
        ]
        borrowed = [
            name for name in borrowed if manifest.checksum_of(folder / name) == listing.files[name]
        ]
        if manifest.checksum_of(folder / DESIGN_FILE) not in (None, owned.get(DESIGN_FILE)):
            # The user's own design will be kept, so the font that it names must be too.
            owned = {
                name: own
                for name, own in owned.items()
                if name in files or not name.startswith("font/")
            }
        return _replace(
            folder, {**files, manifest.NAME: replace(listing, borrowed=borrowed).encode()}, owned
        )


def add_to_build(
    folder: Path, files: Mapping[str, bytes], made_from: manifest.Manifest
) -> list[str]:
    """Add files to the manifest, so that the next build knows them as stale."""
    with exclusive(folder):
        listing = manifest.read(folder)
        if not listing or any(
            listing.files.get(n) != c for n, c in made_from.files.items() if n not in files
        ):
            raise TentilesError(
                f"{folder} was built again in the meantime, so nothing was written. Try again."
            )
        listed = replace(listing, files=listing.files | manifest.checksums(files))
        owned = {
            name: own for name, own in _owned(folder).items() if name in (*files, manifest.NAME)
        }
        return _replace(folder, {**files, manifest.NAME: listed.encode()}, owned)


def write_loose(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write files that no manifest lists. What they replace is kept."""
    require_folder(folder)
    with exclusive(folder):
        return _replace(folder, files, dict.fromkeys(files, ""))


def _owned(folder: Path) -> dict[str, str]:
    """The checksums of the last build's files; empty for those that it only borrowed."""
    listing = manifest.read(folder)
    if listing is None:
        return {}
    itself = {manifest.NAME: manifest.checksum_of(folder / manifest.NAME) or ""}
    return listing.files | dict.fromkeys(listing.borrowed, "") | itself


def _replace(folder: Path, files: Mapping[str, bytes], owned: Mapping[str, str]) -> list[str]:
    wanted, new = manifest.checksums(files), dict(files)
    remove, rename, said = [], {}, []
    for name in sorted({*files, *owned}):
        path = folder / name
        if name in files and os.path.lexists(path.parent) and not path.parent.is_dir():
            raise _in_the_way(path.parent)
        if not os.path.lexists(path):
            continue
        actual = manifest.checksum_of(path)
        if actual and actual == wanted.get(name):
            del new[name]
        elif actual and actual == owned.get(name):
            remove.append(name)
        elif name not in files:
            said.append(
                f"{path} is no longer part of the build. It is yours, so it is left in place."
            )
        elif actual and name in owned:
            spare = (f"{name}.bak" if n == 1 else f"{name}.{n}.bak" for n in count(1))
            rename[name] = next(backup for backup in spare if not os.path.lexists(folder / backup))
            said.append(f"Your version of {path} is kept as {Path(rename[name]).name}.")
        else:
            raise _in_the_way(path)
    swap(folder, new, remove, rename)
    return said


def _in_the_way(path: Path) -> TentilesError:
    return TentilesError(
        f"{path} is in the way, and tentiles did not write it. Nothing was written. Move it, or choose another folder."
    )
