"""Slice a build's plates with an installed PrusaSlicer, and read the G-code back before keeping it."""

import tempfile
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from ..design.derived import machine
from ..design.file import load_design
from ..design.limits import change_notices
from ..design.parameters import Design
from ..errors import DesignError, TentilesError
from ..formats import gcode, mesh_file
from ..geometry.layers import Layers
from ..geometry.mesh import Mesh
from ..output import manifest
from ..output.folder import add_to_build
from ..output.manifest import DESIGN_FILE
from ..paper.preview import thumbnail
from ..plates.plate import Piece, Placement, Plate
from ..slicers.prusa import presets as prusa_presets
from ..slicers.prusa.presets import Config
from ..slicers.prusa.program import Program
from ..slicers.prusa.project import Prusa, own_command
from ..slicers.slicer import tower_of
from ..toolpaths.colours import change_lines, colour_fault
from .plan import Progress


@dataclass(frozen=True)
class Sliced:
    name: str
    copies: int
    seconds: int | None
    grams: float
    change_after: int | None  # seconds from the start


@dataclass(frozen=True)
class SliceResult:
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
    progress: Progress = lambda _: None,
) -> SliceResult:
    listing, built = _open_build(folder)
    design = built.replace(slicer="prusa", change_gcode=change_gcode or built.change_gcode)
    if printer and design.replace(printer=printer).printer != built.printer:
        design = design.replace(printer=printer, bed=None, max_height=None, excluded=None)
    config = (
        prusa_presets.exported(config_file, design)
        if config_file
        else prusa_presets.stock(design, program.vendor_folders)
    )
    config |= Prusa().all_settings(design) | {
        key: "0" for key in ("binary_gcode",) if key in config
    }
    shift = (0.0, 0.0)
    if config_file or design.printer != built.printer:  # another bed, with another middle
        (x, y), (old_x, old_y) = prusa_presets.bed_of(config).centre, machine(built).bed.area.centre
        shift = (x - old_x, y - old_y)
    is_as_built = (
        machine(built).slicer == "prusa"
        and not any(shift)
        and own_command(design) == own_command(built)
    )
    files, results = {}, []
    try:
        # Inside the folder, since a sandboxed PrusaSlicer cannot see the system's temporary files.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".tentiles-slice-") as scratch:
            for entry in listing.plates:
                progress(f"Slicing {entry.name}")
                model = folder / (entry.file(".3mf") or "")
                plate = _read_plate(model, entry, built, shift)
                _require_fit(plate, design, config)
                if not is_as_built:
                    model = Path(scratch, model.name)
                    model.write_bytes(Prusa().project(plate, design, thumbnail(plate)))
                data, result = _slice(program, model, plate, design, config, Path(scratch))
                files[f"gcode/{entry.name}.gcode"] = data
                results.append(result)
    except OSError as error:
        raise TentilesError(
            f"Cannot write to {folder}: {error.strerror}. Check its permissions and free space."
        ) from None
    said = [notice.message for notice in change_notices(design)]
    names = [
        config.get(f"{kind}_settings_id", "").strip('"')
        for kind in ("printer", "print", "filament")
    ]
    return SliceResult(
        ", ".join(filter(None, names)) or str(config_file),
        results,
        said + add_to_build(folder, files, listing),
    )


def _open_build(folder: Path) -> tuple[manifest.Manifest, Design]:
    listing = manifest.read(folder)
    if listing is None:
        raise DesignError(
            f"{folder} holds no build. Run `tentiles build` first, or give its folder."
        )
    for name in (DESIGN_FILE, *(entry.file(".3mf") or entry.name for entry in listing.plates)):
        if manifest.checksum_of(folder / name) != listing.files.get(name, ""):
            raise TentilesError(
                f"{folder / name} is missing or has changed since the build. "
                f"Run: tentiles build {folder / DESIGN_FILE} --out {folder}"
            )
    return listing, load_design(folder / DESIGN_FILE)


def _read_plate(
    path: Path, entry: manifest.PlateEntry, design: Design, shift: tuple[float, float]
) -> Plate:
    marks = design.mark_layers if entry.change_layer else 0
    layers = Layers(design.first_layer, design.layer_height, (entry.change_layer or 2) - 1, marks)
    pieces: dict[tuple[Mesh, ...], Piece] = {}
    names, placements = iter(entry.pieces), []
    for _, group in groupby(mesh_file.read(path).parts, key=lambda part: part.item):
        parts = list(group)
        meshes = tuple(part.mesh for part in parts)
        if meshes not in pieces:
            pieces[meshes] = Piece(next(names, entry.kind), None, meshes, layers)
        x, y = (parts[0].matrix[:2, 3] + shift).tolist()
        placements.append(Placement(pieces[meshes], x, y))
    plate = Plate(
        entry.name, entry.kind, tuple(placements), tuple(entry.spools), entry.player, entry.copies
    )
    tower = tower_of(design)
    return replace(plate, tower=tower.moved(*shift)) if tower and plate.has_parts else plate


def _require_fit(plate: Plate, design: Design, config: Config) -> None:
    bed, printer = prusa_presets.bed_of(config), machine(design)
    areas = [piece.footprint.moved(x, y) for piece, x, y in plate.placements] + (
        [plate.tower] if plate.tower else []
    )
    for area in areas:
        is_inside = (
            bed.x0 <= area.x0 and bed.y0 <= area.y0 and area.x1 <= bed.x1 and area.y1 <= bed.y1
        )
        if not is_inside or any(map(area.overlaps, printer.bed.excluded + printer.bed.purge_lines)):
            raise DesignError(
                f"The plate {plate.name} was laid out for another bed, and does not fit this one "
                f"({bed.describe()}). Build again with --printer or --bed."
            )


def _slice(
    program: Program, model: Path, plate: Plate, design: Design, config: Config, scratch: Path
) -> tuple[bytes, Sliced]:
    if plate.tower:
        config = config | {
            "wipe_tower_x": f"{plate.tower.x0:g}",
            "wipe_tower_y": f"{plate.tower.y0:g}",
        }
    command = own_command(design) or config.get("color_change_gcode", "M600").replace("\\n", "\n")
    data = program.slice(model, config, scratch)
    code = _parsed(data)
    if fault := colour_fault(code, plate, command):
        raise TentilesError(
            f"The G-code for {plate.name} {fault}, so nothing was written. "
            "Check the custom G-code in the printer's settings, or set --change-gcode."
        )
    change_after = None
    if plate.has_change:
        timed = code
        if (
            code.minutes_left_at(code.strokes[-1].line) is None
        ):  # only to read the clock: not all firmware knows M73
            timed = _parsed(program.slice(model, config | {"remaining_times": "1"}, scratch))
        left = next((timed.minutes_left_at(line) for line in change_lines(timed, command)), None)
        if left is not None and code.seconds:
            change_after = max(
                0, code.seconds - 60 * left - 60
            )  # minutes are rounded, so come a little early
    return data, Sliced(plate.name, plate.copies, code.seconds, code.grams, change_after)


def _parsed(data: bytes) -> gcode.Gcode:
    try:
        return gcode.parse(data.decode(errors="replace"))
    except ValueError:
        raise TentilesError(
            "PrusaSlicer's G-code cannot be read, so nothing was written. Check --prusa-slicer."
        ) from None
