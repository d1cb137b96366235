"""Pieces as descriptions, and batches of them. These need no font, picture or CAD kernel."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import shapely

from ..colours import hex_of
from ..errors import curable
from ..geometry.area import Point
from ..geometry.layers import Layers
from ..geometry.regions import Region, middle_of, turned_over
from .elements import Element
from .outline import Outline
from .stack import Side, Stack

_HOLE_WALL = 2.0  # mm that a ring pulls on
_HOLE_GAP = 1.0  # mm between the hole and the marks
_FAR = 1e5  # mm


@dataclass(frozen=True)
class Rim:
    """A mark that follows the outline, `inset` from the edge. With no width it is filled."""

    inset: float
    width: float | None = None
    dashes: int = 0  # how many pieces it is cut into; 0 leaves it whole


@dataclass(frozen=True)
class Face:
    """One side of a piece. The band of that side says how its marks show."""

    elements: tuple[Element, ...] = ()
    border: float = 0  # from the edge to where elements may stand
    rim: Rim | None = None


@dataclass(frozen=True)
class Piece:
    """One distinct thing to print. Its stack gives its thickness and its colours."""

    name: str
    outline: Outline
    stack: Stack
    front: Face = Face()
    back: Face = Face()
    chamfer: float = 0  # of the edge that lies on the bed
    top_chamfer: float = 0
    hole: float = 0  # the diameter of one for a ring

    @property
    def blank(self) -> "Piece":
        """What it has in common with the rest of its set: all but its name and its elements."""
        front = replace(self.front, elements=())
        return replace(self, name="", front=front, back=replace(self.back, elements=()))

    @property
    def look(self) -> "Piece":
        """All that shows when it lies face down."""
        return replace(self, name="", front=Face())

    def face(self, side: Side) -> Face:
        """One of the two."""
        return self.front if side is Side.FRONT else self.back

    @property
    def hole_centre(self) -> Point:
        """As far back as leaves a wall round the hole, and the rim whole."""
        room = self.outline.within(max(self.front.border, _HOLE_WALL) + self.hole / 2)
        if room.is_empty:
            cause = f"a hole of {self.hole:g} mm leaves too thin a wall in this piece"
            raise curable("hole", cause, "Use a smaller hole, or a larger size")
        behind = shapely.Point(middle_of(room)[0], _FAR)
        x, y = shapely.shortest_line(room, behind).coords[0]
        return round(x, 2) + 0.0, round(y, 2)

    def area(self, side: Side = Side.FRONT) -> Region:
        """The part of a side that elements may use, as it is seen from that side."""
        area = self.outline.within(self.face(side).border)
        if self.hole:
            area &= shapely.box(-_FAR, -_FAR, _FAR, self.hole_centre[1] - self.hole / 2 - _HOLE_GAP)
        return area if side is Side.FRONT else turned_over(area)


@dataclass(frozen=True)
class Category:
    """A sort of piece, and the words for it."""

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
    """So many of one piece."""

    piece: Piece
    amount: int
    spare: str = ""  # the name of a plate that holds just one; empty for no such plate


@dataclass(frozen=True)
class Batch:
    """Pieces that can share a plate, since they share their colours, outline and stack."""

    name: str  # safe as a file name
    category: Category
    lots: tuple[Lot, ...]
    colours: Colours
    player: str = ""
    loaded: tuple[str, ...] = ()  # the colours by filament number, if the whole build shares them

    @property
    def stack(self) -> Stack:
        """That of each piece."""
        return self.lots[0].piece.stack

    @property
    def outline(self) -> Outline:
        """That of each piece."""
        return self.lots[0].piece.outline

    @property
    def volume(self) -> float:
        """Of all its copies, as solid blocks."""
        return len(self.copies) * self.outline.region().area * self.stack.height

    @property
    def copies(self) -> list[str]:
        """The name of every copy."""
        return [lot.piece.name for lot in self.lots for _ in range(lot.amount)]

    @property
    def filaments(self) -> tuple[Filament, ...]:
        """One for each colour in which a part begins."""
        colours = [self.colours[part.slot] for part in self.stack.parts]
        loaded = self.loaded or tuple(colours)
        slots = {hex_of(own): Filament(number, own) for number, own in enumerate(loaded, 1)}
        return tuple(slots[hex_of(colour)] for colour in colours)

    @property
    def changes(self) -> tuple[Change, ...]:
        """Those that are made by hand."""
        changes = self.stack.changes.items()
        return tuple(
            Change(self.stack.layers, layer, self.colours[slot]) for layer, slot in changes
        )


Inventory = tuple[Batch, ...]
