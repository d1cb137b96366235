"""Slice a build's plates with PrusaSlicer, and read the G-code back before keeping it."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from ..design.design import Design
from ..design.notices import change_notices
from ..design.settings import PrintSettings, settings_of
from ..errors import DesignError, TentilesError
from ..formats import gcode
from ..output.folder import add_to_build
from ..output.names import GCODE_FOLDER
from ..output.stored import open_build
from ..paper.preview import thumbnail
from ..plates.meshing import Progress
from ..plates.plate import Plate
from ..slicers.prusa import presets
from ..slicers.prusa.presets import Config
from ..slicers.prusa.program import Program
from ..slicers.prusa.project import project
from ..slicers.prusa.settings import all_settings, own_command, tower_settings
from ..toolpaths.colours import change_lines, colour_fault
from .plan import silent


@dataclass(frozen=True)
class Sliced:
    """The slicer's estimates for one plate."""

    name: str
    copies: int
    seconds: int | None
    grams: float
    change_after: int | None  # seconds from the start


@dataclass(frozen=True)
class SliceResult:
    """What `slice` tells its user."""

    presets: str
    plates: list[Sliced]
    notices: list[str]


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
    settings = settings_of(design)
    config = _config(settings, program, config_file)
    shift = (0.0, 0.0)
    if config_file or design.printer != build.design.printer:  # another bed, with another middle
        new_x, new_y = presets.bed_of(config).centre
        old_x, old_y = built_for.printer.bed.area.centre
        shift = (new_x - old_x, new_y - old_y)
    has_same_change = own_command(settings) == own_command(built_for)
    is_as_built = built_for.printer.slicer == "prusa" and not any(shift) and has_same_change
    files = {}
    results = []
    try:
        # Inside the folder, since a sandboxed PrusaSlicer cannot see the system's temporary files.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".tentiles-slice-") as scratch:
            for entry in build.manifest.plates:
                progress(f"Slicing {entry.name}")
                model = build.project_of(entry)
                plate = build.plate_of(entry).moved(*shift)
                _require_fit(plate, settings, config)
                if not is_as_built:
                    model = Path(scratch, model.name)
                    model.write_bytes(project(plate, settings, thumbnail(plate)))
                data, result = _slice(program, model, plate, settings, config, Path(scratch))
                files[f"{GCODE_FOLDER}{entry.name}.gcode"] = data
                results.append(result)
    except OSError as error:
        raise TentilesError(
            f"Cannot write to {folder}: {error.strerror}. Check its permissions and free space."
        ) from None
    notices = [notice.message for notice in change_notices(design)]
    notices += add_to_build(folder, files, build.manifest)
    return SliceResult(_preset_names(config) or str(config_file), results, notices)


def _design_to_slice(built: Design, printer: str | None, change_gcode: str | None) -> Design:
    design = built.replace(slicer="prusa", change_gcode=change_gcode or built.change_gcode)
    if printer and design.replace(printer=printer).printer != built.printer:
        return design.replace(printer=printer, bed=None, max_height=None, excluded=None)
    return design


def _config(settings: PrintSettings, program: Program, config_file: Path | None) -> Config:
    if config_file:
        config = presets.exported(config_file, settings)
    else:
        config = presets.stock(settings, program.vendor_folders)
    if "binary_gcode" in config:
        config["binary_gcode"] = "0"
    return config | all_settings(settings)


def _preset_names(config: Config) -> str:
    keys = ("printer_settings_id", "print_settings_id", "filament_settings_id")
    return ", ".join(filter(None, (config.get(key, "").strip('"') for key in keys)))


def _require_fit(plate: Plate, settings: PrintSettings, config: Config) -> None:
    bed = replace(settings.printer.bed, area=presets.bed_of(config))
    areas = [placement.footprint for placement in plate.placements]
    if plate.tower:
        areas.append(plate.tower)
    if any(bed.misfit(area) for area in areas):
        raise DesignError(
            f"The plate {plate.name} was laid out for another bed, and does not fit this one "
            f"({bed.area.describe()}). Build again with --printer or --bed."
        )


def _slice(
    program: Program,
    model: Path,
    plate: Plate,
    settings: PrintSettings,
    config: Config,
    scratch: Path,
) -> tuple[bytes, Sliced]:
    config = config | tower_settings(plate.tower)
    command = own_command(settings) or config.get("color_change_gcode", "M600").replace("\\n", "\n")
    data = program.slice(model, config, scratch)
    code = _parsed(data)
    fault = colour_fault(code, plate, command)
    if fault:
        raise TentilesError(
            f"The G-code for {plate.name} {fault}, so nothing was written. "
            "Check the custom G-code in the printer's settings, or set --change-gcode."
        )
    change_after = None
    if plate.changes:
        timed = code
        if code.minutes_left_at(code.strokes[-1].line) is None:
            # Only to read the clock: not all firmware knows M73.
            timed = _parsed(program.slice(model, config | {"remaining_times": "1"}, scratch))
        left = timed.minutes_left_at(change_lines(timed, command)[0])
        if left is not None and code.seconds:
            change_after = max(0, code.seconds - 60 * left - 60)  # early: minutes are rounded
    return data, Sliced(plate.name, plate.copies, code.seconds, code.grams, change_after)


def _parsed(data: bytes) -> gcode.Gcode:
    try:
        return gcode.parse(data.decode(errors="replace"))
    except ValueError:
        raise TentilesError(
            "PrusaSlicer's G-code cannot be read, so nothing was written. Check --prusa-slicer."
        ) from None
