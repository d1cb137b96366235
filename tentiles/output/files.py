"""From checked plates to the bytes of every file of a build."""

from collections.abc import Iterable, Mapping
from functools import partial
from importlib import import_module
from itertools import groupby

from ..design.kit import Kit, Rules
from ..geometry.files import stl
from ..pieces.models import kernel
from ..plates.plate import Plate
from ..plates.printer import SlicerName
from ..plates.settings import PrintSettings
from ..slicers.registry import SLICERS, slicer_of
from . import manifest
from .card import print_card
from .manifest import CARD, MANIFEST, RULES, SPOKEN_RULES, stl_suffix
from .plan import Plan
from .preview import thumbnail
from .proof import proof

Files = dict[str, bytes]  # by path within the output folder


def build_files(plan: Plan, papers: Files | None = None) -> Files:
    """Every file, with the manifest. `papers` are those of `papers_of`, if they are made."""
    kit = plan.kit
    progress = plan.workshop.progress
    progress("Making the plates")
    drawn_proof = plan.workshop.begun(partial(proof, plan), len(plan.plates) + len(plan.spares))
    projects = _projects(plan, [*plan.plates, *(plan.spares if "3mf" in kit.formats else ())])
    plates = {plate: _meshes(plate, "plates", projects, has_stl=True) for plate in plan.plates}
    spares = {
        plate: _meshes(plate, "tiles", projects, has_stl="stl" in kit.formats)
        for plate in plan.spares
    }
    if "step" in kit.formats:
        progress("Exporting STEP")
        for plate, step in _steps(plan).items():
            spares[plate][f"tiles/{plate.name}.step"] = step
    files: Files = {}
    for of_plate in (plates | spares).values():
        files |= of_plate
    progress("Drawing the preview")
    files |= drawn_proof()
    files[CARD] = print_card(plan)
    files |= papers or papers_of(kit)
    files[MANIFEST] = manifest.Manifest(
        settings=_manifest_settings(plan.kit.settings),
        plates=[_entry(plate, names, plan.grams[plate]) for plate, names in plates.items()],
        spares=[_entry(plate, names, plan.grams[plate]) for plate, names in spares.items()],
        files=manifest.checksums(files),
    ).encode()
    return files


def papers_of(kit: Kit) -> Files:
    """The files that need no mesh: the profiles, the rules, and the design with its sources."""
    files = {f"profiles/{name}": data for name, data in _profiles(kit.settings).items()}
    if kit.rules:
        files[RULES] = rules_file(kit.rules)
    if kit.rules and kit.rules.is_tactile:
        from .leaflets.spoken import spoken_rules

        files[SPOKEN_RULES] = spoken_rules(kit.rules)
    return files | kit.sources()


def rules_file(rules: Rules) -> bytes:
    """A game's leaflet, as a PDF."""
    return import_module(f".leaflets.{rules.leaflet}", __package__).leaflet(rules)


def profile_files(settings: PrintSettings, slicer: SlicerName | None = None) -> Files:
    """Every slicer's profiles or one slicer's; for every printer, unless the settings name one."""
    for_every_printer = settings.printer.name == "generic"
    files: Files = {}
    for name in [slicer] if slicer else SLICERS:
        files |= SLICERS[name].profiles(settings.for_slicer(name), for_every_printer)
    return files


def _projects(plan: Plan, plates: list[Plate]) -> dict[Plate, bytes]:
    """Each plate's 3MF. The settings hold all that it takes from a slicer's presets."""
    thumbnails = plan.workshop.each(thumbnail, {plate: (plate,) for plate in plates})
    tasks = {plate: (plate, plan.kit.settings, thumbnails[plate]) for plate in plates}
    return plan.workshop.each(_project, tasks)


def _project(plate: Plate, settings: PrintSettings, picture: bytes) -> bytes:
    return slicer_of(settings).project(plate, settings, picture)


def _meshes(plate: Plate, folder: str, projects: Mapping[Plate, bytes], *, has_stl: bool) -> Files:
    files = {f"{folder}/{plate.name}.3mf": projects[plate]} if plate in projects else {}
    for part in plate.parts if has_stl else ():
        placed = (placed for placed in plate.placements if part in placed.piece.parts)
        copies = [(piece.parts[part], x, y) for piece, _, x, y in placed]
        files[f"{folder}/{plate.name}{stl_suffix(part)}"] = stl.write(copies)
    return files


def _steps(plan: Plan) -> dict[Plate, bytes]:
    """Each spare's piece as STEP. Players share their pieces, so each is exported once."""
    names = {plate: plate.placements[0].piece.name for plate in plan.spares}
    steps = {}
    for name in dict.fromkeys(names.values()):
        steps[name] = kernel.step(list(plan.kit.drawn[name].solids().values()), name)
    return {plate: steps[name] for plate, name in names.items()}


def _profiles(settings: PrintSettings) -> Files:
    """PrusaSlicer's profiles, which `slice` uses, and those of the design's own slicer."""
    files: Files = {}
    for in_slicer in (settings.for_slicer("prusa"), settings):
        files |= slicer_of(in_slicer).profiles(in_slicer, False)
    return files


def _entry(plate: Plate, file_names: Iterable[str], grams: dict[str, float]) -> manifest.PlateEntry:
    second_colour = plate.second_colour_layer
    return manifest.PlateEntry(
        name=plate.name,
        kind=plate.category.name,
        player=plate.player,
        copies=plate.copies,
        pieces={piece.name: count for piece, count in plate.pieces.items()},
        spools=list(plate.spools),
        change_layer=second_colour,
        change_z=second_colour and plate.layers.top_of(second_colour),
        change_by_hand=bool(plate.changes),
        files=list(file_names),
        grams=grams,
        changes=[
            {"layer": change.layer, "z": change.z, "colour": change.colour}
            for change in plate.changes
        ],
        batch=plate.batch,
        loaded=list(plate.loaded),
        runs=[
            manifest.Run(piece.name, list(colours), len(list(run)))
            for (piece, colours), run in groupby(plate.placements, key=lambda placed: placed[:2])
        ],
        tower=[float(edge) for edge in plate.tower or ()],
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
