"""The printer that a design means, and the room on its bed."""

import math
from dataclasses import replace
from functools import lru_cache

from ..errors import DesignError, quoted
from ..geometry.area import Area
from ..geometry.packing import Room
from ..plates.listed import PRINTERS
from ..plates.pauses import untried_note
from ..plates.printer import Presets, Printer
from ..slicers.installed.kinds import FoundName
from .filaments import loaded_colours
from .parameters import Parameters
from .print_parameters import PrintParameters

_WHOLE_PURGE = 11.0  # mm²: an Orca project's 600 mm³ over the tower's 60 mm, and a tenth more


def found_printer(design: PrintParameters, nozzle: float | None) -> str:
    """The design's `printer`, after asking the installed slicers if it must."""
    return design.printer if design.printer in PRINTERS else _found_name(design, nozzle)


def printer_notices(design: PrintParameters) -> tuple[str, ...]:
    """Which printer was taken from which slicer, and why. They hold for this computer only."""
    return design.printer.notices if isinstance(design.printer, FoundName) else ()


def named_printer(design: PrintParameters) -> Printer:
    """The chosen printer as it is listed or was found, before the design overrides anything."""
    if isinstance(design.printer, FoundName):
        return design.printer.record.printer()
    return PRINTERS[design.printer]


@lru_cache(maxsize=16)
def printer_of(design: PrintParameters) -> Printer:
    """The chosen printer, with whatever the design overrides. Resolved once for a design."""
    printer = named_printer(design)
    printer = replace(
        printer, slicer=design.slicer or printer.slicer, spools=design.spools or printer.spools
    )
    if design.bed:
        printer = _with_bed_size(printer, *design.bed)
    if design.change_gcode:
        note = untried_note(design.change_gcode, "which you gave")
        printer = replace(
            printer, change_gcode=design.change_gcode, pause_note=note, pause_notice=""
        )
    bed = replace(printer.bed, height=design.max_height or printer.bed.height)
    left, front = bed.area.corners[0]
    excluded = [*bed.excluded, *printer.presets.get(printer.slicer, Presets()).excluded]
    excluded += [Area(*area).moved(left, front) for area in design.excluded or ()]
    bed = replace(bed, excluded=tuple(excluded))
    if printer.slicer == "cura":  # it reads a 3MF from the bed's corner, wherever the origin is
        bed = bed.moved(-left, -front)
    return replace(printer, bed=bed)


def room_for(design: Parameters, *, tower: bool = False) -> Room:
    """Where the design's pieces may stand, with or without space for a wipe tower."""
    printer = printer_of(design)
    room = Room(printer.bed, design.margin, design.gap)
    if not tower:
        return room
    filaments = max(2, len(loaded_colours(design)))
    depth = tower_depth(design.layer_height, filaments)
    if printer.presets.get(printer.slicer, Presets()).purges_into_tower:
        depth = tower_depth(design.layer_height, filaments, _WHOLE_PURGE)
    return room.with_tower(printer.tower, depth)


def tower_depth(layer_height: float, filaments: int, section: float = 2.7) -> float:
    """Each change purges a volume into one layer of the tower, so thinner layers need more room.

    `section` is that volume over the tower's width. Of Prusa's presets the MMU's need the most,
    2.7 mm², and at usual heights the space allows for over twice their purge.
    """
    needed = (filaments - 1) * section / layer_height + 6
    roomy = min(45, 6.75 / layer_height)
    return math.ceil(max(needed, roomy, 20) - 1e-6)


def _found_name(design: PrintParameters, nozzle: float | None) -> FoundName:
    name = design.printer
    if isinstance(name, FoundName) and name.record.takes(nozzle):
        return name

    from ..slicers.installed.lookup import look_up
    from ..slicers.installed.words import without_nozzle

    if not isinstance(name, FoundName):
        return look_up(name, design.slicer, nozzle)
    record = name.record
    try:
        return look_up(without_nozzle(record.name), record.slicer, nozzle)
    except DesignError as error:
        if error.field == "nozzle":
            hint = "Or give --printer installed, which also tries the maker's presets."
            raise DesignError(f"{error} {hint}", "nozzle") from None
        raise DesignError(
            f"nozzle: {quoted(record.name)} is for {record.nozzles[0]:g} mm, and no preset for "
            f"{nozzle:g} mm was found. Select one in your slicer and give --printer installed.",
            "nozzle",
        ) from None


def _with_bed_size(printer: Printer, width: float, depth: float) -> Printer:
    """A rectangle, whose origin is in the middle if the printer's is."""
    old = printer.bed
    area = Area.centred(width, depth) if old.area.centre == (0, 0) else Area(0, 0, width, depth)
    return replace(
        printer,
        bed=replace(old, area=area, shape=()),
        has_stock_bed=area == old.area and not old.shape,
        tower=None,
    )
