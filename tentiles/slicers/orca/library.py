"""The presets in a settings folder of OrcaSlicer, Bambu Studio or one of their kin."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import quoted
from ...plates.printer import Setting, SlicerName
from ..installed.installation import DamagedError, files_in, read_json
from ..installed.preset import Preset
from . import packed
from .variants import VARIANTS
from .vendor import FOLDERS, Vendor

_NOT_INHERITED = ("name", "inherits", "include", "instantiation", "renamed_from")
_SHARED_FILAMENTS = "OrcaFilamentLibrary"
_OF_SHARED = "@System"  # the end of their names
_BUNDLES = ("_local", "_subscribed")
_DEEPEST = 30


class OrcaLibrary:
    """Reads each file when it is first needed. A kind may also be "model"."""

    def __init__(self, slicer: SlicerName, system: Path, user: Path) -> None:
        self.slicer: SlicerName = slicer
        self.damage: list[DamagedError] = []  # of vendors' lists
        self._is_like_bambu = VARIANTS[slicer].is_like_bambu
        self._vendors: dict[str, Vendor] = {}
        self._read: dict[Path, Preset] = {}
        for index in files_in(system, "*.json"):
            try:
                self._vendors[index.stem] = Vendor(slicer, index)
            except DamagedError as error:
                self.damage.append(error)
        self.packed = {  # by vendor
            path.stem: path
            for path in files_in(system, f"*{packed.SUFFIX}")
            if path.stem not in self._vendors
        }
        self._own = {kind: _own_paths(user, folder) for kind, folder in FOLDERS.items()}

    def names(self, kind: str) -> list[str]:
        """Of every preset, the user's first, bases included."""
        makers = (name for vendor in self._vendors.values() for name in vendor.paths(kind))
        return list(dict.fromkeys([*self._own[kind], *makers]))

    def find(self, kind: str, name: str, vendor: str = "") -> Preset | None:
        """The user's or a maker's preset that has or once had this name, `vendor`'s first."""
        return self._find(kind, name, vendor, depth=0)

    def offered(self, kind: str, vendor: str) -> Iterator[Preset]:
        """The presets that may be chosen for a vendor's printers, the user's own included."""
        yield from (preset for preset in self._readable(kind, [vendor]) if not preset.is_base)
        for name in self._own[kind]:
            with suppress(DamagedError):  # it may be another printer's, and is only a last resort
                yield self._users(kind, name, depth=0)

    def _find(self, kind: str, name: str, vendor: str, depth: int) -> Preset | None:
        if name in self._own.get(kind, ()):
            return self._users(kind, name, depth)
        for owner in (vendor, *self._vendors):
            preset = self._listed(kind, name, owner, depth)
            if preset:
                return preset
        return self._searched(kind, name, vendor) or self._unread(kind, name, vendor)

    def _searched(self, kind: str, name: str, vendor: str) -> Preset | None:
        """One that its list spells otherwise, or that has been renamed."""
        for preset in self._readable(kind, [vendor] if vendor else list(self._vendors)):
            former = preset.names("renamed_from") or [preset.name.replace("@", "", 1)]
            if name in (preset.name, *former):
                return preset
        return None

    def _unread(self, kind: str, name: str, vendor: str) -> Preset | None:
        """A stand-in, if a packed file may hold the preset."""
        path = next(iter(self.packed.values()), None)
        if vendor in self._vendors:
            path = self.packed.get(_SHARED_FILAMENTS) if name.endswith(_OF_SHARED) else None
        return packed.stand_in(self.slicer, kind, name, path) if path else None

    def _readable(self, kind: str, vendors: list[str]) -> Iterator[Preset]:
        """For a search, which the damage of a preset that is not wanted must not end."""
        for vendor in filter(None, map(self._vendors.get, vendors)):
            for path in vendor.paths(kind).values():
                with suppress(DamagedError):
                    yield self._makers(kind, path, vendor, depth=0)

    def _listed(self, kind: str, name: str, owner: str, depth: int) -> Preset | None:
        vendor = self._vendors.get(owner)
        path = vendor.listed_path(kind, name) if vendor else None
        return self._makers(kind, path, vendor, depth) if vendor and path else None

    def _makers(self, kind: str, path: Path, vendor: Vendor, depth: int) -> Preset:
        if path not in self._read:
            own = self._settings(path, vendor.read(path), depth)
            written = Preset(str(own.get("name", path.stem)), vendor.name, path, own)
            values: dict[str, Setting] = {}
            for base in filter(None, [written.text("inherits"), *written.names("include")]):
                parent = self._makers_parent(kind, base, vendor, depth + 1)
                values |= _inheritable(self._required(parent, base, path))
            self._read[path] = replace(written, values=values | own)
        return self._read[path]

    def _makers_parent(self, kind: str, name: str, vendor: Vendor, depth: int) -> Preset | None:
        for owner in (vendor.name, _SHARED_FILAMENTS):
            parent = self._listed(kind, name, owner, depth)
            if parent:
                return parent
        if name in vendor.paths(kind):
            return self._makers(kind, vendor.paths(kind)[name], vendor, depth)
        if kind == "filament" and _SHARED_FILAMENTS in self.packed:
            return self._unread(kind, name, _SHARED_FILAMENTS)
        return None

    def _users(self, kind: str, name: str, depth: int) -> Preset:
        path = self._own[kind][name]
        written = Preset(name, "", path, self._settings(path, read_json(self.slicer, path), depth))
        changes = _inheritable(written)
        base_name = written.text("inherits")
        if not base_name:
            return Preset(name, "", path, changes, is_own=True, changes=changes)
        base = self._required(self._users_parent(kind, base_name, name, depth + 1), base_name, path)
        if self._is_like_bambu:
            changes = {key: _filled(value, base.values.get(key)) for key, value in changes.items()}
        return Preset(
            name=name,
            vendor=base.vendor,
            path=path,
            values=_inheritable(base) | changes,
            is_own=True,
            parent=base.parent if base.is_own else base,
            changes={**base.changes, **changes},
        )

    def _users_parent(self, kind: str, name: str, heir: str, depth: int) -> Preset | None:
        """OrcaSlicer has merged makers' generic filaments, such as "Voron Generic ABS"."""
        in_same_bundle = posixpath.join(posixpath.dirname(heir), name)
        if in_same_bundle != heir and in_same_bundle in self._own[kind]:
            name = in_same_bundle
        parent = self._find(kind, name, "", depth)
        generic = re.search(r"Generic\s[^@]+", name)
        if parent is None and generic and not self._is_like_bambu:
            return self._find(kind, f"{generic[0].strip()} {_OF_SHARED}", "", depth)
        return parent

    def _settings(self, path: Path, values: dict[str, Any], depth: int) -> dict[str, Setting]:
        if depth > _DEEPEST:
            raise DamagedError(self.slicer, path, "inherits from itself")
        return {key: _setting(value) for key, value in values.items() if value is not None}

    def _required(self, base: Preset | None, name: str, heir: Path) -> Preset:
        if base is None and self.damage:
            raise self.damage[0]
        if base is None:
            raise DamagedError(self.slicer, heir, f"needs the missing preset {quoted(name)}")
        return base


def _own_paths(user: Path, folder: str) -> dict[str, Path]:
    """By name. That of a preset in a bundle begins with the bundle's folder: _local/ID/NAME."""
    paths = {path.stem: path for path in files_in(user / folder, "**/*.json")}
    for place in _BUNDLES:
        for path in files_in(user / place, f"*/{folder}/**/*.json"):
            bundle = path.relative_to(user / place).parts[0]
            paths[f"{place}/{bundle}/{path.stem}"] = path
    return paths


def _inheritable(preset: Preset) -> dict[str, Setting]:
    return {key: value for key, value in preset.values.items() if key not in _NOT_INHERITED}


def _setting(value: Any) -> Setting:
    return tuple(map(str, value)) if isinstance(value, list) else str(value)


def _filled(value: Setting, inherited: Setting | None) -> Setting:
    """Bambu Studio writes "nil" for each kind of nozzle whose value the user has not changed."""
    if isinstance(value, str) or not isinstance(inherited, tuple) or len(value) != len(inherited):
        return value
    return tuple(old if new == "nil" else new for new, old in zip(value, inherited, strict=True))
