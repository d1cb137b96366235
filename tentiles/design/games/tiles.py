"""A set of tiles with its box, whatever game is played with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...errors import Message
from ...pieces.elements import Count, Element, Picture, Pocket, Text
from ...pieces.faces.drawing import Drawing
from ...pieces.faces.inks import Pen
from ...pieces.faces.layout import title_mark
from ...pieces.models.box import Box, Lid
from ...pieces.models.box_measures import BoxMeasures, measure_box
from ...pieces.outline import Rectangle
from ...pieces.piece import Batch, Category, Face, Lot, Piece, Rim
from ...pieces.stack import Band, Stack
from ...text import require_writable
from ..artwork import printable
from ..derived import back_border, details, pocket_diameter, tile_stack
from ..design import Design
from ..fronts import STYLES, fronts_of, values_showing, written_back
from ..kit import Game, Kit
from ..limits import refuse_wide_pocket
from ..needs import is_face_down, is_multi_material, makes_box
from ..notices import BUILD_AGAIN
from ..only import tiles_to_make
from ..players import stems_of
from ..printer import settings_of
from ..values import words_of
from .tile_notices import tile_notices

TILES = Category("tiles", "tile", "tiles", sized_by="size", is_played=True)
BOX = Category("box", "box", "boxes", sized_by="box")
LID = Category(
    "lid",
    "lid",
    "lids",
    sized_by="box",
    tip="The lid slides in plain end first, and its two springs click home. "
    "To open it, draw it back with your thumb on the grooves.",
)


def _pieces(design: Design) -> list[Piece]:
    """A tile for each value."""
    measures = details(design)
    rim = Rim(measures.rim_inset, measures.rim_width) if design.rim else None
    back: tuple[Element, ...] = ()
    if design.back:
        back = (written_back(design.back),)
    elif design.magnet:
        back = (Pocket(pocket_diameter(design, design.magnet), field="magnet"),)
    words = words_of(design.values)
    return [
        Piece(
            name=f"tile {words[value]}",
            outline=Rectangle(design.size, design.size, measures.corner_radius),
            stack=tile_stack(design),
            front=Face(front, measures.border, rim),
            back=Face(back, back_border(design)),
            chamfer=measures.chamfer,
        )
        for value, front in fronts_of(design).items()
    ]


def _batches(design: Design, pieces: Sequence[Piece]) -> Iterator[Batch]:
    """Each player's tiles, and the boxes and lids; or the one tile of a sample."""
    tiles = dict(zip(design.values, pieces, strict=True))
    words = words_of(design.values)
    names = stems_of(design.players)
    to_make = tiles_to_make(design)
    if design.sample:
        names = {design.players[0]: "sample"}
        to_make = {design.players[0]: {design.values[-1]: 1}}
    for player, amounts in to_make.items():
        name = names[player]
        require_writable(name, "players")
        lots = []
        for value, amount in amounts.items():
            require_writable(words[value], "values")
            lots.append(Lot(tiles[value], amount, spare=f"{name}-{words[value]}"))
        colours = (player.colour, player.mark_colour)
        if not STYLES[design.style].has_marks:  # the marks are the body, seen through the top
            colours = (player.mark_colour, player.colour)
        yield Batch(name, TILES, tuple(lots), colours, player.name)
    if makes_box(design):
        yield from _box_batches(design)


def _box_batches(design: Design) -> Iterator[Batch]:
    box = box_of(design)
    owner = design.players[0]
    stack = Stack.of(box.layers, Band(box.layers.count_for(box.height)))
    piece = Piece("box", Rectangle(box.length, box.width), stack)
    yield Batch("box", BOX, (Lot(piece, box.boxes),), (owner.colour,))

    piece = Piece("lid", Rectangle(box.lid_length, box.lid_width), _lid_stack(design, box))
    colours = (owner.colour, owner.mark_colour) if design.title else (owner.colour,)
    yield Batch("lid", LID, (Lot(piece, box.boxes),), colours)


def box_of(design: Design) -> BoxMeasures:
    """The measures of the box for a design's whole set."""
    settings = settings_of(design)
    return measure_box(
        tile=_pieces(design)[0],
        players=len(design.players),
        tiles=sum(value.count for value in design.values),
        clearance=design.clearance,
        room=settings.room,
        lid_room=settings.tower_room,
    )


def _lid_stack(design: Design, box: BoxMeasures) -> Stack:
    title = replace(STYLES["raised"], count=design.mark_layers if design.title else 0)
    sheet = Band(box.lid_layers)
    return Stack.of(box.layers, sheet, title, is_multi_material=is_multi_material(design))


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    refuse_wide_pocket(design)
    kit = replace(kit, headline=_headline(design, pen), tips=tuple(_tips(design)))
    if not makes_box(design):
        return kit
    box = box_of(design)
    notices = list(kit.notices)
    title = None
    if design.title:
        drawing = printable(design, pen, _draw_title)
        title = drawing.regions["lid"]
        notices += drawing.notices
    if box.boxes > 1:
        text = f"One box for all the tiles would not fit the bed, so there are {box.boxes}."
        notices.append(Message(text, field="box"))
    models = {**kit.models, "box": Box(box), "lid": Lid(box, title, _lid_stack(design, box))}
    return replace(kit, models=models, notices=tuple(notices))


def _draw_title(design: Design, pen: Pen) -> Drawing:
    title = Text(design.title, field="title")
    mark = title_mark(title, STYLES["raised"], box_of(design).title_room, pen)
    return Drawing({"lid": mark.region}, [mark])


def _headline(design: Design, pen: Pen) -> str:
    written = values_showing(design, Text)
    shown = {
        "pictures": values_showing(design, Picture),
        "labels": [value for value in written if value.label],
        "numerals": [value for value in written if not value.label],
    }
    marks = [name for name, values in shown.items() if values]
    if values_showing(design, Count):
        marks.append(design.marks)
    measures = f"{design.size:g} x {design.size:g} x {tile_stack(design).height:g} mm"
    headline = f"{measures} tiles, {design.style} {' and '.join(marks) or 'blanks'}"
    if written or (design.corner_value and shown["pictures"]):
        headline += " in " + " with ".join(font.name for font in (pen.font, *pen.fallbacks))
    if is_face_down(design):
        headline += ", face down"
    return headline


def _tips(design: Design) -> Iterator[str]:
    if design.mark_layers < 3:
        yield (
            "A thin top of white on black is translucent. "
            f"For solid colour, run `{BUILD_AGAIN} --mark-layers 3` in this folder."
        )
    if not STYLES[design.style].has_marks:
        yield (
            f"In the {design.style} style the player's colour is the face, "
            "so it is the second spool."
        )
    if is_face_down(design):
        yield "The first layer is the tiles' face, so clean the bed: every fingerprint will show."
    if design.magnet:
        yield (
            "Glue a magnet into each pocket, all with the same pole outwards. **Swallowed magnets "
            "can kill**: check that none comes loose, and keep the set from small children."
        )


PLAIN_SET = Game(_pieces, _batches, tile_notices, _finish)
