"""What a person should know while printing, as Markdown paragraphs for the card and the page."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from ..colours import hex_of
from ..design.notices import BUILD_AGAIN
from ..errors import Message
from ..plates.grams import PLA
from ..plates.order import tool_changes
from ..plates.plate import Plate
from ..plates.settings import PrintSettings
from ..slicers.registry import in_makers_slicer, slicer_of

_SKIRT = 4.0  # mm that a usual skirt reaches beyond the pieces


class Topic(Enum):
    """What some steps of printing are about, as the card's heading."""

    OPENING = "Open a plate in {slicer}"
    CHANGE = "Change the filament"
    FILAMENTS = "More than one filament"


def as_text(words: str) -> str:
    """A user's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|&~$@])", r"\\\1", words)


def print_steps(plates: Sequence[Plate], settings: PrintSettings) -> dict[Topic, list[Message]]:
    """What to do, in order. The card and the page both show these, so none points to the card."""
    slicer = slicer_of(settings)
    steps = [*in_makers_slicer(settings), *slicer.steps(settings, plates)]
    checks = filter(None, [slicer.checks(settings), _skirt_advice(plates, settings)])
    return {
        Topic.OPENING: [*steps, *map(Message, checks)],
        Topic.CHANGE: list(_change_steps(plates, settings)),
        Topic.FILAMENTS: list(_filament_steps(plates, settings)),
    }


def _change_steps(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[Message]:
    if not any(plate.changes for plate in plates):
        return
    yield Message(
        "When the printer stops, load the next colour and **purge until the colour runs clean**, "
        "since any trace of the last one shows. Take the purged thread off the nozzle, and resume."
    )
    stops = max(len(plate.changes) for plate in plates)
    if stops > 1:
        yield Message(f"The printer stops once for each new colour, up to {stops} times a plate.")
    if settings.printer.pause_note:
        yield settings.printer.pause_note


def _filament_steps(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[Message]:
    if not any(plate.is_multi_material for plate in plates):
        return
    text = (
        "An AMS, an MMU or a second tool changes the filament. Set the purge high enough that the "
        "colour runs clean."
    )
    tower = next((plate.tower for plate in plates if plate.tower), None)
    if tower:
        text += f" Keep the wipe tower in the space left for it: {tower.describe()} mm."
    yield Message(text)
    yield from sharing_advice(plates, settings)
    if shared := _of_several_colourings(plates):
        files = f"`plates/{shared[0].name}.3mf`" if len(shared) == 1 else "the `.3mf` files"
        yield Message(f"Open {files}, since an STL cannot say which colours each piece has.")
    else:
        yield Message(
            "If you use the STL files in the folder `plates`, load each together with its "
            "`-marks.stl` and any further such file, as the parts of one object."
        )


def _of_several_colourings(plates: Sequence[Plate]) -> list[Plate]:
    return [plate for plate in plates if plate.is_multi_material and len(plate.groups) > 1]


def sharing_advice(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[Message]:
    """How plates of pieces in different colours are printed, and what that costs. In plain text."""
    slots = max(len(plate.loaded) for plate in plates)
    if slots > 2:
        yield Message(f"The printer must hold {slots} filaments at once.")
    shared = _of_several_colourings(plates)
    for is_by_object, way in ((True, "one colour after another"), (False, "layer by layer")):
        if alike := [plate for plate in shared if plate.is_by_object == is_by_object]:
            changes = sum(tool_changes(plate) * plate.copies for plate in alike)
            purge = changes * slicer_of(settings).purge * PLA
            yield Message(
                f"The {alike[0].category.plural} that share a plate are printed {way}, with "
                f"{changes} changes of filament by an AMS or the like, and roughly "
                f"{max(purge, 1):.0f} g of purge."
            )
    if settings.is_one_job:
        yield from _one_job_advice(plates, settings)


def _one_job_advice(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[Message]:
    prints = sum(plate.copies for plate in plates if plate.category.is_played)
    if prints > 1:
        lack = "room on the bed"
        if len({plate.loaded for plate in plates}) > 1:
            lack = f"more than {settings.spools} spools"
        yield Message(f"The pieces take {prints} prints and not one, for lack of {lack}.")
    if any(_mixes_bodies(plate) and not plate.is_by_object for plate in plates):
        yield Message(
            "A plate for each colour of piece wastes far less.",
            typed=f"For that, run `{BUILD_AGAIN} --no-one-job --multi-material` in the "
            "set's folder.",
        )


def _mixes_bodies(plate: Plate) -> bool:
    pieces = plate.coloured_pieces
    return len({hex_of(colours[piece.stack.core.slots[0]]) for piece, colours in pieces}) > 1


def _skirt_advice(plates: Sequence[Plate], settings: PrintSettings) -> str:
    footprints = (placed.footprint for plate in plates for placed in plate.placements)
    if any(settings.printer.bed.misfit(footprint, margin=_SKIRT) for footprint in footprints):
        return "Some pieces stand close to the edge of the bed, so turn off the skirt and brim."
    return ""
