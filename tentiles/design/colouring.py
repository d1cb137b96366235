"""The colours of a piece: their order, their slots, and the layers that each gets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..colours import LEAST_CONTRAST, contrast, hex_of, luminance
from ..errors import DesignError, in_a_sentence, refusal
from ..pieces.batch import Colours
from ..pieces.cover import as_seen, covering_layers
from ..pieces.elements.element import Element
from ..pieces.elements.pen import Pen
from ..pieces.piece import Piece
from .blanks import Make
from .fronts import STYLES
from .needs import game_of
from .parameters import Parameters

MARK_COLOUR = "mark colour"  # the field of a refusal of a piece's colours


class Colouring(NamedTuple):
    """How one piece is coloured."""

    colours: Colours  # by slot
    slots: tuple[tuple[str, int], ...]  # of the colours that its elements name; any other is 1
    mark_layers: tuple[int, ...]  # for each colour of its marks
    is_relief: bool = False  # whether its marks have the body's own colour


def as_it_can_show(piece: Piece, make: Make) -> Piece:
    """A piece with its elements suited to its colour, and in one colour where they are grooves."""
    front = tuple(element.on(piece.colour) for element in piece.front)
    back = tuple(element.on(piece.colour) for element in piece.back)
    if not STYLES[make.style].has_marks:
        front = tuple(element.in_one_colour() for element in front)
    if not (make.is_two_sided and STYLES[make.style].has_marks):
        back = tuple(element.in_one_colour() for element in back)
    is_unchanged = (front, back) == (piece.front, piece.back)
    return piece if is_unchanged else replace(piece, front=front, back=back)


def colouring_of(piece: Piece, make: Make, pen: Pen) -> Colouring:
    """The colours of a completed piece. Refuses those that its style cannot show."""
    if make.has_halves:
        _require_unlike(piece, [piece.back_colour], "back colour")
        return Colouring((piece.back_colour, piece.colour), (), ())
    style = STYLES[make.style]
    named = _named_colours(piece, make, pen)
    if make.is_dished or (style.has_marks and not named and not piece.rim):
        return Colouring((piece.colour,), (), ())
    marks = _in_order([name or piece.mark_colour for name in named or [""]], piece, make)
    layers = _mark_layers(piece, make, marks)
    codes = list(map(hex_of, marks))
    if codes == [hex_of(piece.colour)] and make.style != "inlay":
        return Colouring((piece.colour,), (), layers, is_relief=True)
    _require_unlike(piece, marks, "mark colour")
    if not style.has_marks and len(marks) > 1:
        cause = f"marks that are cut out have one colour, and these have {in_a_sentence(marks)}"
        raise _refusal(f"{cause}. Use one colour, or the raised style.")
    if not (style.has_marks or make.is_two_sided):  # the marks are the body, seen through the top
        return Colouring((*marks, piece.colour), (), layers)
    slots = {name: 1 + codes.index(hex_of(name or piece.mark_colour)) for name in named}
    later = sorted((name, slot) for name, slot in slots.items() if slot > 1)
    return Colouring((piece.colour, *marks), tuple(later), layers)


def layers_for(design: Parameters, colour: str, under: str) -> int:
    """How many layers a colour gets on another: as the design says, or enough to cover it."""
    if design.mark_layers:
        return design.mark_layers
    can_be_read = contrast(as_seen(colour, under, design.layer_height), under) >= LEAST_CONTRAST
    if game_of(design).changes_on_last_layer and can_be_read:
        return 1
    return covering_layers(colour, under, design.layer_height)


def _mark_layers(piece: Piece, make: Make, marks: Sequence[str]) -> tuple[int, ...]:
    if not STYLES[make.style].has_marks:  # the piece's colour lies on the marks'
        return (layers_for(make.design, piece.colour, marks[0]),)
    unders = [piece.colour, *marks[:-1]] if make.has_terraces else [piece.colour] * len(marks)
    pairs = zip(marks, unders, strict=True)
    return tuple(layers_for(make.design, colour, under) for colour, under in pairs)


def _named_colours(piece: Piece, make: Make, pen: Pen) -> list[str]:
    """The colours of the piece's elements, with "" for the marks' own."""

    def colours_of(elements: Sequence[Element]) -> list[str]:
        return [name or element.colour for element in elements for name in element.colours(pen)]

    if make.is_two_sided:
        return colours_of([*piece.front, *piece.back])
    if any(colours_of(piece.back)):
        cause = "a back that is sunk has no colour of its own"
        raise _refusal(f"{cause}. Leave the colour out, or make the piece two-sided.")
    return colours_of(piece.front)


def _in_order(colours: Sequence[str], piece: Piece, make: Make) -> list[str]:
    """Each colour once, the lightest first, since a dark layer covers and a light one does not.

    The rim takes the last. Where colours lie side by side, that is the marks' own if it can be.
    """
    distinct = {hex_of(colour): colour for colour in reversed(colours)}

    def rank(code: str) -> tuple[bool, float, str]:
        is_last = not make.has_terraces and code == hex_of(piece.mark_colour)
        return is_last, -luminance(code), code

    return [distinct[code] for code in sorted(distinct, key=rank)]


def _require_unlike(piece: Piece, colours: Sequence[str], what: str) -> None:
    if hex_of(piece.colour) in map(hex_of, colours):
        other_way = ", or the raised style" if len(colours) == 1 and not piece.back_colour else ""
        raise _refusal(f"the {what} is the piece's own. Choose another{other_way}.")


def _refusal(text: str) -> DesignError:
    return refusal(MARK_COLOUR, text)


def height_in_layers(make: Make, mark_layers: tuple[int, ...]) -> int:
    """How many layers a piece's marks take in all."""
    return sum(mark_layers) if make.has_terraces else max(mark_layers, default=0)


def levelled(make: Make, mark_layers: tuple[int, ...], total: int) -> tuple[int, ...]:
    """The layers of a piece's marks, made to end where the highest of its set do."""
    if not (make.has_terraces and mark_layers):
        return (total,) * len(mark_layers)
    *lower, _ = mark_layers
    return (*lower, total - sum(lower))
