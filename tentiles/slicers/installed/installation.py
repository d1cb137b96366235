"""What each slicer's reader provides, where settings are kept, and reading a file there."""

import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...commands import tentiles_command
from ...disk import is_file
from ...errors import DesignError, Message, one_line
from ...plates.printer import SLICER_TITLES, SlicerName
from ...text import expand_home
from .privacy import without_addresses
from .record import Record

_LARGEST = 32 << 20
_CHECKSUM = re.compile(r"^# MD5 checksum.*", re.MULTILINE)  # the last line, on Windows


class DamagedError(DesignError):
    """A slicer's settings file cannot be used."""

    printer = ""  # the one that it hides from a search, unless it may hide any

    def __init__(self, slicer: SlicerName, path: Path, why: str) -> None:
        title = SLICER_TITLES[slicer]
        shown = path.parent / (without_addresses(path.stem) + path.suffix)
        super().__init__(
            f"{title}'s settings file {one_line(str(shown))} {one_line(without_addresses(why))}. "
            f"Open {title}, check the printer there, close it so that it saves its settings, and "
            "try again.",
            "printer",
        )


class UnknownFormatError(DamagedError):
    """A slicer's settings are sound, but in a form that tentiles does not read."""

    def __init__(self, slicer: SlicerName, found: str) -> None:
        """`found` says what was found, and why it cannot be read."""
        command = tentiles_command("build", "--printer", "generic", "--slicer", slicer)
        self._message = Message(
            one_line(without_addresses(found)),
            typed=f"`{command}` works for any bed of 180 x 180 mm or more, and its PRINT.md says "
            "how to get the pause. For your whole bed, add its size, such as --bed 250x210.",
            plain="Choose a built-in printer, or Any printer and your bed's size.",
            field="printer",
            remedies=({"printer": "generic", "slicer": slicer},),
        )
        DesignError.__init__(self, str(self._message), "printer")


@dataclass(frozen=True)
class Entry:
    """A printer that a slicer knows, with just enough to search and list it."""

    slicer: SlicerName
    name: str  # with no address in it
    key: str  # what the slicer's files call it
    model: str
    vendor: str
    nozzle: float
    bed: str  # its width and depth, in words
    takes_any_nozzle: bool = False  # whether another one needs no other preset
    is_selected: bool = False
    is_added: bool = False  # whether the slicer's own list of printers shows it
    is_own: bool = False  # whether the user made it
    stands_in_for: str = ""  # the key of the selected printer, if this is its other nozzle

    def takes(self, nozzle: float | None) -> bool:
        """Whether it serves for the nozzle that the user asked for, if they did."""
        return self.takes_any_nozzle or nozzle in (None, self.nozzle)


class Installation(ABC):
    """One settings folder. Making one reads its main file, and may raise DamagedError."""

    slicer: SlicerName
    main_file: Path
    selected: str  # the key of the selected printer, if there is one

    @property
    def title(self) -> str:
        """The slicer's name."""
        return SLICER_TITLES[self.slicer]

    @abstractmethod
    def keys(self) -> list[str]:
        """Whatever may be a printer."""

    @abstractmethod
    def entry(self, key: str) -> Entry | None:
        """None if it is no filament printer, or only a base for others."""

    @abstractmethod
    def record(self, entry: Entry, notices: list[str]) -> Record:
        """All that a build needs. What the user should hear of is added to `notices`."""

    def entries(self, damage: list[DamagedError]) -> list[Entry]:
        """The printers that can be read. Why others cannot is added to `damage`."""
        entries = []
        for key in self.keys():
            try:
                entries.append(self.entry(key))
            except DamagedError as error:
                error.printer = key
                damage.append(error)
        return [entry for entry in entries if entry]


Opener = Callable[[], Installation]


def settings_roots() -> list[tuple[Path, Path]]:
    """Each place for a program's settings folder, with the place for its data beside it."""
    home = Path(expand_home("~"))
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    macos = home / "Library/Application Support"
    windows = Path(os.environ.get("APPDATA") or home / "AppData/Roaming")
    sandboxes = _matching(home / ".var/app", "*")
    flatpaks = [(sandbox / "config", sandbox / "data") for sandbox in sandboxes]
    return [(config, data), *flatpaks, (macos, macos), (windows, windows)]


def settings_files(*patterns: str) -> list[Path]:
    """The files that fit a pattern, wherever programs keep their settings."""
    roots = [config for config, _ in settings_roots()]
    return [path for root in roots for pattern in patterns for path in files_in(root, pattern)]


def files_in(folder: Path, pattern: str) -> list[Path]:
    """In order, without the hidden ones that other systems leave beside a file."""
    paths = _matching(folder, pattern)
    return [path for path in paths if not path.name.startswith("._") and is_file(path)]


def _matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:  # a folder that the user may not look into is no more use than none
        return []


def read_text(slicer: SlicerName, path: Path) -> str:
    """The text of a settings file."""
    if not is_file(path):
        raise DamagedError(slicer, path, "is missing")
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise DamagedError(slicer, path, f"cannot be read: {error.strerror}") from None
    if not data.strip():
        raise DamagedError(slicer, path, "is empty")
    if len(data) > _LARGEST or b"\0" in data:
        raise DamagedError(slicer, path, "is damaged")
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def read_json(slicer: SlicerName, path: Path) -> dict[str, Any]:
    """A settings file that is one JSON object."""
    text = _CHECKSUM.sub("", read_text(slicer, path))
    try:
        values = json.loads(text)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise DamagedError(slicer, path, "is damaged or half-written")
    return values


def table_at(values: dict[str, Any], key: str) -> dict[str, Any]:
    """The JSON object under a key; an empty one if anything else is there."""
    table = values.get(key)
    return table if isinstance(table, dict) else {}


def tables_at(values: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """The JSON objects in the list under a key."""
    entries = values.get(key)
    if not isinstance(entries, list):
        return []
    return [entry for entry in entries if isinstance(entry, dict)]
