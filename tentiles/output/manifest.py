"""manifest.json: what a build wrote, for programs. docs/output.md describes the format."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..errors import TentilesError
from ..version import __version__

NAME = "manifest.json"
DESIGN_FILE = "design.toml"
FORMAT = "tentiles-manifest"
VERSION = 1
_LARGEST = 16 << 20


@dataclass(frozen=True)
class PlateEntry:
    name: str
    kind: str
    player: str
    copies: int
    pieces: dict[str, int]
    spools: list[str]
    change_layer: int | None  # the first layer in the second colour, from 1
    change_z: float | None  # that layer's top
    change_by_hand: bool  # whether someone swaps the spool
    files: list[str]

    def file(self, suffix: str) -> str | None:
        return next((name for name in self.files if name.endswith(suffix)), None)


@dataclass(frozen=True)
class Manifest:
    settings: dict[str, Any]
    plates: list[PlateEntry]
    spares: list[PlateEntry]
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    borrowed: list[str] = field(default_factory=list)  # those of `files` that were there already

    def encode(self) -> bytes:
        head = {"format": FORMAT, "version": VERSION, "generator": f"tentiles {__version__}"}
        return (json.dumps(head | asdict(self), indent=2, ensure_ascii=False) + "\n").encode()


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in sorted(files.items())}


def checksum_of(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_inside(name: str) -> bool:
    """Whether a path from a manifest stays in its folder."""
    path = PurePosixPath(name)
    return (
        bool(path.parts)
        and not path.is_absolute()
        and ".." not in path.parts
        and not set(name) & set("\\:\0")
    )


def is_ours(path: Path) -> bool:
    """Many programs write a manifest.json. Ours names its format."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return FORMAT.encode() in file.read(_LARGEST)
    except OSError:
        return True  # so that the caller reports it
    return False


def read(folder: Path) -> Manifest | None:
    """None if the folder has no manifest, or another program's."""
    path = folder / NAME
    if not is_ours(path):
        return None
    try:
        with path.open("rb") as file:
            return decode(file.read(_LARGEST), str(path))
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise TentilesError(f"{path} is damaged ({error}). Build into a new folder.") from None


def decode(data: bytes, name: str = NAME) -> Manifest:
    found = json.loads(data)
    if found["version"] > VERSION:
        raise TentilesError(
            f"{name} has format version {found['version']}. Upgrade tentiles to read it."
        )
    plates, spares = ([_entry(entry) for entry in found[key]] for key in ("plates", "spares"))
    manifest = Manifest(
        dict(found["settings"]), plates, spares, dict(found["files"]), list(found["borrowed"])
    )
    paths = [
        *manifest.files,
        *manifest.borrowed,
        *(path for entry in plates + spares for path in entry.files),
    ]
    if not all(map(is_inside, paths)):
        raise ValueError("it names a file outside its folder")
    return manifest


def _entry(values: dict[str, Any]) -> PlateEntry:
    entry = PlateEntry(**values)
    typed = [
        (entry.name, str),
        (entry.kind, str),
        (entry.player, str),
        (entry.copies, int),
        (entry.files, list),
    ]
    typed += [(entry.pieces, dict), (entry.spools, list), (entry.change_layer, int | None)]  # type: ignore[list-item]
    if not all(isinstance(value, kind) for value, kind in typed) or not is_inside(entry.name):
        raise TypeError("a plate's entry has a value of the wrong type")
    return entry
