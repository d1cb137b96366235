"""What each slicer's reader provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...plates.printer import SLICER_TITLES, SlicerName
from .files import DamagedError
from .record import Record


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
