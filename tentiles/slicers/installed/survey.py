"""All the slicers that have settings on this computer, and the printers in them."""

from dataclasses import dataclass, field
from pathlib import Path

from ...plates.printer import SLICER_TITLES, SlicerName
from ..registry import SLICERS
from .files import DamagedError
from .installation import Entry, Installation, Opener


@dataclass
class Survey:
    """`printers` come from the slicer that was used last first. `damage` is what was unreadable."""

    printers: list[tuple[Installation, Entry]] = field(default_factory=list)
    damage: list[DamagedError] = field(default_factory=list)


def openers(only: SlicerName | None = None) -> list[tuple[SlicerName, Opener]]:
    """A way to read each settings folder, the one that was saved last first."""
    found: dict[Path, tuple[SlicerName, Opener]] = {}
    for name in [only] if only else SLICER_TITLES:
        found |= {path: (name, opener) for path, opener in SLICERS[name].installations().items()}
    return [found[path] for path in sorted(found, key=lambda path: -path.stat().st_mtime)]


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
