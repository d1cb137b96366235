"""PRINT.md: what to load, when to change it, and how to open the files."""

import re
from collections.abc import Iterator, Sequence

from ..design.settings import PrintSettings
from ..games.game import Kit
from ..output.names import DESIGN_FILE, PREVIEW
from ..plates.plate import Plate
from ..printers.pauses import pause_of
from ..slicers.registry import slicer_of

_BUILD_AGAIN = f"tentiles build {DESIGN_FILE} --out"


def print_card(
    plates: Sequence[Plate], settings: PrintSettings, kit: Kit, *, has_spare_projects: bool
) -> bytes:
    """The card, in Markdown."""
    printer = settings.printer
    slicer = slicer_of(settings)
    steps = slicer.steps(settings, plates)
    tips = [*kit.tips, *_tips(plates, has_spare_projects)]
    tips += [_as_text(notice.message) for notice in kit.notices]
    blocks = [
        "# How to print this set",
        f"![The plates]({PREVIEW})",
        f"Printer: {printer.title} ({printer.bed.describe()} mm bed). Slicer: {slicer.title}.",
        f"Settings: {settings.nozzle:g} mm nozzle, {settings.layer_height:g} mm layers, "
        f"{settings.first_layer:g} mm first layer, {settings.infill}% infill, no support.",
        "## Plates",
        "\n".join(_table(plates)),
        f"## Open a plate in {slicer.title}",
        "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)),
        *_changing_by_hand(plates, settings),
        *_changing_by_itself(plates),
        "## Good to know",
        "\n".join(f"- {tip}" for tip in tips),
    ]
    return ("\n\n".join(blocks) + "\n").encode()


def _as_text(words: str) -> str:
    """A user's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|&~$@])", r"\\\1", words)


def _table(plates: Sequence[Plate]) -> Iterator[str]:
    spools = "Load first | Change to"
    if any(plate.is_multi_material for plate in plates):
        spools = "Filament 1 | Filament 2"
    yield f"| File | Holds | Print | {spools} | First layer in the second colour |"
    yield "|---|---|---|---|---|---|"
    for plate in plates:
        yield "| " + " | ".join(_cells(plate)) + " |"


def _cells(plate: Plate) -> Iterator[str]:
    yield f"`plates/{plate.name}.3mf`"
    yield f"{plate.contents} for {_as_text(plate.player)}" if plate.player else plate.contents
    yield "once" if plate.copies == 1 else f"**{plate.copies} times**"
    yield from plate.spools
    layers = plate.layers
    if layers.marks:
        yield f"layer {layers.change_layer}, {layers.thickness:g} to {layers.change_z:g} mm"
    else:
        yield from ("no change", "none")


def _changing_by_hand(plates: Sequence[Plate], settings: PrintSettings) -> Iterator[str]:
    if not any(plate.changes for plate in plates):
        return
    yield "## Change the filament"
    yield (
        "The printer stops before the layer in the table. Load the second spool, and **purge until "
        "the colour runs clean**: a trace of the first colour shows in so thin a top. "
        "Take the purged thread off the nozzle, and resume."
    )
    pause = pause_of(settings.printer.change_gcode)
    if settings.own_change_gcode or not settings.printer.pause_is_sure:
        yield (
            f"Not all firmware stops for `{pause}`, so try one tile first: in this folder, run "
            f"`{_BUILD_AGAIN} sample --sample`. If it prints straight through, set another command "
            "with `--change-gcode`."
        )
    if pause.partition(" ")[0] in ("M0", "M1", "M25", "M226"):
        yield (
            f"`{pause}` may stop with the nozzle still on the print. If your sample shows that, do "
            "not purge there: put moves that park the head around the pause in `--change-gcode`."
        )


def _changing_by_itself(plates: Sequence[Plate]) -> Iterator[str]:
    tower = next((plate.tower for plate in plates if plate.tower), None)
    if tower is None:
        return
    yield "## Two filaments"
    yield (
        "The printer changes filament by itself. Keep the wipe tower in the space left for it: "
        f"{tower.describe()} mm. Set the purge high enough that the colour runs clean. "
        "With STL files, load a plate and its `-marks.stl` together, as the parts of one object."
    )


def _tips(plates: Sequence[Plate], has_spare_projects: bool) -> Iterator[str]:
    if has_spare_projects:
        yield "To replace a lost piece, print its `.3mf` in `tiles/` in the same way."
    yield from dict.fromkeys(plate.category.tip for plate in plates if plate.category.tip)
    yield (
        "To build this set again, or to change it with more flags, "
        f"run `{_BUILD_AGAIN} .` in this folder."
    )
