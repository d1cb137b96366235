"""From a set's pieces to sorts: each with its blank, its elements in their zones, and colours."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..errors import DesignError, Message, message_of, quoted, refusal
from ..pieces.batch import Colours, Sort
from ..pieces.checked import PIECES
from ..pieces.elements.pen import Pen
from ..pieces.models.blank import Blank
from ..pieces.piece import Piece
from ..pieces.stack import Side
from .blank_limits import refuse_unfit, refuse_wide_pocket
from .blanks import Make
from .colouring import (
    MARK_COLOUR,
    Colouring,
    as_it_can_show,
    colouring_of,
    height_in_layers,
    levelled,
)
from .completion import completed, make_of
from .needs import game_of
from .parameters import Parameters
from .players import stems_of_names


class Cast(NamedTuple):
    """One piece as it is to be printed."""

    piece: Piece  # completed
    sort: Sort
    colours: Colours


def cast(design: Parameters, pieces: Sequence[Piece], pen: Pen) -> tuple[list[Cast], list[Message]]:
    """The pieces that can be made, and a fault for each row of a table that cannot.

    Any other piece that cannot be made is refused at once.
    """
    whole = completed(design, pieces, pen)
    has_backs = any(piece.back and not piece.two_sided for piece in whole)
    faults: list[Message] = []
    coloured: list[tuple[Piece, Piece, Make, Colouring]] = []
    for asked, piece in zip(pieces, whole, strict=True):
        with _blamed(design, asked, faults):
            make = make_of(design, piece, set_has_backs=has_backs)
            piece = as_it_can_show(piece, make)
            coloured.append((asked, piece, make, colouring_of(piece, make, pen)))
    heights = (height_in_layers(make, colouring.mark_layers) for *_, make, colouring in coloured)
    highest = max(heights, default=0)

    @cache
    def blank_of(make: Make, mark_layers: tuple[int, ...], is_relief: bool) -> Blank:
        blank = _checked_blank(replace(make, mark_layers=levelled(make, mark_layers, highest)), pen)
        return replace(blank, stack=blank.stack.in_one_colour()) if is_relief else blank

    casts = []
    for asked, piece, make, colouring in coloured:
        with _blamed(design, asked, faults):
            blank = blank_of(make, colouring.mark_layers, colouring.is_relief)
            name = game_of(design).naming.format(piece.name)
            sort = Sort(name, blank, tuple(piece.front), tuple(piece.back), colouring.slots, piece)
            casts.append(Cast(piece, sort, colouring.colours))
    return list(_named_apart(casts)), faults


def _checked_blank(make: Make, pen: Pen) -> Blank:
    refuse_unfit(make)
    refuse_wide_pocket(make)
    blank = make.blank(pen)
    blank.area(Side.FRONT)  # it refuses a hole that has no place
    if blank.pocket:
        blank.pocket_region()
    return blank


@contextmanager
def _blamed(design: Parameters, piece: Piece, faults: list[Message]) -> Iterator[None]:
    """A refusal within is about the piece's row or the piece, if it chose what is at fault."""
    try:
        yield
    except DesignError as error:
        message = message_of(error)
        cell = _cell_at_fault(piece, message) if game_of(design).is_listed else None
        if cell is None:
            is_of_colours = message.field == MARK_COLOUR
            raise (refusal("players", message.text) if is_of_colours else error) from None
        if cell in ("thickness", "hole"):
            message = _for_one_piece(message, cell)
        if piece.source.row is None:
            raise refusal(PIECES, f"{quoted(piece.name)}: {message}") from None
        faults.append(replace(message, row=piece.source.row, cell=cell))


def _cell_at_fault(piece: Piece, message: Message) -> str | None:
    """The column of a piece's own choice that a refusal is about; None if it made none."""
    if message.field == MARK_COLOUR:
        return MARK_COLOUR
    if piece.hole and message.field == "hole":
        return "hole"
    if piece.thickness and any("thickness" in edit for edit in message.remedies):
        return "thickness"
    if piece.shape:
        return "shape" if message.field == "shape" else "size"
    return None


def _for_one_piece(message: Message, cell: str) -> Message:
    """A refusal without the flag that the piece's own value would override."""
    advice = message.typed.replace(f"--{cell}", f"a {cell} of")
    return Message(f"{message.text} {advice}".strip(), field=message.field)


def _named_apart(casts: Sequence[Cast]) -> Iterator[Cast]:
    """Players share a sort where theirs are alike. One that differs is named after its player."""
    stems = stems_of_names([cast.piece.player for cast in casts])
    names: dict[Sort, str] = {}
    taken = set()
    for piece, sort, colours in casts:
        if sort not in names:
            is_taken = sort.name in taken
            names[sort] = f"{sort.name} of {stems[piece.player]}" if is_taken else sort.name
            taken.add(sort.name)
        yield Cast(piece, replace(sort, name=names[sort]), colours)
