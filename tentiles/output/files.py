"""From checked plates to the bytes of every file of a build."""

from collections.abc import Iterable

from ..design.copies import design_files
from ..design.design import Design
from ..design.games.registry import game_of
from ..design.settings import PrintSettings, settings_of
from ..geometry.files import stl
from ..pieces.models import kernel
from ..plates.meshing import Progress
from ..plates.plate import Plate
from ..slicers.registry import SLICERS, slicer_of
from . import manifest
from .card import print_card
from .names import CARD, MANIFEST, PREVIEW, RULES, stl_suffix
from .plan import Plan, silent
from .preview import preview, thumbnail

Files = dict[str, bytes]  # by path within the output folder


def build_files(plan: Plan, progress: Progress = silent) -> Files:
    """Every file, with the manifest."""
    design = plan.design
    progress("Making the plates")
    plates = {plate: _meshes(plan, plate, "plates", ("3mf", "stl")) for plate in plan.plates}
    spares = {plate: _meshes(plan, plate, "tiles", design.format) for plate in plan.spares}
    files: Files = {}
    for own in (plates | spares).values():
        files |= own
    if "step" in design.format:
        progress("Exporting STEP")
        for plate, step in _steps(plan).items():
            spares[plate][f"tiles/{plate.name}.step"] = step
            files |= spares[plate]
    for name, data in _profiles(plan.settings).items():
        files[f"profiles/{name}"] = data
    progress("Drawing the preview")
    files[PREVIEW] = preview(plan.plates, plan.settings.printer.bed)
    files[CARD] = print_card(
        plan.plates,
        plan.grams,
        plan.settings,
        plan.kit,
        warning=plan.warning,
        has_spare_projects="3mf" in design.format,
    )
    if plan.kit.has_rules:
        files[RULES] = game_of(design).rules(design)
    files |= design_files(design)
    files[MANIFEST] = manifest.Manifest(
        settings=_manifest_settings(plan.settings),
        plates=[_entry(plate, names, plan.grams[plate]) for plate, names in plates.items()],
        spares=[_entry(plate, names, plan.grams[plate]) for plate, names in spares.items()],
        files=manifest.checksums(files),
    ).encode()
    return files


def profile_files(design: Design) -> Files:
    """Every slicer's profiles, unless the design names a slicer or a printer."""
    settings = settings_of(design)
    for_every_printer = design.printer == "generic"
    files: Files = {}
    for name in [design.slicer] if design.slicer else SLICERS:
        files |= SLICERS[name].profiles(settings.for_slicer(name), for_every_printer)
    return files


def _meshes(plan: Plan, plate: Plate, folder: str, formats: tuple[str, ...]) -> Files:
    stem = f"{folder}/{plate.name}"
    files = {}
    if "3mf" in formats:
        slicer = slicer_of(plan.settings)
        files[f"{stem}.3mf"] = slicer.project(plate, plan.settings, thumbnail(plate))
    if "stl" in formats:
        for part in plate.parts:
            copies = [(own.piece.parts[part], own.x, own.y) for own in plate.placements]
            files[stem + stl_suffix(part)] = stl.write(copies)
    return files


def _steps(plan: Plan) -> dict[Plate, bytes]:
    """Each spare's piece as STEP. Players share their pieces, so each is exported once."""
    names = {plate: plate.placements[0].piece.name for plate in plan.spares}
    steps = {}
    for name in dict.fromkeys(names.values()):
        steps[name] = kernel.step(list(plan.kit.models[name].solids().values()), name)
    return {plate: steps[name] for plate, name in names.items()}


def _profiles(settings: PrintSettings) -> Files:
    """PrusaSlicer's, which `slice` uses, and those of the design's own slicer."""
    files: Files = {}
    for own in (settings.for_slicer("prusa"), settings):
        files |= slicer_of(own).profiles(own, False)
    return files


def _entry(plate: Plate, file_names: Iterable[str], grams: dict[str, float]) -> manifest.PlateEntry:
    has_marks = plate.layers.marks > 0
    return manifest.PlateEntry(
        name=plate.name,
        kind=plate.category.name,
        player=plate.player,
        copies=plate.copies,
        pieces={piece.name: count for piece, count in plate.pieces.items()},
        spools=list(plate.spools),
        change_layer=plate.layers.change_layer if has_marks else None,
        change_z=plate.layers.change_z if has_marks else None,
        change_by_hand=bool(plate.changes),
        files=list(file_names),
        grams=grams,
    )


def _manifest_settings(settings: PrintSettings) -> dict[str, object]:
    printer = settings.printer
    return {
        "printer": printer.name,
        "slicer": printer.slicer,
        "bed": [float(side) for side in printer.bed.size],
        "nozzle": settings.nozzle,
        "layer_height": settings.layer_height,
        "first_layer": settings.first_layer,
        "infill": settings.infill,
        "support": False,
        "draft": settings.is_draft,
        "change_gcode": printer.change_gcode,
    }
