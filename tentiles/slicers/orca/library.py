"""The presets in a settings folder of OrcaSlicer or Bambu Studio."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import quoted
from ...plates.printer import Setting, SlicerName
from ..installed.installation import DamagedError, files_in, read_json, tables_at
from ..installed.preset import Preset

_FOLDERS = {"printer": "machine", "process": "process", "filament": "filament"}
_LISTS = _FOLDERS | {"model": "machine_model"}
_NOT_INHERITED = ("name", "inherits", "include", "instantiation", "renamed_from")
_SHARED_FILAMENTS = "OrcaFilamentLibrary"
_DEEPEST = 30


class OrcaLibrary:
    """Reads each file when it is first needed. A kind may also be "model"."""

    def __init__(self, slicer: SlicerName, system: Path, user: Path) -> None:
        self.slicer: SlicerName = slicer
        self.damage: list[DamagedError] = []  # of vendors' lists
        self._system: dict[str, dict[tuple[str, str], Path]] = {kind: {} for kind in _LISTS}
        self._vendors: list[str] = []
        self._read: dict[Path, Preset] = {}
        for index in files_in(system, "*.json"):
            try:
                self._add_vendor(index)
            except DamagedError as error:
                self.damage.append(error)
        self._own = {
            kind: {path.stem: path for path in files_in(user / folder, "**/*.json")}
            for kind, folder in _FOLDERS.items()
        }

    def names(self, kind: str) -> list[str]:
        """Of every preset, the user's first, bases included."""
        return list(dict.fromkeys([*self._own[kind], *(name for _, name in self._system[kind])]))

    def find(self, kind: str, name: str, vendor: str = "") -> Preset | None:
        """The user's or a maker's preset that has or once had this name, `vendor`'s first."""
        return self._find(kind, name, vendor, depth=0)

    def offered(self, kind: str, vendor: str) -> Iterator[Preset]:
        """The presets that may be chosen for a vendor's printers, the user's own included."""
        yield from (preset for preset in self._readable(kind, [vendor]) if not preset.is_base)
        for path in self._own[kind].values():
            with suppress(DamagedError):  # it may be another printer's, and is only a last resort
                yield self._users(kind, path, depth=0)

    def _add_vendor(self, index: Path) -> None:
        lists = read_json(self.slicer, index)
        self._vendors.append(index.stem)
        for kind, word in _LISTS.items():
            for entry in tables_at(lists, f"{word}_list"):
                path = index.parent / f"{index.stem}/{entry.get('sub_path')}"
                self._system[kind][index.stem, str(entry.get("name"))] = path

    def _find(self, kind: str, name: str, vendor: str, depth: int) -> Preset | None:
        if name in self._own.get(kind, ()):
            return self._users(kind, self._own[kind][name], depth)
        for owner in (vendor, *self._vendors):
            preset = self._makers(kind, name, owner, depth)
            if preset:
                return preset
        return self._renamed(kind, name, vendor)

    def _renamed(self, kind: str, name: str, vendor: str) -> Preset | None:
        for preset in self._readable(kind, [vendor] if vendor else self._vendors):
            if name in (preset.names("renamed_from") or [preset.name.replace("@", "", 1)]):
                return preset
        return None

    def _readable(self, kind: str, vendors: list[str]) -> Iterator[Preset]:
        """For a search, which the damage of a preset that is not wanted must not end."""
        for owner, name in self._system[kind]:
            with suppress(DamagedError):
                preset = self._makers(kind, name, owner, depth=0) if owner in vendors else None
                if preset:
                    yield preset

    def _parent(self, kind: str, name: str, depth: int) -> Preset | None:
        """OrcaSlicer has merged makers' generic filaments, such as "Voron Generic ABS"."""
        parent = self._find(kind, name, "", depth)
        generic = re.search(r"Generic\s[^@]+", name)
        if parent is None and generic and self.slicer == "orca":
            return self._find(kind, f"{generic[0].strip()} @System", "", depth)
        return parent

    def _makers(self, kind: str, name: str, vendor: str, depth: int) -> Preset | None:
        path = self._system[kind].get((vendor, name))
        if path is None:
            return None
        if path not in self._read:
            written = Preset(name, vendor, path, self._settings(path, depth))
            values: dict[str, Setting] = {}
            for base in filter(None, [written.text("inherits"), *written.names("include")]):
                parent = self._makers(kind, base, vendor, depth + 1)
                parent = parent or self._makers(kind, base, _SHARED_FILAMENTS, depth + 1)
                values |= _inheritable(self._required(parent, base, path))
            self._read[path] = Preset(name, vendor, path, values | dict(written.values))
        return self._read[path]

    def _users(self, kind: str, path: Path, depth: int) -> Preset:
        written = Preset(path.stem, "", path, self._settings(path, depth))
        changes = _inheritable(written)
        base_name = written.text("inherits")
        if not base_name:
            return Preset(path.stem, "", path, changes, is_own=True, changes=changes)
        base = self._required(self._parent(kind, base_name, depth + 1), base_name, path)
        if self.slicer == "bambu":
            changes = {key: _filled(value, base.values.get(key)) for key, value in changes.items()}
        return Preset(
            name=path.stem,
            vendor=base.vendor,
            path=path,
            values=_inheritable(base) | changes,
            is_own=True,
            parent=base.parent if base.is_own else base,
            changes={**base.changes, **changes},
        )

    def _settings(self, path: Path, depth: int) -> dict[str, Setting]:
        if depth > _DEEPEST:
            raise DamagedError(self.slicer, path, "inherits from itself")
        values = read_json(self.slicer, path)
        return {key: _setting(value) for key, value in values.items() if value is not None}

    def _required(self, base: Preset | None, name: str, heir: Path) -> Preset:
        if base is None and self.damage:
            raise self.damage[0]
        if base is None:
            raise DamagedError(self.slicer, heir, f"needs the missing preset {quoted(name)}")
        return base


def _inheritable(preset: Preset) -> dict[str, Setting]:
    return {key: value for key, value in preset.values.items() if key not in _NOT_INHERITED}


def _setting(value: Any) -> Setting:
    return tuple(map(str, value)) if isinstance(value, list) else str(value)


def _filled(value: Setting, inherited: Setting | None) -> Setting:
    """Bambu Studio writes "nil" for each kind of nozzle whose value the user has not changed."""
    if isinstance(value, str) or not isinstance(inherited, tuple) or len(value) != len(inherited):
        return value
    return tuple(old if new == "nil" else new for new, old in zip(value, inherited, strict=True))
