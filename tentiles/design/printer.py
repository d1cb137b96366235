"""The printer that a design means, and its print settings."""

from dataclasses import replace
from functools import lru_cache

from ..errors import Message
from ..geometry.area import Area
from ..geometry.bed import Bed
from ..geometry.packing import Room
from ..plates.boards import with_stop_for_any_board
from ..plates.pauses import untried_note
from ..plates.printer import PRINTERS, READ_FROM_CORNER, Presets, Printer
from ..plates.settings import PrintSettings
from .needs import has_values, is_multi_material, spools_of
from .parameters import Origin, Parameters, keeps, origin_of
from .spool_count import MOST_SPOOLS

_USUAL_SPOOLS = 4  # of an AMS


def with_printer_found(design: Parameters, origin: Origin, nozzle: float | None) -> Origin:
    """The one step that may ask the installed slicers. A record that still holds is kept."""
    if design.printer in PRINTERS:
        return replace(origin, record=None, printer_notices=())
    known = origin.record if origin.record and origin.record.answers_to(design.printer) else None
    if known and known.takes(nozzle):
        return origin
    from ..slicers.installed.lookup import look_up, look_up_other_nozzle

    if known:
        record, notices = look_up_other_nozzle(known, nozzle)
    else:
        record, notices = look_up(design.printer, design.slicer, nozzle)
    return replace(origin, record=record, printer_notices=notices)


def printer_notices(design: Parameters) -> tuple[Message, ...]:
    """Which printer was taken from which slicer, and why. They hold for this computer only."""
    return origin_of(design).printer_notices


def named_printer(design: Parameters) -> Printer:
    """The chosen printer as it is listed or was found, before the design overrides anything."""
    record = origin_of(design).record
    return record.printer() if record else PRINTERS[design.printer]


def printer_in_slicer(design: Parameters) -> Printer:
    """The chosen printer in the chosen slicer, with the stop that it usually gets there."""
    printer = named_printer(design)
    return with_stop_for_any_board(replace(printer, slicer=design.slicer or printer.slicer))


@lru_cache(maxsize=16)
def printer_of(design: Parameters) -> Printer:
    """The chosen printer, with whatever the design overrides. Resolved once for a design."""
    printer = printer_in_slicer(design)
    printer = replace(printer, spools=spools_of(design))
    if printer.spools == "several" and not printer.changes_filament:  # its owner knows better
        printer = replace(printer, changes_filament=True, feeds_filaments=True)
    presets = printer.presets.get(printer.slicer, Presets())
    if presets.volume:
        printer = replace(printer, bed=_resized(printer.bed, *presets.volume))
    if design.bed:
        printer = _with_bed_size(printer, *design.bed)
    if design.change_gcode:
        note = untried_note(design.change_gcode, "which you gave")
        printer = replace(
            printer,
            change_gcode=design.change_gcode,
            pause_note=note,
            pause_notice=None,
            pause_warning=None,
        )
    bed = replace(printer.bed, height=design.max_height or printer.bed.height)
    left, front = bed.area.corners[0]
    excluded = [*bed.excluded, *presets.excluded]
    excluded += [Area(*area).moved(left, front) for area in design.excluded or ()]
    bed = replace(bed, excluded=tuple(excluded))
    if printer.slicer in READ_FROM_CORNER:
        bed = bed.moved(-left, -front)
    return replace(printer, bed=bed)


def settings_of(design: Parameters) -> PrintSettings:
    """The printer, the settings and the room on the bed, as the rest of a build takes them."""
    printer = printer_of(design)
    return PrintSettings(
        printer=printer,
        nozzle=design.nozzle,
        layer_height=design.layer_height,
        first_layer=design.first_layer,
        infill=design.infill,
        is_draft=design.draft,
        own_change_gcode=design.change_gcode,
        spools=spools_fed(design),
        is_one_job=design.one_job and is_multi_material(design),
        room=Room(printer.bed, design.margin, design.gap),
    )


def spools_fed(design: Parameters) -> int:
    """How many filaments the printer changes between by itself; 1 if its user changes them."""
    if not is_multi_material(design):
        return 1
    if isinstance(design.spools, int):
        return design.spools
    if keeps(design, "unchecked-spools") and not design.one_job:  # a plate for each pair
        return 2
    if keeps(design, "unchecked-spools") and has_values(design):  # all players on one plate
        return MOST_SPOOLS
    return max(2, printer_of(design).filament_slots or _USUAL_SPOOLS)


def _resized(bed: Bed, width: float, depth: float, height: float) -> Bed:
    """A rectangle, whose origin is in the middle if the bed's is."""
    area = Area.centred(width, depth) if bed.area.centre == (0, 0) else Area(0, 0, width, depth)
    return replace(bed, area=area, height=height, shape=())


def _with_bed_size(printer: Printer, width: float, depth: float) -> Printer:
    old = printer.bed
    bed = _resized(old, width, depth, old.height)
    return replace(printer, bed=bed, has_stock_bed=bed == old, tower=None)
