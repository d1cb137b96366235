"""Every printer that can be chosen."""

from dataclasses import dataclass, field
from pathlib import Path

from ...errors import Message, message_of
from ...plates.printer import PRINTERS, SLICER_TITLES, Printer, SlicerName
from ..registry import SLICERS
from .installation import DamagedError, Entry, Installation, Opener
from .names import has_all
from .record import in_slicer


@dataclass(frozen=True)
class Offer:
    """One printer to choose."""

    value: str  # what to give as `printer`; it picks this one among all slicers
    title: str  # its real name
    slicer: SlicerName
    bed: str  # such as "250 x 210", in millimetres
    nozzle: float | None = None  # None for a listed printer, which takes any
    is_selected: bool = False  # in its slicer
    is_added: bool = False  # whether its slicer's own list of printers shows it

    @property
    def is_listed(self) -> bool:
        """Whether it is built in."""
        return self.nozzle is None


@dataclass(frozen=True)
class Catalogue:
    """`offers` are the selected printers, the others that the user added, the listed, the rest."""

    offers: tuple[Offer, ...]
    problems: tuple[Message, ...]  # for each settings file that could not be read


def catalogue(words: str = "") -> Catalogue:
    """The listed printers and those of the installed slicers, or only those with these words."""
    known = survey()
    offers = [
        _listed_offer(printer)
        for printer in PRINTERS.values()
        if has_all(f"{printer.name} {printer.title}", words, whole=False)
    ]
    offers += [
        _installed_offer(entry)
        for _, entry in known.printers
        if has_all(f"{entry.name} {entry.vendor} {entry.model}", words, whole=False)
    ]
    offers.sort(key=lambda offer: (not offer.is_selected, not offer.is_added))
    unique: dict[str, Offer] = {}
    for offer in offers:
        unique.setdefault(offer.value, offer)
    problems = {str(error): message_of(error) for error in known.damage}
    return Catalogue(tuple(unique.values()), tuple(problems.values()))


def _listed_offer(printer: Printer) -> Offer:
    return Offer(printer.name, printer.title, printer.slicer, printer.bed.describe())


def _installed_offer(entry: Entry) -> Offer:
    return Offer(
        value=in_slicer(entry.slicer, entry.name),
        title=entry.name,
        slicer=entry.slicer,
        bed=entry.bed,
        nozzle=entry.nozzle,
        is_selected=entry.is_selected,
        is_added=entry.is_added,
    )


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
