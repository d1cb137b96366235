"""The parameters, each declared once. Lengths are millimetres, and None means "auto"."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

from ..errors import Message, did_you_mean, quoted, refusal
from ..geometry.layers import USUAL_NOZZLE
from ..kinds import Choice, Commands, Length, Several, Switch, Whole
from ..plates.printer import SlicerName, Spools
from ..slicers.installed.record import Record
from . import needs
from .declare import Group, Need, declared
from .fronts import STYLES, Icon, Icons, StyleName
from .game import Game
from .given import GameOrName, GivenRows, Pieces, TableOrRows
from .kinds import (
    BED_SIZE,
    FONT,
    MAGNET_SIZE,
    Areas,
    FontList,
    Palette,
    PrinterName,
    ShapeName,
    TextOrPicture,
)
from .only import TileNames
from .players import Player, Players
from .spool_count import SpoolCount
from .tables.meanings import Meaning, Meanings
from .values import Value, Values

if TYPE_CHECKING:
    from ..pieces.piece import Piece

Format = Literal["3mf", "stl", "step"]
Marks = Literal["numerals", "strokes", "pips"]
GameName = Literal["ten", "tiles", "solitaire", "dominoes", "reversi"]
PictureInk = Literal["auto", "dark", "light"]
HolePlace = Literal["top", "left", "right"]
Paper = Literal["a4", "letter"]
Language = Literal["en", "de", "fr", "es"]
# What an earlier release did otherwise. legacy/versions.py says which stored designs keep each.
EarlierWay = Literal[
    "unchecked-spools",  # several filaments are not refused for a printer that has one spool
    "unguessed-table",  # its names are not printed, and a code page is taken to be the Western
    "earlier-faces",  # texts and pictures are sized, underlined and set as in release 1.2
    "earlier-pictures",  # a picture has one colour, and is not fitted to the nozzle
    "open-box",  # the box has rows with open ends, as in release 1.2
]
_WITH_TABLE = (Need(lambda design: design.table, "there is no table"),)
_OPEN_BOX = Need(lambda design: keeps(design, "open-box"), "only the earlier open box has a choice")
_TILE = Group("Tile", needs.TILES)
_MARKS = Group("Marks", needs.FACES)
_BACK = Group("Back", needs.FACES)
_SET = Group("Set")
_PRINTER = Group("Printer")
_SETTINGS = Group("Print settings")
_BOX = Group("Box", needs.TILES)
_RULES = Group("Rules", needs.RULES)
_SOLITAIRE = Group("Solitaire", needs.COUNTERS)
_OUTPUT = Group("Output")
_GROUPS = (_TILE, _MARKS, _BACK, _SET, _PRINTER, _SETTINGS, _BOX, _RULES, _SOLITAIRE, _OUTPUT)


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """The fields of a design, which `Design` reads and holds against each other."""

    printer: str = _PRINTER(
        "generic", PrinterName(), "Sets the bed, the change command and the slicer.", rank=1
    )
    slicer: SlicerName | None = _PRINTER(
        None,
        Choice(get_args(SlicerName)),
        "The slicer that will open the plates.",
        auto="the printer's",
    )
    bed: tuple[float, float] | None = _PRINTER(
        None, BED_SIZE, "The size of the bed.", auto="the printer's"
    )
    max_height: float | None = _PRINTER(
        None, Length(10, 2000), "The tallest print.", auto="the printer's"
    )
    excluded: tuple[tuple[float, float, float, float], ...] | None = _PRINTER(
        None,
        Areas(),
        "More parts of the bed to keep clear, such as clips, from its front left corner.",
        auto="none",
    )
    change_gcode: str | None = _PRINTER(
        None,
        Commands(),
        "The command that pauses for the filament change.",
        auto="the printer's",
        needs=needs.CHANGE,
    )
    spools: Spools | int | None = _PRINTER(
        None,
        SpoolCount(),
        "How many spools the printer feeds by itself, as with an AMS, an MMU or several tools. "
        "Several is as many as it is known to hold, or else four.",
        auto="the printer's, if that is known",
        rank=2,
    )
    multi_material: bool | None = _PRINTER(
        None,
        Switch(),
        "Let the printer change the filament, and not you. An inlay and one job imply it.",
        auto="on if it has more than one spool",
        needs=needs.TILES,
    )
    one_job: bool = _PRINTER(
        False,
        Switch(),
        "Let pieces of any colour share a plate, as far as the spools allow. It purges more.",
        needs=needs.TILES,
    )
    nozzle: float = _SETTINGS(
        USUAL_NOZZLE,
        Length(0.1, 1.2),
        "The nozzle's diameter. A printer from your slicer brings its own.",
    )
    layer_height: float = _SETTINGS(
        0.15, Length(0.04, 0.9, step=0.01), "The layer height, up to 80% of the nozzle."
    )
    first_layer: float = _SETTINGS(
        0.2, Length(0.05, 1.2, step=0.01), "The first layer's height, up to the nozzle's size."
    )
    infill: int = _SETTINGS(15, Whole(5, 100, "%"), "The infill density.")
    draft: bool = _SETTINGS(
        False, Switch(), "Print the same pieces a little faster, with coarser lines inside."
    )
    margin: float = _SETTINGS(5.0, Length(0, 50), "The space kept free at the edge of the bed.")
    gap: float = _SETTINGS(3.0, Length(1, 50), "The space between pieces.")
    format: tuple[Format, ...] = _OUTPUT(
        ("3mf", "stl"),
        Several(Choice(get_args(Format))),
        "The formats of the single pieces in tiles/. Plates are always 3MF and STL.",
    )
    sample: bool = _OUTPUT(
        False, Switch(), "Make one plate of one piece, to try the colours in minutes.", rank=13
    )
    size: float = _TILE(
        20.0,
        Length(8, 200, step=0.5),
        "How wide each tile is: a circle's diameter, a hexagon's width across the flats, a "
        "triangle's side, or a drawing's longer side. 48x24 makes an oblong.",
        rank=6,
    )
    depth: float | None = _TILE(
        None,
        Length(8, 200, step=0.5),
        "The other side of an oblong tile.",
        auto="the size, or half of it for dominoes",
        needs=needs.SQUARE,
    )
    shape: str = _TILE(
        "square", ShapeName(), "The outline of each tile.", needs=needs.SHAPED, rank=8
    )
    hole: float | None = _TILE(
        None,
        Length(1.5, 30),
        "The diameter of a hole for a ring or a string.",
        auto="none",
        needs=(),
    )
    hole_at: HolePlace = _TILE(
        "top", Choice(get_args(HolePlace)), "Where the hole lies.", needs=needs.HOLE
    )
    thickness: float = _TILE(
        3.95, Length(1, 30), "How thick a tile is without its marks. It is rounded to whole layers."
    )
    corner_radius: float | None = _TILE(
        None,
        Length(0, 80),
        "How round the corners are, up to 40% of the size. 0 makes them sharp.",
        auto="10% of the size",
    )
    chamfer: float | None = _TILE(
        None,
        Length(0, 10),
        "The bevel on the edge that lies on the bed. It hides the first layer's bulge.",
        auto="2.5% of the size",
    )
    rim: bool = _TILE(
        True,
        Switch(),
        "Put a thin frame round the mark, so that a tile lies flat on its face.",
        needs=needs.CHOSEN_LOOK,
    )
    style: StyleName = _MARKS(
        "raised",
        Choice(tuple(STYLES)),
        "Whether the marks stand on the tile, are cut out of its top, or lie level with it. "
        "An inlay needs a printer that changes filament by itself.",
        needs=needs.CHOSEN_LOOK,
        rank=11,
    )
    face_down: bool = _MARKS(
        False,
        Switch(),
        "Print an inlay with its face on the bed, which makes the face as smooth as the bed.",
        needs=needs.INLAY,
    )
    marks: Marks = _MARKS(
        "numerals",
        Choice(get_args(Marks)),
        "How a tile shows its value: as a number, as bars, or as dots like those on dice.",
        needs=needs.CHOSEN_MARKS,
        rank=10,
    )
    icons: tuple[Icon, ...] | None = _MARKS(
        None,
        Icons(),
        "Pictures to show on the tiles of some values: files, emoji or icon:NAME.",
        auto="none",
        needs=needs.CHOSEN_MARKS,
    )
    palette: tuple[str, ...] | None = _MARKS(
        None,
        Palette(),
        "The spools that you have. Each colour of a picture goes to the one that looks nearest.",
        auto="up to three colours that suit the pictures",
        needs=needs.PICTURES,
    )
    picture_ink: PictureInk = _MARKS(
        "auto",
        Choice(get_args(PictureInk)),
        "Which part of a picture becomes the mark: every dark colour, or what is light on a dark "
        "backdrop.",
        needs=needs.PICTURES,
    )
    despeckle: float = _MARKS(
        0.0,
        Length(0, 10),
        "Leave out a picture's specks that would be smaller than this.",
        needs=needs.PICTURES,
    )
    tactile: bool = _MARKS(
        False,
        Switch(),
        "For play by touch: pips and rims 1 mm high, and a rim that tells the players apart.",
        needs=needs.VALUES,
    )
    corner_value: bool = _MARKS(
        False,
        Switch(),
        "Add the value as a small number, in the corner of tiles with a label or a picture.",
        needs=needs.HIDDEN_NUMBER,
    )
    mark_size: float | None = _MARKS(
        None,
        Length(2, 200),
        "How tall the tallest mark is.",
        auto="55% of the size, 70% for pictures, or what fits",
    )
    mark_layers: int | None = _MARKS(
        None,
        Whole(1, 20),
        "How many layers each colour of the marks gets.",
        auto="up to 0.45 mm, to cover the colour below; for the game ten, 1 if that can be read",
    )
    font: str | None = _MARKS(
        None,
        FONT,
        "The font of all numbers and letters.",
        auto="Atkinson Hyperlegible",
        needs=needs.TEXT,
        rank=7,
    )
    baseline: bool = _MARKS(
        True,
        Switch(),
        "Stand all labels on one baseline. Without it, each is centred by itself.",
        needs=needs.LABELS,
    )
    fallback_font: tuple[str, ...] | None = _MARKS(
        None,
        FontList(),
        "Fonts for the characters that the main font lacks, such as a heart.",
        auto="none",
        needs=needs.TEXT,
    )
    weight: int | None = _MARKS(
        None,
        Whole(1, 1000),
        "How heavy the font is: 400 is regular, and 700 is bold.",
        auto="the nearest to bold",
        needs=needs.TEXT,
    )
    font_index: int | None = _MARKS(
        None,
        Whole(0, 255),
        "Which font to take from a file that holds several. The first is 0.",
        auto="the first",
        needs=needs.TEXT,
    )
    thicken: float = _MARKS(
        0.0,
        Length(0, 3),
        "Make every line of a letter or a picture this much wider, so that thin ones print.",
        needs=needs.LINES,
    )
    back: str | None = _BACK(
        None,
        TextOrPicture(),
        "A word or a picture to sink into the back of every tile.",
        auto="a plain back",
    )
    two_sided: bool = _BACK(
        False,
        Switch(),
        "Give the back's marks the second colour too. With one spool, that takes two changes.",
        needs=needs.BACKS,
    )
    magnet: tuple[float, float] | None = _BACK(
        None,
        MAGNET_SIZE,
        "The size of a round magnet. Every tile gets a pocket in its back, to glue one into.",
        auto="none",
    )
    game: GameName | Game = _SET(
        "ten",
        GameOrName(get_args(GameName)),
        "The game ten, a plain set of tiles for any game, counters for the solitaire game, "
        "dominoes, or reversi discs.",
        needs=needs.NO_LIST,
        rank=3,
    )
    table: str | GivenRows | Sequence[Mapping[str, Any]] | None = _SET(
        None, TableOrRows(), "A spreadsheet with a row for each sort of piece.", auto="none", rank=4
    )
    columns: tuple[Meaning, ...] | None = _SET(
        None,
        Meanings(),
        "What the table's headers mean, where they do not say so themselves.",
        auto="what each header says",
        needs=_WITH_TABLE,
    )
    pieces: "Sequence[Piece] | None" = _SET(
        None,
        Pieces(),
        "The pieces that a program made.",
        auto="the game's",
        needs=needs.NO_TABLE,
    )
    up_to: int = _SET(6, Whole(1, 12), "The most pips on half a domino.", needs=needs.DOMINOES)
    values: tuple[Value, ...] = _SET(
        (Value(1, 5), Value(2, 5), Value(3, 5)),
        Values(),
        "Which tiles each player gets. 1:5 means five tiles that are worth 1.",
        needs=needs.VALUES,
        rank=9,
    )
    players: tuple[Player, ...] = _SET(
        (Player("black", "white", "black"), Player("white", "black", "white")),
        Players(),
        "The colour of each player's tiles, and of the marks on them.",
        rank=5,
    )
    box: bool = _BOX(
        False,
        Switch(),
        "Add a box with a sliding lid, and the game's rules if it has any.",
        rank=12,
    )
    clearance: float = _BOX(
        0.3,
        Length(0.1, 0.8),
        "The free space on each side of the lid, the tiles in the box, and a magnet. "
        "More gives a looser fit.",
        needs=needs.FIT,
    )
    title: str = _BOX(
        "TEN",
        TextOrPicture(may_be_empty=True),
        "The name or the picture on the lid. \\n starts a line, and a picture on the first line "
        "stands over the words. Leave it empty for a plain lid.",
        needs=needs.BOX,
    )
    long_lid: bool = _BOX(
        True,
        Switch(),
        "Only for the earlier way open-box: make that box at least as long as it is wide, so that "
        "its lid does not jam.",
        needs=(*needs.BOX, _OPEN_BOX),
    )
    racks: int = _BOX(
        0, Whole(0, 12), "How many racks to add. Each holds a hand of tiles upright and hidden."
    )
    paper: Paper = _RULES(
        "a4", Choice(get_args(Paper)), "The size of the paper that you print the rules on."
    )
    language: Language = _RULES(
        "en",
        Choice(get_args(Language)),
        "The language of the rules: English, German, French or Spanish.",
    )
    large_print: bool = _RULES(False, Switch(), "Set the rules in large letters, over more pages.")
    counters: int = _SOLITAIRE(
        200, Whole(1, 5000), "How many counters to make. They have the first player's colour."
    )
    counter_size: float = _SOLITAIRE(20.0, Length(12, 25, step=0.5), "How wide a counter is.")
    counter_thickness: float = _SOLITAIRE(
        2.0, Length(1.2, 4), "How thick a counter is. It is rounded to whole layers."
    )
    only: tuple[str, ...] | None = _OUTPUT(
        None,
        TileNames(),
        "Make just these tiles of the set, to replace lost ones.",
        auto="the whole set",
        needs=needs.WHOLE_SET,
    )
    earlier_ways: tuple[EarlierWay, ...] | None = _OUTPUT(
        None,
        Several(Choice(get_args(EarlierWay))),
        "What is done as in an earlier release, so that spares match their set. "
        "An old design file gets these by itself.",
        auto="none",
    )


PARAMETERS = declared(Parameters, _GROUPS)
MAIN_FIRST = sorted(PARAMETERS.values(), key=lambda parameter: parameter.rank or math.inf)


@dataclass(frozen=True)
class Origin:
    """How a design came by its values. Only the record makes a difference to its files."""

    filled_in: Mapping[str, object] = field(default_factory=dict)  # those that follow others
    remarks: Mapping[str, str] = field(default_factory=dict)  # on how a parameter was read
    record: Record | None = None  # of its printer, if that is from a slicer
    printer_notices: tuple[Message, ...] = ()  # of how that was just found, or read from a file


def keeps(design: Parameters, way: EarlierWay) -> bool:
    """Whether a design does something as an earlier release did."""
    return way in (design.earlier_ways or ())


def origin_of(design: Parameters) -> Origin:
    """It is no field, so that the fields are just the parameters."""
    return vars(design)["_origin"]


def require_known(name: str) -> None:
    """Refuse a name that is no parameter's."""
    if name not in PARAMETERS:
        near = did_you_mean(name, PARAMETERS)
        typed = "" if near else "`tentiles init` writes a file with all of them."
        raise refusal(None, f"{quoted(name)} is not a parameter.{near}", typed)
