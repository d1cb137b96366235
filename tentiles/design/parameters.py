"""Every parameter of a design, declared once."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from ..errors import DesignError, did_you_mean, quoted
from ..inputs.kinds import Areas, BedSize, Choice, Gcode, Length, Several, Switch, Text, Whole
from ..printers.listed import PRINTERS
from ..printers.printer import SlicerName
from .declare import declared, parameter
from .limits import refuse_conflicts
from .sets import Player, Players, Value, Values

Style = Literal["raised", "cutout", "inlay"]
Marks = Literal["numerals", "strokes", "pips"]
Game = Literal["ten", "solitaire"]
Paper = Literal["a4", "letter"]
Format = Literal["3mf", "stl", "step"]


@dataclass(frozen=True, kw_only=True)
class Design:
    """All that decides what is printed. Lengths are millimetres, and None means "auto".

    A design is checked as it is made: a wrong value raises DesignError.
    """

    # fmt: off
    size: float = parameter(
        20.0, Length(8, 200, 0.5), "Tile", "The side of a tile.")
    thickness: float = parameter(
        3.95, Length(1, 30), "Tile", "The height of the body under the marks, snapped to whole layers.")
    corner_radius: float | None = parameter(
        None, Length(0, 80), "Tile", "The radius of the corners, up to 40% of the size.", "10% of the size")
    chamfer: float | None = parameter(
        None, Length(0, 10), "Tile", "The bevel at the foot, which takes up first-layer squash.",
        "2.5% of the size")
    rim: bool = parameter(
        True, Switch(), "Tile", "A thin frame as tall as the marks, so that tiles lie flat face down.")

    style: Style = parameter(
        "raised", Choice(get_args(Style)), "Marks",
        "Marks on top of the body, cut out of its top layer, or flush as a second part.")
    marks: Marks = parameter(
        "numerals", Choice(get_args(Marks)), "Marks", "How a tile shows its value.")
    mark_size: float | None = parameter(
        None, Length(2, 200), "Marks", "The height of the tallest mark.", "55% of the size, or what fits")
    mark_layers: int = parameter(
        1, Whole(1, 20), "Marks", "Layers of the second colour; 3 makes white on black solid.")
    font: str | None = parameter(
        None, Text(1000, "a font file or an installed family"), "Marks", "The font of numerals and the lid.",
        "Atkinson Hyperlegible")
    weight: int | None = parameter(
        None, Whole(1, 1000), "Marks", "The weight of a family or a variable font: 400 regular, 700 bold.",
        "the nearest to bold")
    font_index: int | None = parameter(
        None, Whole(0, 255), "Marks", "Which font of a collection (TTC) file.", "the first")
    thicken: float = parameter(
        0.0, Length(0, 3), "Marks", "Added to the width of every stroke of the font.")

    values: tuple[Value, ...] = parameter(
        (Value(1, 5), Value(2, 5), Value(3, 5)), Values(), "Set", "The tiles that each player gets.")
    players: tuple[Player, ...] = parameter(
        (Player("black", "white", "black"), Player("white", "black", "white")), Players(), "Set",
        "Each player's tile colour and mark colour.")

    printer: str = parameter(
        "generic", Choice(tuple(PRINTERS)), "Printer", "Sets the bed, the change command and the slicer.")
    slicer: SlicerName | None = parameter(
        None, Choice(get_args(SlicerName)), "Printer", "The slicer that will open the plates.",
        "the printer's")
    bed: tuple[float, float] | None = parameter(
        None, BedSize(), "Printer", "The size of the bed.", "the printer's")
    max_height: float | None = parameter(
        None, Length(10, 2000), "Printer", "The tallest print.", "the printer's")
    excluded: tuple[tuple[float, float, float, float], ...] | None = parameter(
        None, Areas(), "Printer", "More parts of the bed to keep clear, such as clips.", "none")
    change_gcode: str | None = parameter(
        None, Gcode(), "Printer", "The command that pauses for the filament change.", "the printer's")
    multi_material: bool = parameter(
        False, Switch(), "Printer", "Body and marks as two parts, for an AMS, MMU or XL. Inlay implies it.")

    nozzle: float = parameter(
        0.4, Length(0.1, 1.2), "Print settings", "The nozzle's diameter.")
    layer_height: float = parameter(
        0.15, Length(0.04, 0.9, 0.01), "Print settings", "The layer height, up to 80% of the nozzle.")
    first_layer: float = parameter(
        0.2, Length(0.05, 1.2, 0.01), "Print settings", "The first layer's height, up to the nozzle's size.")
    infill: int = parameter(
        15, Whole(5, 100, "%"), "Print settings", "The infill density.")
    margin: float = parameter(
        5.0, Length(0, 50), "Print settings", "The space kept free at the edge of the bed.")
    gap: float = parameter(
        3.0, Length(1, 50), "Print settings", "The space between pieces.")

    box: bool = parameter(
        False, Switch(), "Box", "Add a box, its sliding lid and the rules leaflet.")
    clearance: float = parameter(
        0.3, Length(0.1, 0.8), "Box", "The play on each side of the lid and of the tiles.")
    title: str = parameter(
        "TEN", Text(24), "Box", "The name on the lid.")
    paper: Paper = parameter(
        "a4", Choice(get_args(Paper)), "Box", "The paper size of the rules.")

    game: Game = parameter(
        "ten", Choice(get_args(Game)), "Solitaire", "The tile game, or the solitaire counting game.")
    counters: int = parameter(
        200, Whole(1, 5000), "Solitaire", "The number of counters, printed in the first player's colour.")
    counter_size: float = parameter(
        20.0, Length(12, 25, 0.5), "Solitaire", "The diameter of a counter.")
    counter_thickness: float = parameter(
        2.0, Length(1.2, 4), "Solitaire", "The height of a counter, snapped to whole layers.")

    format: tuple[Format, ...] = parameter(
        ("3mf", "stl"), Several(Choice(get_args(Format))), "Output",
        "The formats of the single pieces in tiles/. Plates are always 3MF and STL.")
    sample: bool = parameter(
        False, Switch(), "Output", "Make one plate of one piece, to try the colours in minutes.")
    # fmt: on

    def __post_init__(self) -> None:
        for name, declaration in PARAMETERS.items():
            object.__setattr__(self, name, declaration.read(getattr(self, name)))
        refuse_conflicts(self)

    def replace(self, **changes: Any) -> "Design":
        """A copy with some parameters changed. Values may be written as for a flag: size="1in"."""
        for name in changes:
            require_known(name)
        return replace(self, **changes)


PARAMETERS = declared(Design)


def require_known(name: str) -> None:
    if name not in PARAMETERS:
        hint = did_you_mean(name, PARAMETERS) or " `tentiles init` writes a file with all of them."
        raise DesignError(f"{quoted(name)} is not a parameter.{hint}")
