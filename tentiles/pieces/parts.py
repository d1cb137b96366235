"""The parts that a piece is printed as, and the colours that each takes."""

from enum import Enum
from typing import NamedTuple


class Role(Enum):
    """Which of a piece's two colours a part is printed in."""

    FIRST = "first"
    SECOND = "second"
    BOTH = "both"  # the first, and from the change layer up the second


class Part(NamedTuple):
    """One solid of a piece, as a slicer lists it."""

    name: str
    role: Role


BODY = Part("body", Role.FIRST)
MARKS = Part("marks", Role.SECOND)
MARKED_BODY = Part("body", Role.BOTH)

Parts = tuple[Part, ...]
PLAIN: Parts = (BODY,)
JOINED: Parts = (MARKED_BODY,)  # for one filament, which someone changes
APART: Parts = (BODY, MARKS)  # for a printer that changes filament by itself
