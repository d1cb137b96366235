"""Slice a build's plates with PrusaSlicer, and keep the G-code only if it gives the preview."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..design.design import Design
from ..design.needs import wants_printer_to_change
from ..design.notices import change_notices, override_notices
from ..design.printer import named_printer, printer_notices, settings_of
from ..errors import DesignError, Message, Progress, refusal, silent
from ..geometry.area import Area
from ..geometry.packing import Room
from ..plates.order import in_printing_order
from ..plates.pauses import pause_of, stops, sure_pause
from ..plates.plate import Plate
from ..plates.printer import SLICER_TITLES
from ..plates.settings import PrintSettings, tower_depth
from ..slicers.prusa import config as configs
from ..slicers.prusa.presets import Config
from ..slicers.prusa.program import Program
from .folder import add_to_build, scratch_in
from .manifest import CARD, GCODE_FOLDER, GENERATOR
from .slicing_run import Sliced, SlicingRun
from .stored import loaded_for, open_build

_SHALLOWEST_TOWER = 20.0


@dataclass(frozen=True)
class SliceResult:
    """What `slice` tells its user."""

    presets: str
    plates: list[Sliced]  # in the order to print them
    notices: list[Message]


def slice_folder(
    folder: Path,
    program: Program,
    *,
    printer: str | None = None,
    config_file: Path | None = None,
    change_gcode: str | None = None,
    progress: Progress = silent,
) -> SliceResult:
    """Write checked G-code for every plate of a build; or raise and write nothing."""
    build = open_build(folder)
    built_for = settings_of(build.design)
    design = _design_to_slice(build.design, printer, change_gcode)
    notices = list(printer_notices(design))
    slots = max(
        (len(loaded_for(entry, build.design)) for entry in build.manifest.plates), default=0
    )
    settings = replace(settings_of(design), slots_used=slots)
    if not config_file:
        _require_presets(design)
    config = configs.config_for(settings, program, config_file, notices)
    if printer and config_file:
        configs.require_printer(config, config_file, settings.printer)
    if config_file:
        settings = _for_firmware_of(config, settings, notices)
    bed = configs.bed_in(config, settings.printer.bed)
    settings = replace(settings, printer=replace(settings.printer, bed=bed))

    # An earlier release's projects lack today's seam and tower, so they are written afresh.
    projects_suit = (
        build.manifest.generator == GENERATOR
        and built_for.printer.slicer == "prusa"
        and built_for.written_command == settings.written_command
    )
    entries = {build.plate_of(entry): entry for entry in build.manifest.plates}
    with scratch_in(folder) as scratch:
        run = SlicingRun(program, settings, config, scratch)
        results = []
        for built in in_printing_order(list(entries)):
            progress(f"Slicing {built.name}")
            plate = _on_bed(built, built_for.printer.bed.area, settings)
            is_in_place = (plate.placements, plate.tower) == (built.placements, built.tower)
            project = build.project_of(entries[built]) if projects_suit and is_in_place else None
            results.append(run.slice(plate, project))

    files = {f"{GCODE_FOLDER}{result.name}.gcode": result.gcode for result in results}
    notices += [*override_notices(design), *change_notices(design)]
    notices += map(Message, [*run.notices, *add_to_build(folder, files, build.manifest)])
    return SliceResult(configs.preset_names(config) or str(config_file), results, notices)


def _design_to_slice(built: Design, printer: str | None, change_gcode: str | None) -> Design:
    design = built.replace(multi_material=wants_printer_to_change(built))  # whatever the printer
    design = design.replace(slicer="prusa", change_gcode=change_gcode or built.change_gcode)
    if printer and named_printer(design.replace(printer=printer)) != named_printer(built):
        return design.replace(printer=printer, bed=None, max_height=None, excluded=None)
    return design


def _require_presets(design: Design) -> None:
    printer = named_printer(design)
    if printer.slicer != "prusa" and "prusa" not in printer.presets:
        raise refusal(
            None,
            f"Slice these plates in {SLICER_TITLES[printer.slicer]}, as {CARD} says. tentiles "
            f"runs only PrusaSlicer, which has no preset for the {printer.title}.",
            typed="If you have made one there, choose File > Export > Export Config, and give "
            "that file with --config.",
        )


def _for_firmware_of(
    config: Config, settings: PrintSettings, notices: list[Message]
) -> PrintSettings:
    """With a pause that stops the printer of an exported config, unless the user chose theirs."""
    printer = configs.with_firmware_of(config, settings.printer)
    written = settings.written_command
    command = written or configs.change_gcode_in(config)
    verdict = stops(pause_of(command), printer.flavour, printer.maker)
    is_judged_later = settings.own_change_gcode or (verdict is False and not written)
    if settings.is_multi_material or is_judged_later:
        return replace(settings, printer=printer)
    command, notice = sure_pause(command, printer.flavour or "", printer.maker, is_users=True)
    notices += filter(None, [notice])
    return replace(settings, printer=printer, own_change_gcode=written and command)


def _on_bed(plate: Plate, built_for: Area, settings: PrintSettings) -> Plate:
    """Moved to the middle of this printer's bed, with a place for its tower."""
    bed = settings.printer.bed
    old_x, old_y = built_for.centre
    new_x, new_y = bed.area.centre
    plate = plate.moved(new_x - old_x, new_y - old_y)
    for placement in plate.placements:
        misfit = bed.misfit(placement.footprint, placement.piece.height)
        if misfit:
            raise _does_not_fit(plate, bed.area, f"a piece {misfit.value}")
    if not plate.is_multi_material:
        return plate
    footprints = tuple(placement.footprint for placement in plate.placements)
    room = Room(replace(bed, excluded=bed.excluded + footprints), margin=0, gap=0)
    planned = plate.tower.corners[0] if plate.tower else None
    # Where the usual space is lacking, the G-code shows whether this printer's tower needs it.
    for depth in (tower_depth(settings.layer_height, len(plate.filaments)), _SHALLOWEST_TOWER):
        tower = room.with_tower(planned, depth).tower
        if tower:
            return replace(plate, tower=tower)
    raise _does_not_fit(plate, bed.area, "there is no room for the wipe tower")


def _does_not_fit(plate: Plate, bed: Area, why: str) -> DesignError:
    return refusal(
        None,
        f"The plate {plate.name} was laid out for another bed, and does not fit this one "
        f"({bed.describe()}): {why}.",
        typed="Build again with --printer or --bed.",
    )
