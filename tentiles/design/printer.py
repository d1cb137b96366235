"""The printer that a design means, and its print settings."""

from dataclasses import replace
from functools import lru_cache

from ..colours import hex_of
from ..errors import DesignError, quoted
from ..geometry.area import Area
from ..geometry.packing import Room
from ..plates.listed import PRINTERS
from ..plates.pauses import untried_note
from ..plates.printer import Presets, Printer
from ..plates.settings import PrintSettings, tower_depth
from ..slicers.installed.kinds import FoundName
from .needs import has_tiles, is_multi_material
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


def settings_of(design: Parameters) -> PrintSettings:
    """The printer, the settings and the room on the bed, as the rest of a build takes them."""
    printer = printer_of(design)
    loaded = _loaded_colours(design)
    room = tower_room = Room(printer.bed, design.margin, design.gap)
    if is_multi_material(design):
        filaments = max(2, len(loaded))
        depth = tower_depth(design.layer_height, filaments)
        if printer.presets.get(printer.slicer, Presets()).purges_into_tower:
            depth = tower_depth(design.layer_height, filaments, _WHOLE_PURGE)
        tower_room = room.with_tower(printer.tower, depth)
    return PrintSettings(
        printer=printer,
        nozzle=design.nozzle,
        layer_height=design.layer_height,
        first_layer=design.first_layer,
        infill=design.infill,
        is_draft=design.draft,
        own_change_gcode=design.change_gcode,
        is_multi_material=is_multi_material(design),
        loaded_colours=loaded,
        room=room,
        tower_room=tower_room,
    )


def _loaded_colours(design: Parameters) -> tuple[str, ...]:
    """Filament 1, 2 and so on, if a whole game is one job."""
    if not (design.one_job and has_tiles(design)):
        return ()
    by_hex: dict[str, str] = {}
    for player in design.players[:1] if design.sample else design.players:
        by_hex.setdefault(hex_of(player.colour), player.colour)
        by_hex.setdefault(hex_of(player.mark_colour), player.mark_colour)
    return tuple(by_hex.values())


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
