"""What every element has, and what a new kind of element may say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

from ...colours import read_plain_colour
from ...errors import Message
from ...geometry.area import Point
from ...geometry.regions import Region, extent
from ...kinds import Length
from ..checked import PIECES, instance_of, optional, read_fields
from ..faces.finishing import finished
from ..stack import Band
from .fit import Fit
from .ink import ITS_OWN, Ink
from .pen import Pen
from .zones import WHOLE, Spot, Zone

_HEIGHT = Length(0.5, 200)
_TURN = Length(-360, 360)


class Source(NamedTuple):
    """Where a piece or an element was asked for, and so whom a message blames."""

    field: str = PIECES  # the parameter
    row: int | None = None  # a table's row; or from 0, which of the design's values
    cell: str = ""  # that row's column


@dataclass(frozen=True, kw_only=True)
class Element(ABC):
    """One thing on a face. A new kind is a frozen dataclass with a method `ink`.

    `at` is a zone, or a point in millimetres from the face's middle. Elements with none are
    stacked from the top down. `height` is in millimetres, and `turn` in degrees anticlockwise.
    """

    at: Zone | Point | None = None
    height: float | None = None
    turn: float = 0
    colour: str = ""
    fit: Fit | None = None
    source: Source = field(default=Source(), compare=False, repr=False)

    share: ClassVar[float] = 3  # of a face's height, against the others that are stacked with it
    cures: ClassVar[tuple[str, ...]] = ("thicken",)  # the parameters that change its strokes
    can_be_moved: ClassVar[bool] = True  # into another zone, as for a label in the box
    last_resort: ClassVar[str] = "a plainer shape, a larger size, or a finer nozzle"
    to_tell_apart: ClassVar[str] = "Use another shape"

    def __post_init__(self) -> None:
        read_fields(
            self,
            at=_read_zone,
            height=_HEIGHT.read,
            turn=_TURN.read,
            colour=optional(read_plain_colour),
            fit=instance_of(Fit, "a Fit"),
        )

    @abstractmethod
    def ink(self, pen: Pen) -> Region | Mapping[str, Region]:
        """The element as a shapely shape, or as shapes by colour, at any scale."""

    @classmethod
    def inks(cls, matching: Sequence[Self], pen: Pen) -> list[Ink]:
        """The inks of elements that must match: all at one scale, and each about the origin."""
        return [Ink.of(element.ink(pen)) for element in matching]

    @classmethod
    def as_set(cls, elements: Sequence[Self], pen: Pen) -> list[Self]:
        """All of a set's elements of this kind, each as it must be among the others."""
        return list(elements)

    @classmethod
    def require_together(cls, elements: Sequence[Self], pen: Pen) -> None:
        """Refuse elements that cannot be drawn, if one refusal and its remedies serve them all."""
        return

    @classmethod
    def notices(cls, elements: Sequence[Self], pen: Pen) -> Iterator[Message]:
        """What to tell the user of a set's elements of this kind."""
        yield from ()

    @property
    def zone(self) -> Zone:
        """Where it lies, once its face's elements are stacked."""
        return self.at if isinstance(self.at, Zone) else WHOLE

    @property
    def usual_fit(self) -> Fit:
        """How it gets its size, unless it or its zone says otherwise."""
        return Fit()

    @property
    def chosen_fit(self) -> Fit:
        """How it gets its size."""
        return self.fit or self.zone.fit or self.usual_fit

    @property
    def kind(self) -> str:
        """The name of its kind. Only elements of one kind are matched with each other."""
        return type(self).__name__

    @property
    def plural(self) -> str:
        """What a summary calls elements like this one."""
        return "shapes"

    def called(self, pen: Pen) -> str:
        """What a message calls it."""
        return f"the {self.kind}"

    def colours(self, pen: Pen) -> Sequence[str]:
        """The colours that its ink names. This must need no font."""
        return (ITS_OWN,)

    def on(self, colour: str) -> Self:
        """The element for a body of some colour."""
        return self

    def in_one_colour(self) -> Self:
        """The element for a side that can show only one colour."""
        return self

    def spread(self) -> list[Self]:
        """The elements that it is on a face. They are several if it takes several zones."""
        return [self]

    def wrappings(self) -> list[Self]:
        """Other ways to set it, of which one may fit its zone better."""
        return []

    def height_of(self, ink: Ink, pen: Pen) -> float:
        """The measure of its ink that a height sets."""
        return extent(ink.whole)[1]

    def thickening(self, pen: Pen) -> float:
        """How much wider each of its strokes is made."""
        return pen.thicken if "thicken" in self.cures else 0

    def finished(self, ink: Ink, pen: Pen, band: Band) -> Ink:
        """Its ink at the printed size, as it is modelled in a band."""
        return ink.changed(lambda region: finished(region, self.thickening(pen), self.source.field))

    def with_paths(self, change: Callable[[str], str]) -> Self:
        """The same element, with `change` applied to the path of each file that it names."""
        return self


def _read_zone(given: Any) -> Zone:
    if isinstance(given, tuple | list) and len(given) == 2:
        return Spot(*given)
    return instance_of(Zone, "a point such as (0, -8), a Panel or a Corner")(given)
