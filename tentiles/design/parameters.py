"""The parameters that say what is in a set, each declared once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from ..errors import Message, did_you_mean, quoted, refusal
from ..kinds import Choice, Length, OneLine, Switch, Whole
from ..slicers.installed.record import Record
from . import needs
from .declare import declared, parameter
from .fronts import STYLES, Icon, Icons, StyleName
from .kinds import FONT, MAGNET_SIZE, FontList, TextOrPicture
from .only import TileNames
from .players import Player, Players
from .print_parameters import PrintParameters
from .values import Value, Values

Marks = Literal["numerals", "strokes", "pips"]
GameName = Literal["ten", "tiles", "solitaire"]
Paper = Literal["a4", "letter"]
Language = Literal["en", "de", "fr", "es"]
_GROUPS = (
    "Tile",
    "Marks",
    "Back",
    "Set",
    "Printer",
    "Print settings",
    "Box",
    "Rules",
    "Solitaire",
    "Output",
)


@dataclass(frozen=True, kw_only=True)
class Parameters(PrintParameters):
    """The fields of a design, which `Design` reads and holds against each other."""

    size: float = parameter(
        20.0,
        Length(8, 200, step=0.5),
        group="Tile",
        help="How wide each square tile is.",
        needs=needs.TILES,
    )
    thickness: float = parameter(
        3.95,
        Length(1, 30),
        group="Tile",
        help="How thick a tile is without its marks. It is rounded to whole layers.",
        needs=needs.TILES,
    )
    corner_radius: float | None = parameter(
        None,
        Length(0, 80),
        group="Tile",
        help="How round the corners are, up to 40% of the size. 0 makes them sharp.",
        auto="10% of the size",
        needs=needs.TILES,
    )
    chamfer: float | None = parameter(
        None,
        Length(0, 10),
        group="Tile",
        help="The bevel on the edge that lies on the bed. It hides the first layer's bulge.",
        auto="2.5% of the size",
        needs=needs.TILES,
    )
    rim: bool = parameter(
        True,
        Switch(),
        group="Tile",
        help="Put a thin frame round the mark, so that a tile lies flat on its face.",
        needs=needs.TILES,
    )

    style: StyleName = parameter(
        "raised",
        Choice(tuple(STYLES)),
        group="Marks",
        help="Whether the marks stand on the tile, are cut out of its top, or lie level with it. "
        "An inlay needs a printer that changes filament by itself.",
        needs=needs.TILES,
    )
    face_down: bool = parameter(
        False,
        Switch(),
        group="Marks",
        help="Print an inlay with its face on the bed, which makes the face as smooth as the bed.",
        needs=needs.INLAY,
    )
    marks: Marks = parameter(
        "numerals",
        Choice(get_args(Marks)),
        group="Marks",
        help="How a tile shows its value: as a number, as bars, or as dots like those on dice.",
        needs=needs.TILES,
    )
    icons: tuple[Icon, ...] | None = parameter(
        None,
        Icons(),
        group="Marks",
        help="Pictures in SVG files, to show on the tiles of some values.",
        auto="none",
        needs=needs.TILES,
    )
    corner_value: bool = parameter(
        False,
        Switch(),
        group="Marks",
        help="Add the value as a small number, in the corner of tiles with a label or a picture.",
        needs=needs.HIDDEN_NUMBER,
    )
    mark_size: float | None = parameter(
        None,
        Length(2, 200),
        group="Marks",
        help="How tall the tallest mark is.",
        auto="55% of the size, 70% for pictures, or what fits",
        needs=needs.TILES,
    )
    mark_layers: int = parameter(
        1,
        Whole(1, 20),
        group="Marks",
        help="How many layers are printed in the second colour. "
        "White on black needs 3 to look solid.",
        needs=needs.TILES,
    )
    font: str | None = parameter(
        None,
        FONT,
        group="Marks",
        help="The font of all numbers and letters.",
        auto="Atkinson Hyperlegible",
        needs=needs.TEXT,
    )
    fallback_font: tuple[str, ...] | None = parameter(
        None,
        FontList(),
        group="Marks",
        help="Fonts for the characters that the main font lacks, such as a heart.",
        auto="none",
        needs=needs.TEXT,
    )
    weight: int | None = parameter(
        None,
        Whole(1, 1000),
        group="Marks",
        help="How heavy the font is: 400 is regular, and 700 is bold.",
        auto="the nearest to bold",
        needs=needs.TEXT,
    )
    font_index: int | None = parameter(
        None,
        Whole(0, 255),
        group="Marks",
        help="Which font to take from a file that holds several. The first is 0.",
        auto="the first",
        needs=needs.TEXT,
    )
    thicken: float = parameter(
        0.0,
        Length(0, 3),
        group="Marks",
        help="Make every line of a letter or a picture this much wider, so that thin ones print.",
        needs=needs.LINES,
    )

    back: str | None = parameter(
        None,
        TextOrPicture(),
        group="Back",
        help="A word or a picture to sink into the back of every tile.",
        auto="a plain back",
        needs=needs.TILES,
    )
    magnet: tuple[float, float] | None = parameter(
        None,
        MAGNET_SIZE,
        group="Back",
        help="The size of a round magnet. Every tile gets a pocket in its back, to glue one into.",
        auto="none",
        needs=needs.TILES,
    )

    game: GameName = parameter(
        "ten",
        Choice(get_args(GameName)),
        group="Set",
        help="The game ten, a plain set of tiles for any game, or counters for the solitaire game.",
    )
    values: tuple[Value, ...] = parameter(
        (Value(1, 5), Value(2, 5), Value(3, 5)),
        Values(),
        group="Set",
        help="Which tiles each player gets. 1:5 means five tiles that are worth 1.",
        needs=needs.TILES,
    )
    players: tuple[Player, ...] = parameter(
        (Player("black", "white", "black"), Player("white", "black", "white")),
        Players(),
        group="Set",
        help="The colour of each player's tiles, and of the marks on them.",
    )

    box: bool = parameter(
        False,
        Switch(),
        group="Box",
        help="Add a box with a sliding lid, and the game's rules if it has any.",
        needs=needs.TILES,
    )
    clearance: float = parameter(
        0.3,
        Length(0.1, 0.8),
        group="Box",
        help="The free space on each side of the lid, the tiles in the box, and a magnet. "
        "More gives a looser fit.",
        needs=needs.FIT,
    )
    title: str = parameter(
        "TEN",
        OneLine(24, may_be_empty=True),
        group="Box",
        help="The name on the lid. Leave it empty for a plain lid.",
        needs=needs.BOX,
    )

    paper: Paper = parameter(
        "a4",
        Choice(get_args(Paper)),
        group="Rules",
        help="The size of the paper that you print the rules on.",
        needs=needs.RULES,
    )
    language: Language = parameter(
        "en",
        Choice(get_args(Language)),
        group="Rules",
        help="The language of the rules: English, German, French or Spanish.",
        needs=needs.RULES,
    )
    large_print: bool = parameter(
        False,
        Switch(),
        group="Rules",
        help="Set the rules in large letters, over more pages.",
        needs=needs.RULES,
    )

    counters: int = parameter(
        200,
        Whole(1, 5000),
        group="Solitaire",
        help="How many counters to make. They have the first player's colour.",
        needs=needs.COUNTERS,
    )
    counter_size: float = parameter(
        20.0,
        Length(12, 25, step=0.5),
        group="Solitaire",
        help="How wide a counter is.",
        needs=needs.COUNTERS,
    )
    counter_thickness: float = parameter(
        2.0,
        Length(1.2, 4),
        group="Solitaire",
        help="How thick a counter is. It is rounded to whole layers.",
        needs=needs.COUNTERS,
    )

    only: tuple[str, ...] | None = parameter(
        None,
        TileNames(),
        group="Output",
        help="Make just these tiles of the set, to replace lost ones.",
        auto="the whole set",
        needs=needs.WHOLE_SET,
    )


PARAMETERS = declared(Parameters, _GROUPS)


@dataclass(frozen=True)
class Origin:
    """How a design came by its values. Only the record makes a difference to its files."""

    filled_in: Mapping[str, object] = field(default_factory=dict)  # those that follow others
    remarks: Mapping[str, str] = field(default_factory=dict)  # on how a parameter was read
    record: Record | None = None  # of its printer, if that is from a slicer
    printer_notices: tuple[Message, ...] = ()  # of how that was just found, or read from a file


def origin_of(design: Parameters) -> Origin:
    """It is no field, so that the fields are just the parameters."""
    return vars(design)["_origin"]


def require_known(name: str) -> None:
    """Refuse a name that is no parameter's."""
    if name not in PARAMETERS:
        near = did_you_mean(name, PARAMETERS)
        typed = "" if near else "`tentiles init` writes a file with all of them."
        raise refusal(None, f"{quoted(name)} is not a parameter.{near}", typed)
