"""All the slicers that have settings on this computer, and the printers in them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ...plates.printer import SlicerName
from ..cura import installed as cura
from ..orca import installed as orca
from ..prusa import installed as prusa
from .files import DamagedError
from .installation import Entry, Installation

Opener = Callable[[], Installation]


@dataclass
class Survey:
    """`printers` come from the slicer that was used last first. `damage` is what was unreadable."""

    printers: list[tuple[Installation, Entry]] = field(default_factory=list)
    damage: list[DamagedError] = field(default_factory=list)


def openers(only: SlicerName | None = None) -> list[tuple[SlicerName, Opener]]:
    """A way to read each settings folder, the one that was saved last first."""
    found: dict[Path, tuple[SlicerName, Opener]] = {}
    slicer: SlicerName
    for slicer in ("orca", "bambu"):
        for path in orca.main_files(slicer):
            found[path] = (slicer, partial(orca.OrcaInstallation, slicer, path))
    for path in prusa.main_files():
        found[path] = ("prusa", partial(prusa.PrusaInstallation, path))
    versions = dict(cura.folders())
    if versions:  # an upgrade copies the settings, and leaves the old ones behind
        path = max(versions, key=lambda path: (_saved_at(path), _version_of(path)))
        found[path] = ("cura", partial(cura.CuraInstallation, path, versions[path]))
    latest_first = sorted(found, key=_saved_at, reverse=True)
    return [found[path] for path in latest_first if only in (None, found[path][0])]


def survey(only: SlicerName | None = None) -> Survey:
    """Every printer of every slicer, or of one."""
    result = Survey()
    for _, opener in openers(only):
        try:
            installation = opener()
        except DamagedError as error:
            result.damage.append(error)
            continue
        result.printers += [(installation, entry) for entry in installation.entries(result.damage)]
    return result


def _saved_at(path: Path) -> float:
    return path.stat().st_mtime


def _version_of(main_file: Path) -> list[int]:
    return [int(part) for part in main_file.parent.name.split(".") if part.isdecimal()]
