"""The box and the lid for any game's pieces."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...colours import hex_of
from ...errors import Message
from ...pieces.faces.drawing import Drawing
from ...pieces.faces.inks import Pen, picture_notices
from ...pieces.faces.layout import title_mark
from ...pieces.models.box import Box, Lid
from ...pieces.models.box_measures import BoxChoices, BoxMeasures, Load, measure_box
from ...pieces.outline import Rectangle
from ...pieces.piece import Batch, Category, Lot, Piece
from ...pieces.stack import Band, Stack
from ..artwork import printable
from ..design import Design
from ..fronts import STYLES, element_of
from ..kit import Kit
from ..needs import is_multi_material
from ..printer import settings_of

BOX = Category("box", "box", "boxes", sized_by="box")
LID = Category(
    "lid",
    "lid",
    "lids",
    sized_by="box",
    tip="The lid slides in plain end first, and its two springs click home. "
    "To open it, draw it back with your thumb on the grooves.",
)


def box_for(design: Design, played: Sequence[Batch]) -> BoxMeasures:
    """For a whole set. Players keep their own rows."""
    settings = settings_of(design)
    load = Load(players=1, tiles=sum(len(batch.copies) for batch in played))
    if played[0].player:
        load = Load(players=len(played), tiles=len(played[0].copies))
    pieces = [batch.lots[0].piece for batch in played]
    choices = BoxChoices(design.clearance, design.long_lid)
    return measure_box(pieces, load, choices, settings.room, settings.tower_room)


def box_batches(design: Design, box: BoxMeasures) -> list[Batch]:
    """In the first player's colours."""
    owner = design.players[0]
    stack = Stack.of(box.layers, Band(box.layers.count_for(box.height)))
    tray = Piece("box", Rectangle(box.length, box.width), stack)
    lid = Piece("lid", Rectangle(box.lid_length, box.lid_width), _lid_stack(design, box))
    colours = (
        (owner.colour, owner.mark_colour) if lid.stack.second_colour_layer else (owner.colour,)
    )
    return [
        Batch("box", BOX, (Lot(tray, box.boxes),), (owner.colour,)),
        Batch("lid", LID, (Lot(lid, box.boxes),), colours),
    ]


def with_box(design: Design, pen: Pen, kit: Kit, box_of: Callable[[Design], BoxMeasures]) -> Kit:
    """With their models, and the notices about them. `box_of` serves to try remedies too."""

    def draw_title(tried: Design, pen: Pen) -> Drawing:
        element = element_of(tried.title, "title")
        mark = title_mark(element, STYLES["raised"], box_of(tried).title_room, pen)
        return Drawing({"lid": mark.region}, [mark], list(picture_notices([element], pen)))

    box = box_of(design)
    notices = list(kit.notices)
    title = None
    if design.title:
        drawing = printable(design, pen, draw_title)
        title = drawing.regions["lid"]
        notices += drawing.notices
    if box.boxes > 1:
        text = f"One box for all the tiles would not fit the bed, so there are {box.boxes}."
        notices.append(Message(text, field="box"))
    models = {**kit.models, "box": Box(box), "lid": Lid(box, title, _lid_stack(design, box))}
    return replace(kit, models=models, notices=tuple(notices))


def _lid_stack(design: Design, box: BoxMeasures) -> Stack:
    title = replace(STYLES["raised"], count=design.mark_layers if design.title else 0)
    sheet = Band(box.lid_layers)
    stack = Stack.of(box.layers, sheet, title, is_multi_material=is_multi_material(design))
    owner = design.players[0]
    return stack.in_one_colour() if hex_of(owner.colour) == hex_of(owner.mark_colour) else stack
