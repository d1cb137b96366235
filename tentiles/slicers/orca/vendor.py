"""One maker's list of presets in a settings folder, and the files that it names."""

from functools import cache
from pathlib import Path
from typing import Any

from ...plates.printer import SlicerName
from ..installed.installation import DamagedError, read_json, tables_at

FOLDERS = {"printer": "machine", "process": "process", "filament": "filament"}
_LISTS = FOLDERS | {"model": "machine_model"}


class Vendor:
    """A preset is called what its own file says, and some lists spell that otherwise.

    Making one reads the list, and may raise DamagedError.
    """

    def __init__(self, slicer: SlicerName, index: Path) -> None:
        self.name = index.stem
        self.read = cache(lambda path: read_json(slicer, path))
        lists = read_json(slicer, index)
        self._listed = {kind: _entries(lists, word, index) for kind, word in _LISTS.items()}
        self._as_listed = {kind: dict(reversed(own)) for kind, own in self._listed.items()}
        self._paths: dict[str, dict[str, Path]] = {}

    def listed_path(self, kind: str, name: str) -> Path | None:
        """The file that the list gives for a name. No other file is read for it."""
        return self._as_listed[kind].get(name)

    def paths(self, kind: str) -> dict[str, Path]:
        """Every file of a kind by its true name, for which all are read."""
        if kind not in self._paths:
            entries = self._listed[kind]
            self._paths[kind] = {self._name_in(path) or name: path for name, path in entries}
        return self._paths[kind]

    def _name_in(self, path: Path) -> str:
        try:
            return str(self.read(path).get("name", ""))
        except DamagedError:  # it is reported if that preset is wanted
            return ""


def _entries(lists: dict[str, Any], word: str, index: Path) -> list[tuple[str, Path]]:
    return [
        (str(entry.get("name")), index.parent / f"{index.stem}/{entry.get('sub_path')}")
        for entry in tables_at(lists, f"{word}_list")
    ]
