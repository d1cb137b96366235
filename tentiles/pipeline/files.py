"""From checked plates to the bytes of every file of a build."""

from dataclasses import replace

from ..design.derived import machine
from ..design.file import design_text
from ..design.parameters import Design
from ..design.sets import file_stem
from ..fonts.load import Font
from ..formats import stl
from ..models import kernel
from ..output import manifest
from ..paper.card import print_card
from ..paper.preview import preview, thumbnail
from ..plates.plate import Plate
from ..slicers.registry import SLICERS, slicer_of
from .plan import Plan, Progress


def build_files(plan: Plan, progress: Progress = lambda _: None) -> dict[str, bytes]:
    """By path within the output folder, with the manifest."""
    design, files = plan.design, dict[str, bytes]()
    progress("Making the plates")
    plates = [_add_plate(files, "plates", plate, design, ("3mf", "stl")) for plate in plan.plates]
    spares = [_add_plate(files, "tiles", plate, design, design.format) for plate in plan.spares]
    if "step" in design.format:
        progress("Exporting STEP")
        wanted = {piece for plate in plan.spares for piece in plate.pieces}
        steps = {
            p: kernel.step(item.model.solids(), item.name)
            for item, p in plan.pieces.items()
            if p in wanted
        }
        for plate, entry in zip(plan.spares, spares, strict=True):
            entry.files.append(f"tiles/{plate.name}.step")
            files[entry.files[-1]] = steps[plate.placements[0].piece]
    for slicer in (SLICERS["prusa"], slicer_of(design)):
        files |= {
            f"profiles/{n}": data
            for n, data in slicer.profiles(design, every_printer=False).items()
        }
    progress("Drawing the preview")
    files["preview.png"] = preview(plan.plates, machine(design))
    files["PRINT.md"] = print_card(design, plan.plates, plan.kit.notices)
    if (design.box or design.game == "solitaire") and not design.sample:
        from ..leaflets.rules import rules_pdf

        files["rules.pdf"] = rules_pdf(design)
    files |= _design_files(design, plan.kit.font)
    listing = manifest.Manifest(_settings(design), plates, spares, manifest.checksums(files))
    return files | {manifest.NAME: listing.encode()}


def profile_files(design: Design) -> dict[str, bytes]:
    """Every slicer's profiles, unless the design names a slicer or a printer."""
    slicers = [SLICERS[design.slicer]] if design.slicer else SLICERS.values()
    every = design.printer == "generic"
    return {
        name: data
        for s in slicers
        for name, data in s.profiles(design, every_printer=every).items()
    }


def _add_plate(
    files: dict[str, bytes], folder: str, plate: Plate, design: Design, formats: tuple[str, ...]
) -> manifest.PlateEntry:
    own = {}
    if "3mf" in formats:
        own[f"{folder}/{plate.name}.3mf"] = slicer_of(design).project(
            plate, design, thumbnail(plate)
        )
    if "stl" in formats:
        for part, suffix in enumerate(("", "-marks")[: 1 + plate.has_parts]):
            own[f"{folder}/{plate.name}{suffix}.stl"] = stl.write(
                [(p.parts[part], x, y) for p, x, y in plate.placements]
            )
    files |= own
    is_marked = len(plate.colours) > 1
    return manifest.PlateEntry(
        name=plate.name,
        kind=plate.kind,
        player=plate.player,
        copies=plate.copies,
        pieces={piece.name: count for piece, count in plate.pieces.items()},
        spools=list(plate.colours),
        change_layer=plate.layers.change_layer if is_marked else None,
        change_z=plate.layers.change_z if is_marked else None,
        change_by_hand=plate.has_change,
        files=list(own),
    )


def _design_files(design: Design, font: Font | None) -> dict[str, bytes]:
    """A font file is copied in, so that the folder builds again wherever it is moved."""
    files = {}
    if font and font.source:
        name = f"font/{file_stem(font.face.path.stem) or 'font'}{font.suffix}"
        files[name], design = font.source, replace(design, font=name)
    return files | {manifest.DESIGN_FILE: design_text(design).encode()}


def _settings(design: Design) -> dict[str, object]:
    printer = machine(design)
    return {
        "printer": design.printer,
        "slicer": printer.slicer,
        "bed": list(map(float, printer.bed.size)),
        "nozzle": design.nozzle,
        "layer_height": design.layer_height,
        "first_layer": design.first_layer,
        "infill": design.infill,
        "support": False,
        "change_gcode": printer.change_gcode,
    }
