"""`tentiles printers`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import DesignError, one_line, quoted
from ..plates.listed import PRINTERS
from ..plates.printer import SLICER_TITLES, Printer
from .terminal import print_table, tell

if TYPE_CHECKING:
    from ..slicers.installed.catalogue import Offer

_LISTED = ("--printer", "Model", "Volume, mm", "Change", "Slicer", "Excluded")
_INSTALLED = ("--printer", "Bed, mm", "Nozzle, mm", "Found in", "")


def printers(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]...", help="Only printers with these.", show_default=False),
    ] = None,
) -> None:
    """List the printers that --printer knows: your slicers' selected ones first."""
    from ..slicers.installed.catalogue import catalogue

    wanted = " ".join(words or ())
    found = catalogue(wanted)
    tell(found.problems)
    if not found.offers:
        raise DesignError(
            f"No printer has {quoted(wanted)} in its name. Try fewer words, or add the printer in "
            "your slicer, or describe it with --bed."
        )
    used = [offer for offer in found.offers if offer.is_selected or offer.is_added]
    listed = [PRINTERS[offer.value] for offer in found.offers if offer.is_listed]
    others = [offer for offer in found.offers[len(used) :] if not offer.is_listed]
    tables = [
        [_INSTALLED, *map(_installed_row, used)],
        [_LISTED, *map(_listed_row, listed)],
        [_INSTALLED, *map(_installed_row, others)],
    ]
    for number, table in enumerate(table for table in tables if len(table) > 1):
        if number:
            print()
        print_table(table)


def _listed_row(printer: Printer) -> tuple[str, ...]:
    volume = f"{printer.bed.describe()} x {printer.bed.height:g}"
    excluded = "; ".join(area.describe() for area in printer.bed.excluded)
    return printer.name, printer.title, volume, printer.change_gcode, printer.slicer, excluded


def _installed_row(offer: "Offer") -> tuple[str, ...]:
    from ..slicers.installed.record import printer_value

    name = one_line(printer_value(offer.slicer, offer.title))
    state = "selected" if offer.is_selected else ""
    return f'"{name}"', offer.bed, f"{offer.nozzle:g}", SLICER_TITLES[offer.slicer], state
