"""What one parameter may be, given the others: refusals, and notices for what is merely unwise."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import DesignError, Notice, quoted
from ..inputs.colours import contrast, hex_of
from ..printers.pauses import known_pause
from .derived import layers_for, machine, tile_layers
from .sets import MOST_TILES, can_total

if TYPE_CHECKING:
    from .parameters import Design

MOST_MARKS = {"strokes": 10, "pips": 12}
_SMALLEST_DETAIL = 0.05


def _at_most(design: Design, name: str, limit: float, why: str, other: str = "") -> None:
    value = getattr(design, name)
    if value is not None and value > limit + 1e-9:
        shown = math.floor(limit * 100 + 1e-6) / 100
        raise DesignError(f"{name}: {value:g} mm is {why}. Use at most {shown:g} mm{other}.", name)


def refuse_conflicts(design: Design) -> None:
    nozzle = f"too thick for a {design.nozzle:g} mm nozzle"
    _at_most(design, "layer_height", 0.8 * design.nozzle, nozzle)
    _at_most(design, "first_layer", design.nozzle, nozzle)
    printer = machine(design)
    piece = "size" if design.game == "ten" else "counter_size"
    _at_most(design, "margin", (min(printer.bed.size) - 12) / 2, "too much of the bed")
    _at_most(
        design,
        piece,
        min(printer.bed.size) - 2 * design.margin,
        f"too large for a {printer.bed.describe()} mm bed with a {design.margin:g} mm margin",
        ", or a larger bed",
    )
    _at_most(
        design, "corner_radius", 0.4 * design.size, "too round for tiles that meet edge to edge"
    )
    foot = min(tile_layers(design).thickness / 2, design.size / 8)
    _at_most(design, "chamfer", foot, "more than half the body's height or an eighth of its side")
    _at_most(design, "mark_size", design.size, "larger than the tile")
    for name in ("corner_radius", "chamfer"):
        if 0 < (getattr(design, name) or 0) < _SMALLEST_DETAIL:
            raise DesignError(
                f"{name}: too small to print. Use 0, or {_SMALLEST_DETAIL} mm or more.", name
            )
    _refuse_set(design)


def _refuse_set(design: Design) -> None:
    tiles = len(design.players) * sum(value.count for value in design.values)
    if tiles > MOST_TILES:
        raise DesignError(
            f"values: that makes {tiles} tiles. Use at most {MOST_TILES} in all.", "values"
        )
    most = MOST_MARKS.get(design.marks)
    if most and not all(1 <= value.number <= most for value in design.values):
        raise DesignError(
            f"marks: {design.marks} show values of 1 to {most}. Use numerals.", "marks"
        )
    if design.box and design.game == "solitaire":
        raise DesignError(
            "box: the box holds tiles, and solitaire has a bowl. Leave the box out.", "box"
        )


def notices(design: Design) -> Iterator[Notice]:
    name = "thickness" if design.game == "ten" else "counter_thickness"
    asked = getattr(design, name)
    snapped = layers_for(design, asked).thickness
    if abs(snapped - asked) > 1e-6:
        yield Notice(
            name, f"{asked:g} mm ends between layers, so the {name} is snapped to {snapped:g} mm."
        )
    yield from change_notices(design)
    if design.game == "ten":
        yield from _tile_notices(design)
    elif design.counters < 200 and not design.sample:
        yield Notice("counters", "The solitaire game needs at least 200 counters.")


def change_notices(design: Design) -> Iterator[Notice]:
    if design.change_gcode and not known_pause(design.change_gcode):
        yield Notice(
            "change_gcode",
            f"{quoted(design.change_gcode)} has no pause that tentiles knows, such as M600, M0 or PAUSE. "
            "Unless your firmware stops for it, the plates will print in one colour.",
        )


def _tile_notices(design: Design) -> Iterator[Notice]:
    if not can_total(design.values, 10):
        yield Notice("values", "No line of these tiles can total exactly ten, so nobody can win.")
    if design.style == "raised" and not design.rim:
        yield Notice(
            "rim", "With no rim a face-down tile rocks on its mark, which may betray its value."
        )
    if design.marks != "numerals" and any(value.label for value in design.values):
        yield Notice(
            "values", f"Labels are not shown with {design.marks}. Use numerals to see them."
        )
    if design.marks != "numerals" and design.font and not design.box:
        yield Notice("font", f"The font is not used with {design.marks}, except on a box's lid.")
    if design.sample and design.box:
        yield Notice("box", "A sample is one tile, so the box is left out.")
    if len({hex_of(player.colour) for player in design.players}) < len(design.players):
        yield Notice("players", "Two players have tiles of the same colour.")
    backs = {hex_of(player.mark_colour) for player in design.players}
    if design.style == "cutout" and len(backs) < len(design.players):
        yield Notice(
            "players", "A cutout tile's back has the mark colour, so some players' backs are alike."
        )
    for player in design.players:
        if contrast(player.colour, player.mark_colour) < 1.5:
            yield Notice(
                "players", f"{player.mark_colour} marks on {player.colour} will be hard to read."
            )
