"""The long lists to choose from: printers and fonts."""

from functools import cache
from typing import get_args

from ..design.design import Design
from ..design.file import KEY as RECORD
from ..design.implied import usual_values
from ..design.parameters import GameName
from ..design.versions import VERSION
from ..ink.fonts.installed import DEFAULT_FAMILY, usable_families
from ..ink.fonts.specimens import digits_specimen
from ..ink.fonts.typefaces import Typeface
from ..plates.printer import SLICER_TITLES
from ..slicers.installed.catalogue import Offer, catalogue
from .draft import Draft, Entries, entries_of, entry_of, read
from .form import Json

_FOLLOW_THE_PRINTER = ("nozzle", "layer_height", "first_layer")
_WEIGHT_STEPS = range(100, 1000, 100)


def usual_entries() -> dict[str, Entries]:
    """By game, the entries of the fields that follow it."""
    by_game = {game: entries_of(Design(game=game)) for game in get_args(GameName)}
    by_game["table"] = entries_of(Design(table="pieces.csv"))
    return {game: {name: own[name] for name in usual_values(game)} for game, own in by_game.items()}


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
    design = Design(printer=name)
    entries = entries_of(design)
    chosen = {own: entries[own] for own in ("printer", RECORD, "slicer")}
    if entries[RECORD]:
        chosen["nozzle"] = entries["nozzle"]
    for own in ("layer_height", "first_layer"):
        if getattr(design, own) != getattr(Design, own):  # the preset does not allow the usual one
            chosen[own] = entries[own]
    return chosen


def printer_change(name: str, draft: Draft) -> Entries:
    """The entries that another printer changes. What came with the last one goes with it."""
    last = {own: entry for own, entry in draft.entries.items() if own in ("printer", RECORD)}
    came_with_it = entries_of(read(Draft(last | {"version": VERSION})).design())
    changes = {own: entry for own, entry in printer_entries(name).items() if own != "slicer"}
    for own in _FOLLOW_THE_PRINTER:
        if draft.entries.get(own) == came_with_it[own]:
            changes.setdefault(own, entry_of(own, getattr(Design, own)))
    return changes


@cache
def fonts() -> Json:
    """The families for numerals, each with its digits and weights; and all that can stand in."""
    families = []
    for family, typefaces in usable_families().items():
        specimen = digits_specimen(family)
        drawing = {"path": specimen.path, "box": f"0 0 {specimen.width} {specimen.height}"}
        families.append({"family": family, "weights": _weights(typefaces), "digits": drawing})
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
