"""`tentiles printers`."""

from ..printers.listed import PRINTERS
from ..printers.printer import Printer
from .terminal import print_table

_HEADINGS = ("--printer", "Model", "Volume, mm", "Change", "Slicer", "Excluded")


def printers() -> None:
    """List the printers that --printer knows."""
    print_table([_HEADINGS, *map(_row, PRINTERS.values())])


def _row(printer: Printer) -> tuple[str, ...]:
    volume = f"{printer.bed.describe()} x {printer.bed.height:g}"
    excluded = "; ".join(area.describe() for area in printer.bed.excluded)
    return printer.name, printer.title, volume, printer.change_gcode, printer.slicer, excluded
