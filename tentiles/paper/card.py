"""PRINT.md: what to load, when to change it, and how to open the files."""

import re
from collections.abc import Iterator, Sequence

from ..design.derived import machine
from ..design.parameters import Design
from ..errors import Notice
from ..plates.plate import Plate
from ..printers.pauses import pause_of
from ..slicers.registry import slicer_of

_PLURALS = {"box": "boxes", "lid": "lids", "bowl": "bowls"}
_AGAIN = "tentiles build design.toml --out"


def _text(text: str) -> str:
    """A user's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|&~$@])", r"\\\1", text)


def contents(plate: Plate) -> str:
    count = len(plate.placements)
    return f"{count} {_PLURALS.get(plate.kind, plate.kind) if count > 1 else plate.kind.removesuffix('s')}"


def print_card(design: Design, plates: list[Plate], notices: Sequence[Notice]) -> bytes:
    printer, slicer = machine(design), slicer_of(design)
    lines = [
        "# How to print this set",
        "",
        "![The plates](preview.png)",
        "",
        f"Printer: {printer.title} ({printer.bed.describe()} mm bed). Slicer: {slicer.title}.",
        "",
        f"Settings: {design.nozzle:g} mm nozzle, {design.layer_height:g} mm layers, "
        f"{design.first_layer:g} mm first layer, {design.infill}% infill, no support.",
        "",
        "## Plates",
        "",
        *_table(plates),
        "",
        f"## Open a plate in {slicer.title}",
        "",
        *(f"{number}. {step}" for number, step in enumerate(slicer.steps(design, plates), 1)),
        *_changing(design, plates),
        "",
        "## Good to know",
        "",
        *(f"- {tip}" for tip in _tips(design, plates)),
        *(f"- {_text(notice.message)}" for notice in notices),
    ]
    return ("\n".join(lines) + "\n").encode()


def _table(plates: list[Plate]) -> Iterator[str]:
    first, second = (
        ("Filament 1", "Filament 2")
        if any(p.has_parts for p in plates)
        else ("Load first", "Change to")
    )
    yield f"| File | Holds | Print | {first} | {second} | First layer in the second colour |"
    yield "|---|---|---|---|---|---|"
    for plate in plates:
        holds = contents(plate) + (f" for {_text(plate.player)}" if plate.player else "")
        times = "once" if plate.copies == 1 else f"**{plate.copies} times**"
        change = "no change | none"
        if len(plate.colours) > 1:
            layers = plate.layers
            change = f"{plate.colours[1]} | layer {layers.change_layer}, {layers.thickness:g} to {layers.change_z:g} mm"
        yield f"| `plates/{plate.name}.3mf` | {holds} | {times} | {plate.colours[0]} | {change} |"


def _changing(design: Design, plates: list[Plate]) -> Iterator[str]:
    if any(plate.has_change for plate in plates):
        yield from ("", "## Change the filament", "")
        yield (
            "The printer stops before the layer in the table. Load the second spool, and **purge until the "
            "colour runs clean**: a trace of the first colour shows in so thin a top. Take the purged thread "
            "off the nozzle, and resume."
        )
        pause = pause_of(machine(design).change_gcode)
        if not design.printer.startswith(("prusa", "bambu")) or design.change_gcode:
            yield ""
            yield (
                f"Not all firmware stops for `{pause}`, so try one tile first: in this folder, run "
                f"`{_AGAIN} sample --sample`. If it prints straight through, set another command with "
                "`--change-gcode`."
            )
        if pause.partition(" ")[0] in ("M0", "M1", "M25", "M226"):
            yield ""
            yield (
                f"`{pause}` may stop with the nozzle still on the print. If your sample shows that, do not purge "
                "there: put moves that park the head around the pause in `--change-gcode`."
            )
    elif tower := next((plate.tower for plate in plates if plate.tower), None):
        yield from ("", "## Two filaments", "")
        yield (
            "The printer changes filament by itself. Keep the wipe tower in the space left for it: "
            f"{tower.describe()} mm. Set the purge high enough that the colour runs clean. With STL files, "
            "load a plate and its `-marks.stl` together, as the parts of one object."
        )


def _tips(design: Design, plates: list[Plate]) -> Iterator[str]:
    if design.game == "ten":
        if design.mark_layers < 3:
            yield "A thin top of white on black is translucent. For solid colour, build with `--mark-layers 3`."
        if design.style == "cutout":
            yield "In the cutout style the player's colour is the face, so it is the second spool."
    if "3mf" in design.format:
        yield "To replace a lost piece, print its `.3mf` in `tiles/` in the same way."
    if any(plate.kind == "lid" for plate in plates):
        yield "The lid slides in plain end first, and its two springs click home. `rules.pdf` is the leaflet."
    yield f"To build this set again, or to change it with more flags, run `{_AGAIN} .` in this folder."
