"""The names in a build's folder, and manifest.json, which docs/python.md describes."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from ..checking import checked
from ..design.paths import FONT_FOLDER, PICTURE_FOLDER, TABLE_FOLDER
from ..disk import checksum_of
from ..errors import TentilesError
from ..pieces.stack import BODY, Part
from ..text import require_writable
from ..version import __version__

if TYPE_CHECKING:  # the validator starts sooner without them
    from ..pieces.batch import Batch, Inventory

GENERATOR = f"tentiles {__version__}"
_FORMAT = "tentiles-manifest"
_VERSION = 1
_LARGEST = 16 << 20
_LONGEST_LINE = 1 << 20
MANIFEST = "manifest.json"
CARD = "PRINT.md"
PREVIEW = "preview.png"
RULES = "rules.pdf"
SPOKEN_RULES = "rules.txt"
GCODE_FOLDER = "gcode/"


@dataclass(frozen=True)
class Run:
    """Copies of one piece that follow each other in a plate's 3MF."""

    piece: str
    colours: list[str]  # from the one in which it begins
    count: int


@dataclass(frozen=True)
class PlateEntry:
    """One plate, as the manifest lists it."""

    name: str
    kind: str  # the name of its category
    player: str
    copies: int
    pieces: dict[str, int]
    spools: list[str]
    change_layer: int | None  # the first layer in the second colour, from 1
    change_z: float | None  # that layer's top
    change_by_hand: bool  # whether someone swaps the spool
    files: list[str]
    grams: dict[str, float] = field(default_factory=dict)  # of one copy, by colour
    changes: list[dict[str, Any]] = field(default_factory=list)  # each layer, z and new colour
    batch: str = ""  # its name, where a kind and a player do not tell it from the others
    loaded: list[str] = field(default_factory=list)  # the colour in each slot, from filament 1
    runs: list[Run] = field(default_factory=list)  # all that it holds, in the order of its 3MF
    tower: list[float] = field(default_factory=list)  # the left, front, right and back of its space

    def file(self, suffix: str) -> str | None:
        """The first of its files whose name ends so."""
        return next((name for name in self.files if name.endswith(suffix)), None)

    def batches_in(self, inventory: "Inventory") -> "list[Batch]":
        """The batches that this plate was filled from."""
        of_kind = [batch for batch in inventory if batch.category.name == self.kind]
        owned = [batch for batch in of_kind if self.player in ("", batch.player)]
        named = [
            batch for batch in owned if any(lot.sort.name in self.pieces for lot in batch.lots)
        ]
        if self.player or not self.runs:
            return named
        colours = {tuple(run.colours) for run in self.runs}  # players share their sorts' names
        return [batch for batch in named if not batch.player or batch.colours in colours]


@dataclass(frozen=True)
class Manifest:
    """The whole file."""

    settings: dict[str, Any]
    plates: list[PlateEntry]
    spares: list[PlateEntry]
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    borrowed: list[str] = field(default_factory=list)  # those of `files` that were there already
    generator: str = GENERATOR  # the release that made the plates
    previous: dict[str, str] = field(default_factory=dict)  # SHA-256 of tables' last versions

    def encode(self) -> bytes:
        """As JSON."""
        head = {"format": _FORMAT, "version": _VERSION, "generator": self.generator}
        return _encoded(head | asdict(self))


def with_files(manifest: bytes, files: Mapping[str, bytes]) -> bytes:
    """A stored manifest that lists these files too, and keeps the keys that we do not know."""
    values = json.loads(manifest)
    values["files"] |= checksums(files)
    return _encoded(values)


def _encoded(values: dict[str, Any]) -> bytes:
    return (json.dumps(values, indent=2, ensure_ascii=False) + "\n").encode()


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    """As the manifest lists them."""
    return {name: hashlib.sha256(data).hexdigest() for name, data in sorted(files.items())}


def matches(path: Path, checksum: str | None) -> bool:
    """Whether there is a file with this checksum. Git may have changed a text's line ends."""
    if not checksum or not path.is_file():
        return False
    return checksum == checksum_of(path) or checksum in _checksums_as_text(path)


def _checksums_as_text(path: Path) -> list[str]:
    """With each kind of line end. As for Git, a file with a zero byte is no text."""
    digests = {b"\n": hashlib.sha256(), b"\r\n": hashlib.sha256()}
    with path.open("rb") as file:
        for line in iter(partial(file.readline, _LONGEST_LINE), b""):
            if b"\0" in line:
                return []
            for end, digest in digests.items():
                digest.update(line.replace(b"\r\n", b"\n").replace(b"\n", end))
    return [digest.hexdigest() for digest in digests.values()]


def _is_inside(name: str) -> bool:
    """Whether a path from a manifest stays in its folder."""
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts:
        return False
    return not any(character in name for character in "\\:\0")


def is_ours(path: Path) -> bool:
    """Many programs write a manifest.json. Ours names its format."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return _FORMAT.encode() in file.read(_LARGEST)
    except OSError:
        return True  # so that the caller reports it
    return False


def read_manifest(folder: Path) -> Manifest | None:
    """None if the folder has no manifest, or another program's."""
    path = folder / MANIFEST
    if not is_ours(path):
        return None
    try:
        with path.open("rb") as file:
            return decode(file.read(_LARGEST), str(path))
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        cause = str(error).removesuffix(".")
        raise TentilesError(f"{path} is damaged ({cause}). Build into a new folder.") from None


def decode(data: bytes, name: str = MANIFEST) -> Manifest:
    """The manifest in some JSON. `name` is for messages."""
    values = json.loads(data)
    version = values["version"]
    if version > _VERSION:
        raise TentilesError(f"{name} has format version {version}. Upgrade tentiles to read it.")
    for key in sorted({"files", "borrowed"} - values.keys()):
        raise ValueError(f"{key} is missing")
    manifest: Manifest = checked(Manifest, {"generator": ""} | values)
    paths = [*manifest.files, *manifest.borrowed, *manifest.previous]
    for entry in manifest.plates + manifest.spares:
        paths += [entry.name, *entry.files]
    if not all(map(_is_inside, paths)):
        raise ValueError("it names a file outside its folder")
    for path in paths:
        require_writable(path, "players")
    return manifest


def is_input_copy(name: str) -> bool:
    """Whether a file is a copy of one that the design names."""
    return name.startswith((FONT_FOLDER, PICTURE_FOLDER, TABLE_FOLDER))


def stl_suffix(part: Part) -> str:
    """An STL holds one colour, so a part of another colour has a file of its own."""
    return ".stl" if part == BODY else f"-{part.name}.stl"


def bodies_under(name: str) -> str | None:
    """If a file is named as an STL of marks is, the name of the STL that they lie on."""
    match = re.fullmatch(r"(.+)-marks\d*\.stl", name)
    return f"{match[1]}.stl" if match else None
