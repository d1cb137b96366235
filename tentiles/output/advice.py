"""What a person should know while printing, as Markdown paragraphs for the card and the page."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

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
    yield from one_job_advice(plates, settings)
    shared = next((plate for plate in plates if len(plate.groups) > 1), None)
    if shared:
        yield Message(
            f"Open `plates/{shared.name}.3mf`, since an STL cannot say whose each tile is."
        )
    else:
        yield Message(
            "If you use the STL files in the folder `plates`, load each together with its "
            "`-marks.stl` and any further such file, as the parts of one object."
        )


def one_job_advice(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[Message]:
    """How a plate of several players is printed, and what that costs. In plain text."""
    if len(settings.loaded_colours) > 2:
        yield Message(f"The printer must hold {len(settings.loaded_colours)} filaments at once.")
    for plate in (plate for plate in plates if len(plate.groups) > 1):
        changes = tool_changes(plate)
        purge = changes * slicer_of(settings).purge * PLA
        way = "one player after another" if plate.is_by_object else "layer by layer"
        yield Message(
            f"The tiles are printed {way}, with {changes} changes of filament by an AMS or the "
            f"like, and roughly {purge:.0f} g of purge."
        )
        if not plate.is_by_object:
            yield Message(
                "A plate for each player wastes far less, with one change each.",
                typed=f"For that, run `{BUILD_AGAIN} --no-one-job --multi-material` in the "
                "set's folder.",
            )


def _skirt_advice(plates: Sequence[Plate], settings: PrintSettings) -> str:
    footprints = (own.footprint for plate in plates for own in plate.placements)
    if any(settings.printer.bed.misfit(own, margin=_SKIRT) for own in footprints):
        return "Some pieces stand close to the edge of the bed, so turn off the skirt and brim."
    return ""
