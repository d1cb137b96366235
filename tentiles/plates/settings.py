"""All that plates and slicers need to know of a design."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..geometry.layers import layers_in
from ..geometry.packing import Room
from ..pieces.stack import Stack
from .printer import Presets, Printer, SlicerName

_WHOLE_PURGE = 11.0  # mm²: an Orca project's 600 mm³ over the tower's 60 mm, and a tenth more


class Shell(NamedTuple):
    """The solid skin round a piece's infill, in layers and lines."""

    top: int
    bottom: int
    walls: int


@dataclass(frozen=True)
class PrintSettings:
    """The printer and the print settings of one build, in no slicer's words."""

    printer: Printer
    nozzle: float
    layer_height: float
    first_layer: float
    infill: int  # per cent
    is_draft: bool
    own_change_gcode: str | None  # the user's command, if they gave one
    is_multi_material: bool  # whether the printer is set up with several filaments
    loaded_colours: tuple[str, ...]  # by filament number, if that is the same for every plate
    room: Room

    @cached_property
    def tower_room(self) -> Room:
        """The room less the wipe tower's space, if the build has one, for pieces of two colours."""
        return self._beside_tower(2) if self.is_multi_material else self.room

    def room_for(self, stack: Stack) -> Room:
        """Where pieces of this stack may stand."""
        if len(stack.parts) > 2:
            return self._beside_tower(len(stack.parts))
        return self.tower_room if stack.is_multi_material else self.room

    def _beside_tower(self, colours: int) -> Room:
        printer = self.printer
        filaments = max(colours, len(self.loaded_colours))
        depth = tower_depth(self.layer_height, filaments)
        if printer.presets.get(printer.slicer, Presets()).purges_into_tower:
            depth = tower_depth(self.layer_height, filaments, _WHOLE_PURGE)
        return self.room.with_tower(printer.tower, depth)

    @property
    def written_command(self) -> str | None:
        """The pause to write out in a plate; None leaves it to the printer preset's own command."""
        printer = self.printer
        if self.own_change_gcode:
            return self.own_change_gcode
        presets = printer.presets.get(printer.slicer)
        is_prusaslicers_own = printer.slicer == "prusa" and printer.change_gcode == "M600"
        if (presets and presets.pauses) or (printer.is_listed and is_prusaslicers_own):
            return None
        return printer.change_gcode

    @property
    def shell(self) -> Shell:
        """No preset may leave the marks on bare infill, and no stock one is made slower."""
        fewest_top, fewest_bottom = (3, 2) if self.is_draft else (4, 3)
        top = max(fewest_top, layers_in(0.75, self.layer_height))
        bottom = max(fewest_bottom, layers_in(0.45, self.layer_height))
        return Shell(top, bottom, walls=2)

    @property
    def draft_line_width(self) -> float:
        """Of the solid layers that a draft hides inside a piece."""
        return round(1.375 * self.nozzle, 3)

    def for_slicer(self, slicer: SlicerName) -> "PrintSettings":
        """The same settings for the same printer, in another slicer."""
        return replace(self, printer=replace(self.printer, slicer=slicer))


def tower_depth(layer_height: float, filaments: int, section: float = 2.7) -> float:
    """Each change purges a volume into one layer of the tower, so thinner layers need more room.

    `section` is that volume over the tower's width. Of Prusa's presets the MMU's need the most,
    2.7 mm², and at usual heights the space allows for over twice their purge.
    """
    needed = (filaments - 1) * section / layer_height + 6
    roomy = min(45, 6.75 / layer_height)
    return math.ceil(max(needed, roomy, 20) - 1e-6)
