"""The long lists to choose from: printers and fonts."""

from functools import cache

from ..design.design import Design
from ..ink.fonts.installed import BUNDLED, DEFAULT_FAMILY, usable_families
from ..ink.fonts.specimens import digits_specimen
from ..ink.fonts.typefaces import Typeface
from ..plates.printer import SLICER_TITLES
from ..slicers.installed.catalogue import Offer, catalogue
from .draft import Entries, entries_of
from .form import MACHINE_FIELDS, Json

_WEIGHT_STEPS = range(100, 1000, 100)
_SAMPLE = "Game 12345"  # of the families that come with tentiles


def printers() -> Json:
    """Each printer by its real name, with those selected in a slicer first."""
    found = catalogue()
    options = [
        {
            "value": offer.value,
            "label": offer.title,
            "detail": _detail(offer),
            "is_selected": offer.is_selected,
        }
        for offer in found.offers
    ]
    return {"options": options, "problems": [problem.on_page for problem in found.problems]}


def _detail(offer: Offer) -> str:
    if offer.is_listed:
        return f"{offer.bed} mm"
    where = "Selected in" if offer.is_selected else "From"
    return f"{where} {SLICER_TITLES[offer.slicer]}; {offer.bed} mm"


def printer_entries(name: str) -> Entries:
    """The entries for a printer. A slicer is asked once, here, and the draft keeps its answer."""
    entries = entries_of(Design(printer=name))
    return {field: entries[field] for field in MACHINE_FIELDS}


@cache
def fonts() -> Json:
    """The families for numerals, each with its digits and weights; and all that can stand in."""
    families = []
    for family, typefaces in usable_families().items():
        specimen = digits_specimen(family, _SAMPLE if family in BUNDLED else "1234567890")
        drawing = {"path": specimen.path, "box": f"0 0 {specimen.width} {specimen.height}"}
        about = {"mood": BUNDLED.get(family), "weights": _weights(typefaces)}
        families.append({"family": family, **about, "digits": drawing})
    return {
        "families": families,
        "default": DEFAULT_FAMILY,
        "fallbacks": list(usable_families(need_digits=False)),
    }


def _weights(typefaces: list[Typeface]) -> list[int]:
    """Those of the upright styles of normal width, among which a family's name chooses."""
    least_oddness = min(typeface.oddness for typeface in typefaces)
    weights = set()
    for typeface in typefaces:
        if typeface.oddness == least_oddness:
            weights |= {typeface.nearest_weight(weight) for weight in _WEIGHT_STEPS}
    return sorted(weights)
