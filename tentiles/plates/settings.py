"""All that plates and slicers need to know of a design."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ..geometry.area import Point
from ..geometry.layers import layers_in
from ..geometry.packing import Room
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
    spools: int  # how many filaments the printer changes between by itself; 1 if its user does
    is_one_job: bool  # whether bodies of several colours may share a plate
    room: Room
    slots_used: int = 0  # by the plates that are to be sliced, once that is known

    @property
    def is_multi_material(self) -> bool:
        """Whether the printer is set up with several filaments."""
        return self.spools > 1

    @property
    def tower_room(self) -> Room:
        """The room less the wipe tower's space, if the build has one, for pieces of two colours."""
        return self.room_with(2)

    def room_with(self, colours: int) -> Room:
        """Where pieces may stand on a plate of so many colours."""
        if colours < 2 or not self.is_multi_material:
            return self.room
        printer = self.printer
        depth = tower_depth(self.layer_height, colours)
        if printer.presets.get(printer.slicer, Presets()).purges_into_tower:
            depth = tower_depth(self.layer_height, colours, _WHOLE_PURGE)
        return _beside_tower(self.room, printer.tower, depth)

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


@lru_cache(maxsize=64)
def _beside_tower(room: Room, usual_place: Point | None, depth: float) -> Room:
    return room.with_tower(usual_place, depth)


def tower_depth(layer_height: float, filaments: int, section: float = 2.7) -> float:
    """Each change purges a volume into one layer of the tower, so thinner layers need more room.

    `section` is that volume over the tower's width. Of Prusa's presets the MMU's need the most,
    2.7 mm², and at usual heights the space allows for over twice their purge.
    """
    needed = (filaments - 1) * section / layer_height + 6
    roomy = min(45, 6.75 / layer_height)
    return math.ceil(max(needed, roomy, 20) - 1e-6)
