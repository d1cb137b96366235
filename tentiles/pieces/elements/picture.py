"""A picture from a file."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Self

import shapely

from ...errors import Message, quoted
from ...geometry.regions import Region, centred, extent, islands, scaled
from ...kinds import PATH
from ...text import expand_home
from ..checked import read_fields
from ..stack import Band
from .element import Element
from .fit import Fit
from .ink import Ink
from .pen import Pen

if TYPE_CHECKING:
    from ...ink.pictures.load import Svg

PICTURE_HEIGHT = 0.7  # of a piece's breadth: a picture has finer detail than a letter


@dataclass(frozen=True)
class Picture(Element):
    """The ink of an SVG file."""

    path: str

    cures = ("despeckle", "thicken")
    last_resort = "a plainer picture, a larger size, or a finer nozzle"
    to_tell_apart = "Use a different picture for each"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, path=PATH.read)

    def _file(self, pen: Pen) -> "Svg":
        return picture_at(self.path, self.source.field, pen)

    def ink(self, pen: Pen) -> Region:
        """With a longer side of 1."""
        ink = self._file(pen).ink
        return centred(scaled(ink, 1 / max(extent(ink))))

    @classmethod
    def inks(cls, matching: Sequence[Self], pen: Pen) -> list[Ink]:
        """Pictures on square pages keep their sizes against each other.

        A set of icons is drawn on square pages, at sizes that are meant: a dot is smaller than a
        sun. On another page, such as a sheet of paper, a drawing's size says nothing.
        """
        shares = [_share_of_page(picture._file(pen)) for picture in matching]
        largest = max(filter(None, shares), default=1)
        return [
            Ink.of(picture.ink(pen)).scaled((share or largest) / largest)
            for picture, share in zip(matching, shares, strict=True)
        ]

    @classmethod
    def notices(cls, elements: Sequence[Self], pen: Pen) -> Iterator[Message]:
        for picture in {picture.path: picture for picture in elements}.values():
            yield from picture._file(pen).notices

    @property
    def usual_fit(self) -> Fit:
        return Fit(PICTURE_HEIGHT, is_matched=False)

    @property
    def plural(self) -> str:
        return "pictures"

    def called(self, pen: Pen) -> str:
        return f"the picture {quoted(PurePath(self.path).name)}"

    def finished(self, ink: Ink, pen: Pen, band: Band) -> Ink:
        if pen.smallest_speck:
            ink = ink.changed(lambda region: _despeckled(region, pen.smallest_speck))
        return super().finished(ink, pen, band)

    def with_paths(self, change: Callable[[str], str]) -> Self:
        return replace(self, path=change(self.path))


def picture_at(path: str, field: str, pen: Pen) -> "Svg":
    """The picture in a file that the parameter `field` names."""
    from ...ink.pictures.load import load_picture  # a design is also made where it is not installed

    return load_picture(Path(expand_home(path)), field, pen.picture_ink)


def _share_of_page(picture: "Svg") -> float | None:
    """How much of its page's side the ink spans; None unless the page is square."""
    x0, y0, x1, y1 = picture.frame
    if not math.isclose(x1 - x0, y1 - y0, rel_tol=0.01):
        return None
    return max(extent(picture.ink)) / (x1 - x0)


def _despeckled(ink: Region, smallest: float) -> Region:
    kept = [island for island in islands(ink) if max(extent(island)) >= smallest]
    return shapely.MultiPolygon(kept)
