"""The commands that list what can be chosen: fonts, icons and printers."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..commands import pasteable
from ..errors import DesignError, did_you_mean, one_line, quoted
from ..plates.printer import PRINTERS, SLICER_TITLES, Printer
from .shared import print_table, tell

Word = Annotated[str, typer.Argument(metavar="WORD", help="Only families with this in their name.")]
Every = Annotated[
    bool, typer.Option("--all", help="Also those without digits, for labels and --fallback-font.")
]
if TYPE_CHECKING:
    from ..slicers.installed.catalogue import Offer

_LISTED = ("--printer", "Model", "Volume, mm", "Change", "Slicer", "Excluded")
_INSTALLED = ("--printer", "Bed, mm", "Nozzle, mm", "Found in", "")


def fonts(word: Word = "", every: Every = False) -> None:
    """List the families that come with tentiles, and then the installed ones that have digits."""
    from ..ink.fonts.installed import BUNDLED, usable_families

    families = usable_families(need_digits=not every)
    rows = []
    for name, typefaces in families.items():
        names = [name, *typefaces[0].other_names]  # in other languages too
        if any(word.casefold() in one.casefold() for one in names):
            weights = dict.fromkeys(typeface.weights_text for typeface in typefaces)
            rows.append((one_line(name), ", ".join(weights), BUNDLED.get(name, "")))
    if not rows:
        hint = did_you_mean(word, families)
        raise DesignError(f"No family has {quoted(word)} in its name.{hint}")
    print_table([("--font", "--weight", "Comes with tentiles"), *rows])


def icons(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS...", help="English words in a picture's name.")
    ],
) -> None:
    """Find emoji and icons. Give one wherever a picture is named, as it is shown here."""
    from ..ink.pictures.packaged import search

    wanted = " ".join(words)
    found = search(wanted)
    if not found:
        raise DesignError(
            f"No emoji or icon has {quoted(wanted)} in its name. Try another English word."
        )
    print_table(
        [("Name", "Picture"), *((hit.name.replace("-", " "), hit.written) for hit in found)]
    )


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
    return pasteable(name), offer.bed, f"{offer.nozzle:g}", SLICER_TITLES[offer.slicer], state
