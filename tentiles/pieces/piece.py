"""A playing piece as a description. It needs no font, no picture and no CAD kernel."""

from dataclasses import dataclass, replace

from ..geometry.regions import Region
from .elements import Element
from .outline import Outline
from .stack import Stack


@dataclass(frozen=True)
class Rim:
    """A mark that follows the outline, `inset` from the edge. With no width it is filled."""

    inset: float
    width: float | None = None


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

    @property
    def blank(self) -> "Piece":
        """What it has in common with the rest of its set: all but its name and its elements."""
        front = replace(self.front, elements=())
        return replace(self, name="", front=front, back=replace(self.back, elements=()))

    @property
    def mark_area(self) -> Region:
        """The part of the front that elements may use."""
        return self.outline.within(self.front.border)
