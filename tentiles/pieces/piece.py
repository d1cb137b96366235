"""A piece as a game, a table or a program asks for it."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal, get_args

from ..colours import read_plain_colour
from ..errors import WrongValue
from ..kinds import Choice, Length, OneLine, Switch, Whole
from .checked import MOST_PIECES, instance_of, optional, read_fields
from .elements.element import Element, Source
from .shapes import Shape

FeltRim = Literal["whole", "dots", "quarters", "eighths"]  # wide enough for a fingertip to read
THICKNESS = Length(1, 30)
HOLE = Length(1.5, 30)
_NAME = OneLine(200, "a name")
_PLAYER = OneLine(40, "a name", may_be_empty=True)


@dataclass(frozen=True)
class Piece:
    """One sort of piece. Lengths are millimetres, and what is left out comes from the design.

    The marks take `mark_colour`, unless an element has a colour of its own. With a `back_colour`,
    the lower half of the piece has that. A piece that is `dished` has a shallow top and no marks,
    so that it stacks.
    """

    name: str
    shape: Shape | None = None
    _: KW_ONLY
    front: Sequence[Element] = ()
    back: Sequence[Element] = ()
    count: int = 1
    colour: str = ""
    mark_colour: str = ""
    back_colour: str = ""
    player: str = ""  # each player's pieces get plates of their own
    group: str = ""  # pieces of one group share a compartment of the box
    thickness: float | None = None
    rim: bool | FeltRim | None = None
    hole: float | None = None  # its diameter; 0 for none
    two_sided: bool | None = None
    dished: bool = False
    source: Source = field(default=Source(), compare=False, repr=False)

    def __post_init__(self) -> None:
        colour = optional(read_plain_colour)
        read_fields(
            self,
            name=_NAME.read,
            shape=instance_of(Shape, "a shape, such as Circle(30)"),
            front=_read_elements,
            back=_read_elements,
            count=Whole(1, MOST_PIECES).read,
            colour=colour,
            mark_colour=colour,
            back_colour=colour,
            player=_PLAYER.read,
            group=_PLAYER.read,
            thickness=THICKNESS.read,
            rim=read_rim,
            hole=lambda given: 0 if given == 0 else HOLE.read(given),
            two_sided=Switch().read,
            dished=Switch().read,
        )

    def with_elements(self, change: Callable[[Element], Element]) -> "Piece":
        """The same piece, with the same change to each element of both sides."""
        front = tuple(map(change, self.front))
        return replace(self, front=front, back=tuple(map(change, self.back)))

    def with_paths(self, change: Callable[[str], str]) -> "Piece":
        """The same piece, with `change` applied to the path of each file that it names."""
        piece = self.with_elements(lambda element: element.with_paths(change))
        return replace(piece, shape=self.shape and self.shape.with_paths(change))


def _read_elements(given: Any) -> tuple[Element, ...]:
    elements = given if isinstance(given, list | tuple) else [given]
    return tuple(map(instance_of(Element, 'elements, such as [Text("5")]'), elements))


def read_rim(given: object) -> Any:
    """A yes or a no, or the name of a rim that a fingertip can read."""
    with contextlib.suppress(WrongValue):
        return Switch().read(given)
    return Choice(("yes", "no", *get_args(FeltRim))).read(given)
