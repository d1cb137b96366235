"""The texts that go with a face's main mark: a small line under it, and a circle round it."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ...errors import quoted, refusal
from .arc import Arc
from .fit import Fit
from .text import Text

_SMALL = Fit(
    0.14,
    "capitals",
    part="small",
    wraps=True,
    follows_mark_size=False,
    shrinks_to=0.5,
    under_text=0.7,
)
_ARCS = {1: [Arc(270)], 2: [Arc(165), Arc(165, is_below=True)]}  # by the number of lines


@dataclass(frozen=True)
class SmallText(Text):
    """A second, smaller line under a text or a picture."""

    underline: bool | None = field(default=False, kw_only=True)

    share: ClassVar[float] = 0.85

    @property
    def usual_fit(self) -> Fit:
        return _SMALL


@dataclass(frozen=True)
class RimText(Text):
    """A line round the top of a face, and perhaps a second along the bottom. Both are upright."""

    underline: bool | None = field(default=False, kw_only=True)

    can_be_moved: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.lines) not in _ARCS:
            cause = f"the rim text {quoted(self.text)} has {len(self.lines)} lines"
            raise refusal(self.source.field, f"{cause}. Use one or two.")
        if self.turn or not isinstance(self.at, Arc | None):
            cause = "a rim text always runs round the face"
            raise refusal(self.source.field, f"{cause}. Give it no place and no turn.")

    def spread(self) -> list[Self]:
        if self.at:
            return [self]
        pairs = zip(self.lines, _ARCS[len(self.lines)], strict=True)
        return [replace(self, text=line, at=arc) for line, arc in pairs]
