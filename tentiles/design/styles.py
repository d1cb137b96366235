"""The ways in which a tile's top layers show its marks."""

from dataclasses import dataclass
from typing import Literal

StyleName = Literal["raised", "cutout", "inlay"]


@dataclass(frozen=True)
class Style:
    """What the top layers hold: the marks and the rim, the surround, or both."""

    has_marks: bool
    has_surround: bool

    @property
    def is_flush(self) -> bool:
        """Whether one layer holds both colours, so that the printer must change them itself."""
        return self.has_marks and self.has_surround


STYLES: dict[StyleName, Style] = {
    "raised": Style(has_marks=True, has_surround=False),
    "cutout": Style(has_marks=False, has_surround=True),
    "inlay": Style(has_marks=True, has_surround=True),
}
