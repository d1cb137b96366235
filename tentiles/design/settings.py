"""All that a slicer needs to know of a design."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..geometry.area import Area
from ..geometry.layers import layers_in
from ..plates.printer import Printer, SlicerName
from .filaments import loaded_colours
from .needs import is_multi_material
from .parameters import Parameters
from .printer import printer_of, room_for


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
    tower: Area | None  # kept free for the wipe tower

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


def settings_of(design: Parameters) -> PrintSettings:
    """A design's print settings."""
    return PrintSettings(
        printer=printer_of(design),
        nozzle=design.nozzle,
        layer_height=design.layer_height,
        first_layer=design.first_layer,
        infill=design.infill,
        is_draft=design.draft,
        own_change_gcode=design.change_gcode,
        is_multi_material=is_multi_material(design),
        loaded_colours=loaded_colours(design),
        tower=room_for(design, tower=is_multi_material(design)).tower,
    )
