"""The printer that a design means, and the room on its bed."""

from dataclasses import replace
from functools import lru_cache

from ..geometry.area import Area
from ..geometry.packing import Room
from ..printers.listed import PRINTERS
from ..printers.printer import Printer
from .print_parameters import PrintParameters


@lru_cache(maxsize=16)
def printer_of(design: PrintParameters) -> Printer:
    """The chosen printer, with whatever the design overrides. Resolved once for a design."""
    printer = PRINTERS[design.printer]
    if design.bed:
        area = Area(0, 0, *design.bed)
        printer = replace(
            printer,
            bed=replace(printer.bed, area=area),
            has_stock_bed=area == printer.bed.area,
            tower=None,
        )
    more_excluded = tuple(Area(*area) for area in design.excluded or ())
    bed = replace(
        printer.bed,
        height=design.max_height or printer.bed.height,
        excluded=printer.bed.excluded + more_excluded,
    )
    return replace(
        printer,
        bed=bed,
        change_gcode=design.change_gcode or printer.change_gcode,
        slicer=design.slicer or printer.slicer,
    )


def room_for(design: PrintParameters, *, tower: bool = False) -> Room:
    """Where the design's pieces may stand, with or without space for a wipe tower."""
    printer = printer_of(design)
    room = Room(printer.bed, design.margin, design.gap)
    return room.with_tower(printer.tower) if tower else room
