"""PrusaSlicer's presets: the makers' bundles, and the files that the user has saved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...errors import quoted
from ...plates.printer import Setting
from ..ini import read_ini
from ..installed.installation import DamagedError, files_in, read_text
from ..installed.preset import Preset
from ..installed.privacy import HIDDEN

_WORDS = {"printer": "printer", "process": "print", "filament": "filament"}
_NOT_INHERITED = ("inherits", "renamed_from", "alias")
_DEEPEST = 30
_MOST_LINES_BY_HAND = 10
# PrusaSlicer saves every key, in the order of the alphabet.
_LATE_KEYS = {"printer": "z_offset", "process": "xy_size_compensation", "filament": "temperature"}


class PrusaLibrary:
    """`folder` is the user's settings folder, if their own presets are wanted."""

    def __init__(self, bundles: Sequence[Path], folder: Path | None = None) -> None:
        self.damage: list[DamagedError] = []  # of bundles
        self._paths = {path.stem: path for path in bundles}
        self._bundles: dict[str, dict[str, dict[str, str]]] = {}
        self._read: dict[tuple[str, str, str], Preset] = {}
        for vendor, path in self._paths.items():
            try:
                self._bundles[vendor] = read_ini(read_text("prusa", path))
            except DamagedError as error:
                self.damage.append(error)
        self._own: dict[str, dict[str, Path]] = {kind: {} for kind in _WORDS}
        if folder:
            for kind, word in _WORDS.items():
                self._own[kind] = {path.stem: path for path in files_in(folder / word, "*.ini")}

    def names(self, kind: str) -> list[str]:
        """Of every preset but the bases, the user's first."""
        names = list(self._own[kind])
        for vendor in self._bundles:
            names += self._makers_names(kind, vendor)
        return list(dict.fromkeys(names))

    def find(self, kind: str, name: str, vendor: str = "") -> Preset | None:
        """The user's or a maker's preset that has or once had this name, `vendor`'s first."""
        if name in self._own[kind]:
            return self._users(kind, self._own[kind][name])
        preset = self._find_makers(kind, name, vendor)
        if preset is None and HIDDEN in name:
            return next((own for own in self.offered(kind, "") if own.public_name == name), None)
        return preset

    def offered(self, kind: str, vendor: str) -> Iterator[Preset]:
        """The presets that may be chosen for a vendor's printers, the user's own included."""
        for name in self._makers_names(kind, vendor):
            with suppress(DamagedError):  # it may be another printer's, and is only a last resort
                yield self._makers(kind, name, vendor)
        for path in self._own[kind].values():
            with suppress(DamagedError):
                yield self._users(kind, path)

    def _makers_names(self, kind: str, vendor: str) -> list[str]:
        sections = [section.partition(":") for section in self._bundles.get(vendor, {})]
        names = [name for word, _, name in sections if word == _WORDS[kind]]
        return [name for name in names if not name.startswith("*")]

    def _find_makers(self, kind: str, name: str, vendor: str) -> Preset | None:
        vendors = [owner for owner in (vendor, *self._bundles) if owner in self._bundles]
        for owner in vendors:
            if f"{_WORDS[kind]}:{name}" in self._bundles[owner]:
                return self._makers(kind, name, owner)
        for owner in vendors:
            for new_name in self._makers_names(kind, owner):
                if name in self._written(kind, new_name, owner).names("renamed_from"):
                    return self._makers(kind, new_name, owner)
        return None

    def _written(self, kind: str, name: str, vendor: str) -> Preset:
        values = self._bundles[vendor].get(f"{_WORDS[kind]}:{name}")
        if values is None:
            raise DamagedError("prusa", self._paths[vendor], f"lacks the preset {quoted(name)}")
        return Preset(name, vendor, self._paths[vendor], values)

    def _makers(self, kind: str, name: str, vendor: str, depth: int = 0) -> Preset:
        """With all that it inherits; later parents win."""
        if (kind, name, vendor) not in self._read:
            written = self._written(kind, name, vendor)
            if depth > _DEEPEST:
                raise DamagedError("prusa", written.path, f"has {quoted(name)} inherit from itself")
            values: dict[str, Setting] = {}
            for base in written.names("inherits"):
                values |= self._makers(kind, base, vendor, depth + 1).values
            values |= _inheritable(written)
            self._read[kind, name, vendor] = Preset(name, vendor, written.path, values)
        return self._read[kind, name, vendor]

    def _users(self, kind: str, path: Path) -> Preset:
        """It takes nothing from its parent: for a key that it lacks, PrusaSlicer has a default."""
        text = read_text("prusa", path)
        written = Preset(path.stem, "", path, read_ini(text)[""])
        if not written.values or (_LATE_KEYS[kind] not in written.values and _breaks_off(text)):
            raise DamagedError("prusa", path, "is damaged or half-written")
        parent = self._find_makers(kind, written.text("inherits"), "")
        vendor = parent.vendor if parent else ""
        return Preset(path.stem, vendor, path, _inheritable(written), is_own=True, parent=parent)


def _breaks_off(text: str) -> bool:
    """Whether PrusaSlicer wrote it, and stopped in the middle of a line."""
    is_saved = text.startswith("# generated by") or text.count("\n") > _MOST_LINES_BY_HAND
    return is_saved and not text.endswith("\n")


def _inheritable(preset: Preset) -> dict[str, Setting]:
    return {key: value for key, value in preset.values.items() if key not in _NOT_INHERITED}
