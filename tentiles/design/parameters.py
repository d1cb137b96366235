"""The parameters that say what is in a set, each declared once."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..errors import DesignError, did_you_mean, quoted
from ..inputs.kinds import Choice, Length, Switch, Text, Whole
from . import needs
from .declare import declared, parameter
from .print_parameters import PrintParameters
from .sets import Player, Players, Value, Values
from .styles import STYLES, StyleName

Marks = Literal["numerals", "strokes", "pips"]
GameName = Literal["ten", "solitaire"]
Paper = Literal["a4", "letter"]
_GROUPS = ("Tile", "Marks", "Set", "Printer", "Print settings", "Box", "Solitaire", "Output")


@dataclass(frozen=True, kw_only=True)
class Parameters(PrintParameters):
    """The fields of a design, which `Design` reads and holds against each other."""

    size: float = parameter(
        20.0,
        Length(8, 200, step=0.5),
        group="Tile",
        help="The side of a tile.",
        needs=needs.TILES,
    )
    thickness: float = parameter(
        3.95,
        Length(1, 30),
        group="Tile",
        help="The height of the body under the marks, snapped to whole layers.",
        needs=needs.TILES,
    )
    corner_radius: float | None = parameter(
        None,
        Length(0, 80),
        group="Tile",
        help="The radius of the corners, up to 40% of the size.",
        auto="10% of the size",
        needs=needs.TILES,
    )
    chamfer: float | None = parameter(
        None,
        Length(0, 10),
        group="Tile",
        help="The bevel at the foot, which takes up first-layer squash.",
        auto="2.5% of the size",
        needs=needs.TILES,
    )
    rim: bool = parameter(
        True,
        Switch(),
        group="Tile",
        help="A thin frame as tall as the marks, so that tiles lie flat face down.",
        needs=needs.TILES,
    )

    style: StyleName = parameter(
        "raised",
        Choice(tuple(STYLES)),
        group="Marks",
        help="Marks on top of the body, cut out of its top layer, or flush as a second part.",
        needs=needs.TILES,
    )
    marks: Marks = parameter(
        "numerals",
        Choice(get_args(Marks)),
        group="Marks",
        help="How a tile shows its value.",
        needs=needs.TILES,
    )
    mark_size: float | None = parameter(
        None,
        Length(2, 200),
        group="Marks",
        help="The height of the tallest mark.",
        auto="55% of the size, or what fits",
        needs=needs.TILES,
    )
    mark_layers: int = parameter(
        1,
        Whole(1, 20),
        group="Marks",
        help="Layers of the second colour; 3 makes white on black solid.",
        needs=needs.TILES,
    )
    font: str | None = parameter(
        None,
        Text(1000, "a font file or an installed family"),
        group="Marks",
        help="The font of numerals and the lid.",
        auto="Atkinson Hyperlegible",
        needs=needs.TEXT,
    )
    weight: int | None = parameter(
        None,
        Whole(1, 1000),
        group="Marks",
        help="The weight of a family or a variable font: 400 regular, 700 bold.",
        auto="the nearest to bold",
        needs=needs.TEXT,
    )
    font_index: int | None = parameter(
        None,
        Whole(0, 255),
        group="Marks",
        help="Which font of a collection (TTC) file.",
        auto="the first",
        needs=needs.TEXT,
    )
    thicken: float = parameter(
        0.0,
        Length(0, 3),
        group="Marks",
        help="Added to the width of every stroke of the font.",
        needs=needs.TEXT,
    )

    values: tuple[Value, ...] = parameter(
        (Value(1, 5), Value(2, 5), Value(3, 5)),
        Values(),
        group="Set",
        help="The tiles that each player gets.",
        needs=needs.TILES,
    )
    players: tuple[Player, ...] = parameter(
        (Player("black", "white", "black"), Player("white", "black", "white")),
        Players(),
        group="Set",
        help="Each player's tile colour and mark colour.",
    )

    box: bool = parameter(
        False,
        Switch(),
        group="Box",
        help="Add a box, its sliding lid and the rules leaflet.",
        needs=needs.TILES,
    )
    clearance: float = parameter(
        0.3,
        Length(0.1, 0.8),
        group="Box",
        help="The play on each side of the lid and of the tiles.",
        needs=needs.BOX,
    )
    title: str = parameter(
        "TEN",
        Text(24),
        group="Box",
        help="The name on the lid.",
        needs=needs.BOX,
    )
    paper: Paper = parameter(
        "a4",
        Choice(get_args(Paper)),
        group="Box",
        help="The paper size of the rules.",
        needs=needs.RULES,
    )

    game: GameName = parameter(
        "ten",
        Choice(get_args(GameName)),
        group="Solitaire",
        help="The tile game, or the solitaire counting game.",
    )
    counters: int = parameter(
        200,
        Whole(1, 5000),
        group="Solitaire",
        help="The number of counters, printed in the first player's colour.",
        needs=needs.COUNTERS,
    )
    counter_size: float = parameter(
        20.0,
        Length(12, 25, step=0.5),
        group="Solitaire",
        help="The diameter of a counter.",
        needs=needs.COUNTERS,
    )
    counter_thickness: float = parameter(
        2.0,
        Length(1.2, 4),
        group="Solitaire",
        help="The height of a counter, snapped to whole layers.",
        needs=needs.COUNTERS,
    )


PARAMETERS = declared(Parameters, _GROUPS)


def require_known(name: str) -> None:
    """Refuse a name that is no parameter's."""
    if name not in PARAMETERS:
        hint = did_you_mean(name, PARAMETERS) or " `tentiles init` writes a file with all of them."
        raise DesignError(f"{quoted(name)} is not a parameter.{hint}")
