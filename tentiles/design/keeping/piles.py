"""Which pieces share a compartment, and what names it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...colours import hex_of
from ...pieces.batch import Batch, Colours, Lot, Sort
from ...pieces.elements.element import Element
from ...pieces.elements.text import Text

_SINGLE = 2  # copies: a sort with no more is not worth a compartment, if there are many such
_MANY = 5  # sorts


class Copy(NamedTuple):
    """One piece to keep."""

    sort: Sort
    colours: Colours


@dataclass(frozen=True, eq=False)
class Pile:
    """Pieces that are kept together. Its measures are those of the largest, in millimetres."""

    copies: Sequence[Copy]
    label: tuple[Element, ...]
    long: float
    short: float
    thickness: float


def piles_of(played: Sequence[Batch]) -> list[Pile]:
    """A pile for each group, each player and each other sort. Many single pieces share one."""
    lots = [(batch, lot) for batch in played for lot in batch.lots]
    singles = Counter(_likeness(lot) for _, lot in lots if _is_single(lot))
    piles: dict[object, list[Copy]] = defaultdict(list)
    for batch, lot in lots:
        piece = lot.sort.piece
        assert piece
        key: object = lot.sort.name
        if piece.group or piece.player:
            key = piece.group, piece.player
        elif _is_single(lot) and singles[_likeness(lot)] >= _MANY:
            key = _likeness(lot)
        piles[key] += [Copy(lot.sort, batch.colours)] * lot.amount
    return list(map(_pile, piles.values()))


def _is_single(lot: Lot) -> bool:
    piece = lot.sort.piece
    return bool(piece and lot.amount <= _SINGLE and not (piece.group or piece.player))


def _likeness(lot: Lot) -> object:
    """A value that is the same for pieces of one size and colour."""
    assert lot.sort.piece
    return lot.sort.body.outline.extent, hex_of(lot.sort.piece.colour)


def _pile(copies: Sequence[Copy]) -> Pile:
    sorts = list({copy.sort.name: copy.sort for copy in copies}.values())
    extents = [sort.body.outline.extent for sort in sorts]
    return Pile(
        copies,
        _label(sorts),
        long=max(map(max, extents)),
        short=max(map(min, extents)),
        thickness=max(sort.stack.model_height for sort in sorts),
    )


def _label(sorts: Sequence[Sort]) -> tuple[Element, ...]:
    """The name of a group, or the mark of a single sort."""
    piece = sorts[0].piece
    if piece and piece.group:
        return (Text(piece.group, underline=False),)
    if len(sorts) > 1:
        return ()
    return tuple(element for element in sorts[0].front if element.can_be_moved)
