"""Keep a folder's design, with the inputs that it names, when another design takes its place."""

import os
import posixpath
from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..design.cells import cells_in, pictures_in, with_pictures
from ..design.columns import cells_csv
from ..design.design import Design
from ..design.file import design_in, strict_text
from ..design.parameters import PARAMETERS
from ..design.paths import DESIGN_FILE, with_paths
from ..design.table import table_options
from ..errors import DesignError
from ..ink.paths import is_picture_path
from ..kinds import key_name
from .manifest import is_input_copy


class Backup(NamedTuple):
    """A file to write, by its path in the folder."""

    name: str
    data: bytes


def backup_name(folder: Path, name: str, suffix: str = "") -> str:
    """A free name that ends in .bak, or has that before its `suffix`."""
    stem = name.removesuffix(suffix)
    backup = f"{stem}.bak{suffix}"
    numbers = count(2)
    while os.path.lexists(folder / backup):
        backup = f"{stem}.{next(numbers)}.bak{suffix}"
    return backup


def kept_with_inputs(folder: Path, replaced: Collection[str]) -> dict[str, Backup]:
    """Backups that build the folder's set after the files in `replaced` have changed.

    They are of the design, of the fonts and pictures among those files, and of the table in any
    case, since later builds change that. Each names the others, and is listed under its original.
    """
    keeper = _Keeper(folder, replaced)
    data = (folder / DESIGN_FILE).read_bytes()
    try:
        design = design_in(data)
    except DesignError:  # it builds nothing, and is kept for its user to mend
        keeper.keep(DESIGN_FILE, data)
        return keeper.backups

    def kept_path(parameter: str, path: str) -> str:
        return keeper.table(path, design) if parameter == "table" else keeper.input(path)

    keeper.keep(DESIGN_FILE, _rewritten(data, design, with_paths(design, kept_path)))
    return keeper.backups


class _Keeper:
    """Collects backups, and gives the path by which each is to be named."""

    def __init__(self, folder: Path, replaced: Collection[str]) -> None:
        self.backups: dict[str, Backup] = {}
        self._folder = folder
        self._replaced = replaced

    def keep(self, name: str, data: bytes) -> str:
        suffix = posixpath.splitext(name)[1] if is_picture_path(name) else ""  # it tells a picture
        self.backups[name] = Backup(backup_name(self._folder, name, suffix), data)
        return self.backups[name].name

    def input(self, path: str, start: str = "") -> str:
        """For a font or a picture, whose path begins at the subfolder `start`."""
        name = _normal(posixpath.join(start, path))
        if name not in self._replaced:
            return path
        return posixpath.relpath(self.keep(name, (self._folder / name).read_bytes()), start or ".")

    def table(self, path: str, design: Design) -> str:
        name = _normal(path)
        if not (is_input_copy(name) and (self._folder / name).is_file()):
            return path
        data = (self._folder / name).read_bytes()
        try:
            rows = cells_in(data, Path(name), table_options(design)).rows
        except DesignError:  # as with a design that cannot be read
            return self.keep(name, data)
        moved = with_pictures(rows, lambda picture: self.input(picture, posixpath.dirname(name)))
        return self.keep(
            name, data if pictures_in(moved) == pictures_in(rows) else cells_csv(moved)
        )


def _normal(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _rewritten(data: bytes, old: Design, new: Design) -> bytes:
    """A design file with the values that differ changed, and its comments and version kept."""
    changed = [name for name in PARAMETERS if getattr(old, name) != getattr(new, name)]
    if not changed:
        return data
    import tomlkit

    document = tomlkit.parse(strict_text(data))
    for key in [key for key in document if key_name(key) in changed]:
        document[key] = PARAMETERS[key_name(key)].write(getattr(new, key_name(key)))
    return tomlkit.dumps(document).encode()
