"""The ways in which an element gets its size."""

from dataclasses import dataclass
from typing import Literal

from ...kinds import Choice, Length, OneLine, Switch
from ..checked import read_fields

_SHARE = Length(0.01, 1)


@dataclass(frozen=True)
class Fit:
    """An element takes a share of its piece's breadth, or as much of that as its zone allows."""

    height: float | None = 0.55  # that share; None is as large as fits
    by: Literal["ink", "capitals"] = "ink"  # what the height is measured on
    is_matched: bool = True  # whether the set's elements that play the same part get one scale
    part: str = ""  # which part it plays, if its kind and its zone do not say
    wraps: bool = False  # whether it takes more lines where that makes it larger
    fills: float = 0.92  # of its zone, at most, which keeps a wide mark off the rim
    follows_mark_size: bool = True  # whether the design's `mark_size` sets its height
    shrinks_to: float = 0  # one that would shrink its like to under this share is sized apart
    under_text: float = 0  # of the height of a text above it, at most; 0 for no such limit

    def __post_init__(self) -> None:
        switches = dict.fromkeys(("is_matched", "wraps", "follows_mark_size"), Switch().read)
        read_fields(
            self,
            height=_SHARE.read,
            by=Choice(("ink", "capitals")).read,
            part=OneLine(100, may_be_empty=True).read,
            fills=_SHARE.read,
            shrinks_to=Length(0, 1).read,
            under_text=Length(0, 1).read,
            **switches,
        )
