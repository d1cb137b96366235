"""What a face can show, and where. faces/inks.py draws each kind."""

from dataclasses import dataclass
from enum import Enum

TABLE = "table"  # the field of elements that come from one


class Place(Enum):
    """A part of a face."""

    MIDDLE = "middle"
    LEFT = "left half"
    RIGHT = "right half"
    UPPER = "upper part"
    LOWER = "lower part"
    CORNER = "lower right corner"


@dataclass(frozen=True, kw_only=True)
class Element:
    """One thing on a face. A set's elements of one kind are laid out together, to match."""

    place: Place = Place.MIDDLE
    field: str = "marks"  # the parameter that it comes from
    row: int | None = None  # which of the design's values it belongs to from 0, or its table's row
    has_own_size: bool = False  # or else that of the others of its kind


@dataclass(frozen=True)
class Text(Element):
    """Lines in the design's font. One from a table that has its own size is wrapped to fit."""

    text: str
    is_underlined: bool = False
    is_on_baseline: bool = False  # or else centred by its ink


@dataclass(frozen=True)
class Picture(Element):
    """The ink of an SVG file."""

    path: str


@dataclass(frozen=True)
class Count(Element):
    """A number as so many marks, which need no font."""

    number: int


class Pips(Count):
    """Dots as on dice and dominoes."""


class Bars(Count):
    """Upright bars."""


@dataclass(frozen=True)
class Pocket(Element):
    """A circle of an exact size, in the middle."""

    diameter: float
