"""What a set of any game is kept in: a box with its lid, and racks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..colours import hex_of
from ..errors import Message
from ..pieces.batch import Batch, Category, Inventory, Lot, Sort
from ..pieces.elements.fit import Fit
from ..pieces.faces.stacking import stacked
from ..pieces.models.box import Walls
from ..pieces.models.lid import Lid, Slide
from ..pieces.models.open_box import TITLE_MARGIN, BoxChoices, Load, open_box_for
from ..pieces.stack import Band, Stack
from .colouring import layers_for
from .completion import element_of, pen_of
from .design import Design
from .fronts import STYLES
from .keeping.folding import paper_of
from .keeping.labels import labels_in, with_printable_labels
from .keeping.piles import piles_of
from .keeping.racks import rack_batch
from .keeping.stowing import Limits, Stowage, stow
from .kinds import picture_and_words
from .needs import has_tiles, is_multi_material, makes_box
from .parameters import keeps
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
_TITLE_MARGIN = 0.14  # of the lid's shorter side


class _Livery(NamedTuple):
    """The colours of a box and of its title."""

    colour: str
    mark_colour: str


def keeping_batches(design: Design, played: Sequence[Batch]) -> list[Batch]:
    """What the design adds to keep and hold a whole set. No body's shape depends on a font."""
    batches = []
    if makes_box(design):
        batches += (_open_box if keeps(design, "open-box") else _closed_box)(design, played)
    if design.racks and has_tiles(design):
        room = settings_of(design).room
        batches.append(rack_batch(played, design.racks, _main_colours(played).colour, room))
    return batches


def stowage_for(design: Design, played: Sequence[Batch]) -> Stowage:
    """A whole set, laid out in closed boxes."""
    settings = settings_of(design)
    piles = piles_of(played)
    has_labels = any(pile.label for pile in piles)
    walls = Walls(design.nozzle, design.clearance, played[0].stack.layers, has_labels)
    areas = settings.room.clear_areas, settings.tower_room.clear_areas
    return stow(piles, Limits(walls, *areas, paper_of(design)))


def _closed_box(design: Design, played: Sequence[Batch]) -> list[Batch]:
    """The boxes and their lids, in the set's main colours."""
    boxes = stowage_for(design, played).boxes
    alike = Counter((box, labels_in(box, piles)) for box, piles in boxes)
    pen = pen_of(design)
    lots = []
    for number, ((box, labels), amount) in enumerate(alike.items(), 1):
        sort = Sort("box" if len(alike) == 1 else f"box {number}", box, labels)
        lots.append(Lot(with_printable_labels(sort, pen), amount))
    slide = boxes[0][0].slide
    margin = max(_TITLE_MARGIN * min(slide.lid_length, slide.face_width), TITLE_MARGIN)
    return _with_lids(design, lots, slide, margin, _main_colours(played))


def _open_box(design: Design, played: Sequence[Batch]) -> list[Batch]:
    """The boxes and lids of a stored design, with a row for each player and the first's colours."""
    settings = settings_of(design)
    by_player = Counter(batch.player for batch in played for _ in batch.copies)
    load = Load(players=len(by_player), tiles=max(by_player.values()))
    bodies = [batch.lots[0].sort.body for batch in played]
    choices = BoxChoices(design.clearance, design.long_lid)
    box = open_box_for(bodies, load, choices, settings.room, settings.tower_room)
    tiles = tuple((name, batch.colours) for batch in played for name in batch.copies)
    lot = Lot(Sort("box", replace(box, tiles=tiles)), box.boxes)
    owner = design.players[0]
    livery = _Livery(owner.colour, owner.mark_colour)
    return _with_lids(design, [lot], box.slide, TITLE_MARGIN, livery)


def _main_colours(played: Sequence[Batch]) -> _Livery:
    """The colour that most of a set has, and the commonest colour of marks on that."""
    areas: dict[_Livery, float] = {}
    for lot in (lot for batch in played for lot in batch.lots):
        assert lot.sort.piece
        livery = _Livery(lot.sort.piece.colour, lot.sort.piece.mark_colour)
        areas[livery] = areas.get(livery, 0) + lot.amount * lot.sort.body.outline.region().area

    def share(livery: _Livery) -> tuple[int, int]:
        code = hex_of(livery.colour)
        of_colour = sum(area for other, area in areas.items() if hex_of(other.colour) == code)
        return round(of_colour), round(areas[livery])

    return max(areas, key=share)


def _with_lids(
    design: Design, boxes: Sequence[Lot], slide: Slide, margin: float, livery: _Livery
) -> list[Batch]:
    lid = _lid(design, slide, margin, livery)
    lid_colours = tuple(livery) if lid.stack.second_colour_layer else (livery.colour,)
    return [
        Batch("box", BOX, tuple(boxes), (livery.colour,)),
        Batch("lid", LID, (Lot(lid, sum(lot.amount for lot in boxes)),), lid_colours),
    ]


def _lid(design: Design, slide: Slide, margin: float, livery: _Livery) -> Sort:
    """The lid with its title. A picture stands over words, and either alone runs the long way."""
    layers = layers_for(design, livery.mark_colour, livery.colour) if design.title else 0
    bands = Band(slide.lid_layers), replace(STYLES["raised"], count=layers)
    stack = Stack.of(slide.layers, *bands, is_multi_material=is_multi_material(design))
    if hex_of(livery.colour) == hex_of(livery.mark_colour):
        stack = stack.in_one_colour()
    parts = list(filter(None, picture_and_words(design.title)))
    is_turned = slide.face_width > slide.lid_length and len(parts) == 1
    title = [
        replace(element_of(part, "title"), fit=_AS_LARGE_AS_FITS, turn=-90 if is_turned else 0)
        for part in parts
    ]
    in_one_colour = [element.in_one_colour() for element in title]
    return Sort("lid", Lid(slide, stack, margin), stacked(in_one_colour))


def box_notices(inventory: Inventory) -> Iterator[Message]:
    """A notice if the set needs several boxes."""
    for batch in inventory:
        if batch.category == BOX and (boxes := len(batch.copies)) > 1:
            text = f"One box for all the tiles would not fit the bed, so there are {boxes}."
            yield Message(text, field="box")
