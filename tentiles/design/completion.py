"""A game's pieces, with all that they leave to the design filled in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from ..colours import mark_colour_for
from ..errors import curable, quoted, refusal
from ..ink.pictures.packaged import names_picture
from ..pieces.checked import MOST_PIECES, PIECES
from ..pieces.elements.element import Element, Source
from ..pieces.elements.figure import Figure
from ..pieces.elements.fit import Fit
from ..pieces.elements.pen import Pen
from ..pieces.elements.picture import PICTURE_HEIGHT, Picture
from ..pieces.elements.text import Text
from ..pieces.faces.stacking import stacked
from ..pieces.piece import Piece
from ..pieces.shapes import Shape, shape_called
from .blanks import Make
from .implied import decides_by_piece
from .needs import game_of, has_faces, is_two_sided
from .parameters import Parameters, keeps
from .stored_pieces import can_be_stored

if TYPE_CHECKING:
    from .design import Design


def pen_of(design: Parameters) -> Pen:
    """What the design's marks are drawn with."""
    return Pen(
        nozzle=design.nozzle,
        thicken=design.thicken,
        mark_size=design.mark_size,
        font_name=design.font,
        weight=design.weight,
        font_index=design.font_index,
        fallback_names=design.fallback_font or (),
        picture_ink=design.picture_ink,
        smallest_speck=design.despeckle,
        palette=design.palette or (),
        earlier_ways=design.earlier_ways or (),
    )


def shape_of(design: Parameters) -> Shape:
    """The shape of the pieces that have none of their own."""
    return shape_called(design.shape, design.size, design.depth)


def element_of(written: str, field: str) -> Element:
    """What a parameter shows that takes a text or a picture. It is laid out by itself."""
    source = Source(field)
    if names_picture(written):
        return Picture(written, fit=Fit(PICTURE_HEIGHT, is_matched=False), source=source)
    alone = Fit(is_matched=False)
    return Text(written, underline=False, on_baseline=False, icons=False, fit=alone, source=source)


def pieces_of(design: "Design") -> list[Piece]:
    """The whole set as its game gives it. A program's own kinds of element are drawn as figures."""
    pen = pen_of(design)

    @cache
    def figure_of(element: Element) -> Element:
        return element if can_be_stored(element) else Figure.of(element, pen)

    pieces = []
    for piece in game_of(design).pieces(design):
        if not isinstance(piece, Piece):
            raise refusal("game", f"it gave a {type(piece).__name__}. Let it give pieces.")
        is_storable = all(map(can_be_stored, (*piece.front, *piece.back)))
        pieces.append(piece if is_storable else piece.with_elements(figure_of))
    if (count := sum(piece.count for piece in pieces)) > MOST_PIECES:
        raise refusal(PIECES, f"there are {count:,}, and the most is {MOST_PIECES:,}. Split them.")
    return pieces


def completed(design: Parameters, pieces: Sequence[Piece], pen: Pen) -> list[Piece]:
    """Pieces that say everything themselves, with each element in its zone."""
    filled = [completed_alone(design, piece) for piece in pieces]
    if is_two_sided(design) and filled and not any(piece.back for piece in filled):
        listed = "no row of the table" if design.table else "no piece"
        advice = f"Add a back{' column' if design.table else ''}, or print one side"
        raise curable("two_sided", f"{listed} has a back", advice, {"two_sided": False})
    by_kind: dict[type[Element], list[Element]] = defaultdict(list)
    for element in (element for piece in filled for element in (*piece.front, *piece.back)):
        by_kind[type(element)].append(element)
    in_set = {kind: iter(kind.as_set(elements, pen)) for kind, elements in by_kind.items()}
    return [piece.with_elements(lambda element: next(in_set[type(element)])) for piece in filled]


def completed_alone(design: Parameters, piece: Piece) -> Piece:
    """One piece with the design's values for what it leaves out."""
    is_plain = piece.dished or bool(piece.back_colour)
    if is_plain and (
        piece.front or piece.back or piece.rim or (piece.dished and piece.back_colour)
    ):
        cause = f"{quoted(piece.name)} is dished or has a back colour, and so can have nothing else"
        raise refusal(PIECES, f"{cause} on it. Leave one or the other out.")
    takes_marks = has_faces(design) and not is_plain
    back = piece.back
    if takes_marks and design.back and not back:
        back = (element_of(design.back, "back"),)
    owner = design.players[0]
    usual_marks = mark_colour_for(piece.colour) if piece.colour else owner.mark_colour
    two_sided = piece.two_sided
    if two_sided is None:
        two_sided = is_two_sided(design) and (bool(back) or not decides_by_piece(design))
    are_fixed = keeps(design, "earlier-faces")
    return replace(
        piece,
        shape=piece.shape or shape_of(design),
        front=stacked(piece.front, are_fixed=are_fixed),
        back=stacked(back, are_fixed=are_fixed),
        colour=piece.colour or owner.colour,
        mark_colour=piece.mark_colour or usual_marks,
        thickness=piece.thickness or design.thickness,
        rim=(takes_marks and design.rim) if piece.rim is None else piece.rim,
        hole=(design.hole or 0) if piece.hole is None else piece.hole,
        two_sided=takes_marks and two_sided,
    )


def make_of(design: Parameters, piece: Piece, *, set_has_backs: bool) -> Make:
    """What decides a completed piece's blank, but for its colours.

    If any piece of a set has a sunk back, all get the band for it, so that they can share a plate.
    """
    assert piece.shape and piece.thickness and piece.rim is not None and piece.hole is not None
    has_halves = bool(piece.back_colour)
    is_bare = decides_by_piece(design) and not (piece.front or piece.rim or piece.two_sided)
    is_unmarked = piece.dished or has_halves or (is_bare and not piece.back)
    return Make(
        design,
        piece.shape,
        piece.thickness,
        piece.rim,
        piece.hole,
        has_back=bool(piece.two_sided) or (set_has_backs and not is_unmarked),
        is_two_sided=bool(piece.two_sided),
        is_dished=piece.dished,
        has_halves=has_halves,
        is_bare=is_bare,
    )
