"""Sorts of piece as they are to be printed, and batches of them. These need no font or kernel."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..geometry.layers import Layers
from .elements.element import Element
from .models.body import Body
from .outline import Outline
from .piece import Piece
from .stack import Side, Stack


@dataclass(frozen=True)
class Sort:
    """One distinct thing to print: a body, and elements that each have their zone."""

    name: str
    body: Body
    front: tuple[Element, ...] = ()
    back: tuple[Element, ...] = ()
    slots: tuple[tuple[str, int], ...] = ()  # of the colours that its inks name; any other is 1
    piece: Piece | None = field(default=None, compare=False)  # as it was asked for

    @property
    def stack(self) -> Stack:
        """The body's height and colours."""
        return self.body.stack

    @property
    def look(self) -> object:
        """A value that is the same for sorts that must look alike face down."""
        return self.body.look, self.back

    def elements(self, side: Side) -> tuple[Element, ...]:
        """What one side shows."""
        return self.front if side is Side.FRONT else self.back


@dataclass(frozen=True)
class Category:
    """A kind of thing to print, and the words for it."""

    name: str  # the manifest's "kind"
    singular: str
    plural: str
    sized_by: str  # the parameter to change if one does not fit the bed
    is_played: bool = False  # a playing piece, and not something to keep them in
    tip: str = ""  # for the print card


Colours = tuple[str, ...]  # by slot


class Filament(NamedTuple):
    """A spool that is loaded before a plate starts."""

    number: int  # its slot or tool, from 1
    colour: str


class Change(NamedTuple):
    """A stop at which someone loads another spool, before a layer."""

    layers: Layers
    layer: int
    colour: str

    @property
    def z(self) -> float:
        """The top of that layer, which is what a slicer's slider shows."""
        return self.layers.top_of(self.layer)


class Lot(NamedTuple):
    """So many of one sort."""

    sort: Sort
    amount: int
    spare: str = ""  # the name of a plate that holds just one; empty for no such plate


@dataclass(frozen=True)
class Batch:
    """Pieces of one player, with one blank and one set of colours."""

    name: str  # safe as a file name
    category: Category
    lots: tuple[Lot, ...]
    colours: Colours
    player: str = ""

    @property
    def stack(self) -> Stack:
        """The stack that its pieces share."""
        return self.lots[0].sort.stack

    @property
    def outline(self) -> Outline:
        """The outline that its pieces share."""
        return self.lots[0].sort.body.outline

    @property
    def volume(self) -> float:
        """The volume of all its copies, as solid blocks."""
        return self.count * self.outline.region().area * self.stack.height

    @property
    def count(self) -> int:
        """How many pieces it has."""
        return sum(lot.amount for lot in self.lots)

    @property
    def copies(self) -> list[str]:
        """The name of every copy."""
        return [lot.sort.name for lot in self.lots for _ in range(lot.amount)]


Inventory = tuple[Batch, ...]
