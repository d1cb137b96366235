"""What follows from a design: its layers, its printer, and the details that scale with the tile."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..geometry.area import Area
from ..geometry.layers import Layers
from ..geometry.packing import Room
from ..printers.listed import PRINTERS
from ..printers.printer import Printer

if TYPE_CHECKING:
    from .parameters import Design
    from .sets import Player


@dataclass(frozen=True)
class Details:
    """The small measures of a tile, in millimetres."""

    corner_radius: float
    chamfer: float
    rim_inset: float
    rim_width: float


def details(design: Design) -> Details:
    radius = 0.1 * design.size if design.corner_radius is None else design.corner_radius
    chamfer = design.chamfer
    if chamfer is None:
        chamfer = min(0.025 * design.size, tile_layers(design).thickness / 4)
    two_lines = 2.25 * design.nozzle  # slicers lay lines about an eighth wider than the nozzle
    rim_inset, rim_width = (
        max(0.04 * design.size, 1.5 * design.nozzle),
        max(0.04 * design.size, two_lines),
    )
    return Details(*(round(length, 3) for length in (radius, chamfer, rim_inset, rim_width)))


def layers_for(design: Design, thickness: float, *, marked: bool = False) -> Layers:
    return Layers.fit(
        thickness, design.first_layer, design.layer_height, design.mark_layers if marked else 0
    )


def tile_layers(design: Design) -> Layers:
    return layers_for(design, design.thickness, marked=True)


def two_parts(design: Design) -> bool:
    """Whether the printer changes filament by itself, so that body and marks are separate parts."""
    return design.multi_material or design.style == "inlay"


def spools(design: Design, player: Player) -> tuple[str, str]:
    """A player's colours in the order of printing. The face always has the player's colour."""
    if design.style == "cutout":
        return player.mark_colour, player.colour
    return player.colour, player.mark_colour


def machine(design: Design) -> Printer:
    """The chosen printer, with whatever the design overrides."""
    printer = PRINTERS[design.printer]
    bed = replace(
        printer.bed,
        area=Area(0, 0, *design.bed) if design.bed else printer.bed.area,
        height=design.max_height or printer.bed.height,
        excluded=printer.bed.excluded + tuple(Area(*area) for area in design.excluded or ()),
    )
    return replace(
        printer,
        bed=bed,
        has_stock_bed=bed.area == printer.bed.area,
        change_gcode=design.change_gcode or printer.change_gcode,
        slicer=design.slicer or printer.slicer,
        tower=None if design.bed else printer.tower,
    )


def room_for(design: Design, *, tower: bool = False) -> Room:
    """Where the design's pieces may stand, with or without space for a wipe tower."""
    printer = machine(design)
    room = Room(printer.bed, design.margin, design.gap)
    return room.with_tower(printer.tower) if tower else room
