"""Every printer that can be chosen, for a list or a menu."""

from dataclasses import dataclass

from ...plates.listed import PRINTERS
from ...plates.printer import Printer, SlicerName
from .installation import Entry
from .record import in_slicer
from .survey import survey
from .words import has_all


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
    problems: tuple[str, ...]  # a sentence for each settings file that could not be read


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
    return Catalogue(tuple(unique.values()), tuple(dict.fromkeys(map(str, known.damage))))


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
