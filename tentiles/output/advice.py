"""What a person should know while printing, as Markdown paragraphs for the card and the page."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..design.notices import BUILD_AGAIN
from ..plates.grams import PLA
from ..plates.order import in_printing_order, swaps_between
from ..plates.plate import Plate
from ..plates.settings import PrintSettings
from ..plates.tool_changes import tool_changes
from ..slicers.registry import slicer_of

_SKIRT = 4.0  # mm that a usual skirt reaches beyond the pieces


def as_text(words: str) -> str:
    """A user's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|&~$@])", r"\\\1", words)


def weights(grams: Mapping[str, float]) -> str:
    """Such as "19 g black and 0.28 g white"."""
    return " and ".join(f"{_rounded(own)} g {colour}" for colour, own in grams.items())


def _rounded(grams: float) -> str:
    return f"{grams:.0f}" if grams >= 100 else f"{grams:.{3 if grams >= 1 else 2}g}"


def order_advice(plates: Sequence[Plate]) -> list[str]:
    """If one plate can start on the spool that another ends on."""
    if any(plate.is_multi_material for plate in plates):
        return []
    order = in_printing_order(plates)
    has_changes = any(plate.changes for plate in plates)
    if not has_changes or swaps_between(order) == len(plates) - 1:
        return []
    names = ", then ".join(f"`{plate.name}`" for plate in order)
    return [
        f"Print them in this order: {names}. Where a plate starts with the colour that the last "
        "one ended on, leave that spool in."
    ]


def pause_advice(plates: Sequence[Plate], settings: PrintSettings) -> list[str]:
    """How to change the filament by hand on this printer; nothing if no plate stops."""
    if not any(plate.changes for plate in plates):
        return []
    paragraphs = [
        "The printer stops before the first layer of the second colour. Load the second spool, and "
        "**purge until the colour runs clean**: a trace of the first colour shows in so thin a "
        "top. Take the purged thread off the nozzle, and resume."
    ]
    if settings.printer.pause_note:
        paragraphs.append(settings.printer.pause_note)
    return paragraphs


def multi_material_advice(plates: Sequence[Plate], settings: PrintSettings) -> list[str]:
    """Nothing unless the printer changes filament by itself."""
    if not any(plate.is_multi_material for plate in plates):
        return []
    paragraphs = [
        "An AMS, an MMU or a second tool changes the filament. Set the purge high enough that the "
        "colour runs clean."
    ]
    tower = next((plate.tower for plate in plates if plate.tower), None)
    if tower:
        paragraphs[0] += f" Keep the wipe tower in the space left for it: {tower.describe()} mm."
    paragraphs += one_job_advice(plates, settings)
    if any(len(plate.groups) > 1 for plate in plates):
        paragraphs.append("Use that plate's `.3mf`: an STL cannot say whose each tile is.")
    else:
        paragraphs.append(
            "With STL files, load a plate and its `-marks.stl` together, "
            "as the parts of one object."
        )
    return paragraphs


def one_job_advice(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[str]:
    """How a plate of several players is printed, and what that costs. In plain text."""
    if len(settings.loaded_colours) > 2:
        yield f"The printer must hold {len(settings.loaded_colours)} filaments at once."
    for plate in (plate for plate in plates if len(plate.groups) > 1):
        changes = tool_changes(plate)
        purge = changes * slicer_of(settings).purge * PLA
        way = "one player after another" if plate.is_by_object else "layer by layer"
        yield (
            f"The tiles are printed {way}, with {changes} changes of filament by an AMS or the "
            f"like, and roughly {purge:.0f} g of purge."
        )
        if not plate.is_by_object:
            yield (
                "A plate for each player wastes far less, with one change each. For that, run "
                f"`{BUILD_AGAIN} --no-one-job --multi-material` in the set's folder."
            )


def skirt_advice(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[str]:
    """If a skirt round some plate would not fit."""
    bed = settings.printer.bed
    for plate in plates:
        if any(bed.misfit(own.footprint, margin=_SKIRT) for own in plate.placements):
            yield "Some pieces stand close to the edge of the bed, so turn off the skirt and brim."
            return
