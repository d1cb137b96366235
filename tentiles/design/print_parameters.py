"""The parameters that say how a set is printed, each declared once."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..geometry.layers import USUAL_NOZZLE
from ..kinds import Choice, Commands, Length, Several, Switch, Whole
from ..plates.printer import SlicerName, Spools
from . import needs
from .declare import parameter
from .kinds import BED_SIZE, Areas, PrinterName

Format = Literal["3mf", "stl", "step"]


@dataclass(frozen=True, kw_only=True)
class PrintParameters:
    """The printer, its settings and the files. Lengths are millimetres, and None means "auto"."""

    printer: str = parameter(
        "generic",
        PrinterName(),
        group="Printer",
        help="Sets the bed, the change command and the slicer.",
    )
    slicer: SlicerName | None = parameter(
        None,
        Choice(get_args(SlicerName)),
        group="Printer",
        help="The slicer that will open the plates.",
        auto="the printer's",
    )
    bed: tuple[float, float] | None = parameter(
        None,
        BED_SIZE,
        group="Printer",
        help="The size of the bed.",
        auto="the printer's",
    )
    max_height: float | None = parameter(
        None,
        Length(10, 2000),
        group="Printer",
        help="The tallest print.",
        auto="the printer's",
    )
    excluded: tuple[tuple[float, float, float, float], ...] | None = parameter(
        None,
        Areas(),
        group="Printer",
        help="More parts of the bed to keep clear, such as clips, from its front left corner.",
        auto="none",
    )
    change_gcode: str | None = parameter(
        None,
        Commands(),
        group="Printer",
        help="The command that pauses for the filament change.",
        auto="the printer's",
        needs=needs.CHANGE,
    )
    spools: Spools | None = parameter(
        None,
        Choice(get_args(Spools)),
        group="Printer",
        help="How many spools the printer feeds by itself. With an AMS, an MMU or several tools "
        "it is several.",
        auto="the printer's, if that is known",
    )
    multi_material: bool = parameter(
        False,
        Switch(),
        group="Printer",
        help="Body and marks as two parts, for an AMS, MMU or XL. Inlay implies it.",
        needs=needs.TILES,
    )
    one_job: bool = parameter(
        False,
        Switch(),
        group="Printer",
        help="Put all players on one plate, for a printer that changes filament by itself.",
        needs=needs.TILES,
    )

    nozzle: float = parameter(
        USUAL_NOZZLE,
        Length(0.1, 1.2),
        group="Print settings",
        help="The nozzle's diameter. A printer from your slicer brings its own.",
    )
    layer_height: float = parameter(
        0.15,
        Length(0.04, 0.9, step=0.01),
        group="Print settings",
        help="The layer height, up to 80% of the nozzle.",
    )
    first_layer: float = parameter(
        0.2,
        Length(0.05, 1.2, step=0.01),
        group="Print settings",
        help="The first layer's height, up to the nozzle's size.",
    )
    infill: int = parameter(
        15,
        Whole(5, 100, "%"),
        group="Print settings",
        help="The infill density.",
    )
    draft: bool = parameter(
        False,
        Switch(),
        group="Print settings",
        help="Print the same pieces a little faster, with coarser lines inside.",
    )
    margin: float = parameter(
        5.0,
        Length(0, 50),
        group="Print settings",
        help="The space kept free at the edge of the bed.",
    )
    gap: float = parameter(
        3.0,
        Length(1, 50),
        group="Print settings",
        help="The space between pieces.",
    )

    format: tuple[Format, ...] = parameter(
        ("3mf", "stl"),
        Several(Choice(get_args(Format))),
        group="Output",
        help="The formats of the single pieces in tiles/. Plates are always 3MF and STL.",
    )
    sample: bool = parameter(
        False,
        Switch(),
        group="Output",
        help="Make one plate of one piece, to try the colours in minutes.",
    )
