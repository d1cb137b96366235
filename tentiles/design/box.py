"""The box and the lid for any game's pieces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..colours import hex_of
from ..errors import Message
from ..pieces.batch import Batch, Category, Inventory, Lot, Sort
from ..pieces.elements.fit import Fit
from ..pieces.models.box import Box, Lid
from ..pieces.models.box_measures import BoxChoices, BoxMeasures, Load, measure_box
from ..pieces.stack import Band, Stack
from .colouring import layers_for
from .completion import element_of
from .design import Design
from .fronts import STYLES
from .needs import is_multi_material, makes_box
from .printer import settings_of

BOX = Category("box", "box", "boxes", sized_by="box")
LID = Category(
    "lid",
    "lid",
    "lids",
    sized_by="box",
    tip="The lid slides in plain end first, and its two springs click home. "
    "To open it, draw it back with your thumb on the grooves.",
)
_AS_LARGE_AS_FITS = Fit(None, is_matched=False, fills=1, follows_mark_size=False)


def box_for(design: Design, played: Sequence[Batch]) -> BoxMeasures:
    """The measures of the box for a whole set. Players keep their own rows."""
    settings = settings_of(design)
    tiles_by_player: dict[str, int] = {}
    for batch in played:
        tiles_by_player[batch.player] = tiles_by_player.get(batch.player, 0) + len(batch.copies)
    load = Load(players=len(tiles_by_player), tiles=max(tiles_by_player.values()))
    bodies = [batch.lots[0].sort.body for batch in played]
    choices = BoxChoices(design.clearance, design.long_lid)
    return measure_box(bodies, load, choices, settings.room, settings.tower_room)


def keeping_batches(design: Design, played: Sequence[Batch]) -> list[Batch]:
    """What the design adds to keep and hold a whole set."""
    return _box_batches(design, played) if makes_box(design) else []


def _box_batches(design: Design, played: Sequence[Batch]) -> list[Batch]:
    """The box and its lid, in the first player's colours."""
    measures = box_for(design, played)
    owner = design.players[0]
    lid = _lid(design, measures)
    has_two_colours = lid.stack.second_colour_layer
    lid_colours = (owner.colour, owner.mark_colour) if has_two_colours else (owner.colour,)
    return [
        Batch("box", BOX, (Lot(Sort("box", Box(measures)), measures.boxes),), (owner.colour,)),
        Batch("lid", LID, (Lot(lid, measures.boxes),), lid_colours),
    ]


def _lid(design: Design, measures: BoxMeasures) -> Sort:
    """The lid, with its title along the longer side and upright for one who holds the grip."""
    owner = design.players[0]
    layers = layers_for(design, owner.mark_colour, owner.colour) if design.title else 0
    title = replace(STYLES["raised"], count=layers)
    sheet = Band(measures.lid_layers)
    stack = Stack.of(measures.layers, sheet, title, is_multi_material=is_multi_material(design))
    if hex_of(owner.colour) == hex_of(owner.mark_colour):
        stack = stack.in_one_colour()
    if not design.title:
        return Sort("lid", Lid(measures, stack))
    turn = -90 if measures.title_room.is_turned else 0
    element = replace(element_of(design.title, "title"), fit=_AS_LARGE_AS_FITS, turn=turn)
    return Sort("lid", Lid(measures, stack), (element.in_one_colour(),))


def box_notices(inventory: Inventory) -> Iterator[Message]:
    """A notice if the set needs several boxes."""
    for batch in inventory:
        if batch.category == BOX and (boxes := len(batch.copies)) > 1:
            text = f"One box for all the tiles would not fit the bed, so there are {boxes}."
            yield Message(text, field="box")
