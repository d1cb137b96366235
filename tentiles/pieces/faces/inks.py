"""Each kind of element as ink: a flat shape at no set size."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

import shapely

from ...errors import Message, in_row, quoted
from ...geometry.regions import Region, centred, extent, scaled
from ...ink.fonts.load import Font, load_fallback_font, load_font
from ...ink.fonts.outlines import outlines
from ..elements import Bars, Count, Element, Picture, Pips, Text

if TYPE_CHECKING:
    from ...ink.pictures.load import Svg


@dataclass(frozen=True)
class Pen:
    """What all of a set's marks are drawn with. Its fonts are opened when they are needed."""

    nozzle: float
    thicken: float = 0
    mark_size: float | None = None
    font_name: str | None = None
    weight: int | None = None
    font_index: int | None = None
    fallback_names: tuple[str, ...] = ()

    @cached_property
    def font(self) -> Font:
        """The main one."""
        return load_font(self.font_name, self.weight, self.font_index)

    @cached_property
    def fallbacks(self) -> list[Font]:
        """Those that stand in for the characters that it lacks."""
        return [load_fallback_font(name, self.font.weight) for name in self.fallback_names]

    def thickening_of(self, element: Element) -> float:
        """Pips and strokes are drawn thick enough."""
        return 0 if isinstance(element, Count) else self.thicken


def inks_of(elements: Sequence[Element], pen: Pen) -> list[Region]:
    """Elements of one kind, all at one scale, and each about the origin."""
    return [centred(ink) for ink in _INKS[type(elements[0])](elements, pen)]


def name_of(element: Element, pen: Pen) -> str:
    """What a message calls it."""
    if isinstance(element, Text):
        return f"{quoted(element.text)} in {pen.font.name}"
    if isinstance(element, Picture):
        return f"the picture {quoted(PurePath(element.path).name)}"
    assert isinstance(element, Count)
    return f"the mark for {element.number}"


def cut_notices(elements: Iterable[Element], pen: Pen) -> Iterator[Message]:
    """About pictures that reach beyond their page."""
    for own in elements:
        if isinstance(own, Picture) and picture_at(own.path, own.field).is_cut:
            cause = f"Part of {name_of(own, pen)} lies beyond its page, and is cut off."
            yield Message(
                f"{cause} To keep it, make the page larger in a drawing program.", field=own.field
            )


def picture_at(path: str, field: str) -> "Svg":
    """The picture in a file that the parameter `field` names."""
    from ...ink.pictures.load import load_picture

    return load_picture(Path(os.path.expanduser(path)), field)  # noqa: PTH111 (Path may raise)


def _texts(texts: Sequence[Text], pen: Pen) -> list[Region]:
    inks = outlines(pen.font, [own.text for own in texts], texts[0].field, pen.fallbacks)
    pairs = zip(texts, inks, strict=True)
    return [_underlined(ink) if text.is_underlined else ink for text, ink in pairs]


def _underlined(ink: Region) -> Region:
    x0, y0, x1, _ = ink.bounds
    weight = 0.11 * extent(ink)[1]
    return ink.union(shapely.box(x0 + weight / 2, y0 - 2 * weight, x1 - weight / 2, y0 - weight))


def _pictures(pictures: Sequence[Picture], pen: Pen) -> list[Region]:
    """Each with a longer side of 1, but for those on square pages, of which only the largest has.

    A set of icons is drawn on square pages, at sizes that are meant: a dot is smaller than a sun.
    On another page, such as a sheet of paper, a drawing's size says nothing.
    """
    svgs = []
    for picture in pictures:
        with in_row(picture.row):
            svgs.append(picture_at(picture.path, picture.field))
    shares = [_share_of_page(svg) for svg in svgs]
    largest = max(filter(None, shares), default=1)
    inks = []
    for svg, share in zip(svgs, shares, strict=True):
        side = share / largest if share else 1
        inks.append(scaled(svg.ink, side / max(extent(svg.ink))))
    return inks


def _share_of_page(picture: "Svg") -> float | None:
    """How much of its page's side the ink spans; None unless the page is square."""
    x0, y0, x1, y1 = picture.frame
    if not math.isclose(x1 - x0, y1 - y0, rel_tol=0.01):
        return None
    return max(extent(picture.ink)) / (x1 - x0)


def _strokes(counts: Sequence[Count], pen: Pen) -> list[Region]:
    """Upright bars with round ends."""
    pitch = min(0.36, 1.1 / max(count.number for count in counts))
    return [_bars(count.number, pitch) for count in counts]


def _bars(count: int, pitch: float) -> Region:
    radius = 0.27 * pitch
    lines = [[(index * pitch, radius), (index * pitch, 1 - radius)] for index in range(count)]
    return shapely.MultiLineString(lines).buffer(radius, quad_segs=32)


def _pips(counts: Sequence[Count], pen: Pen) -> list[Region]:
    """Dots as on dice and dominoes. Each pattern is its own half turn."""
    radius = 0.38 if max(count.number for count in counts) <= 9 else 0.25
    patterns = [shapely.MultiPoint(_pip_places(count.number)) for count in counts]
    return [pattern.buffer(radius, quad_segs=32) for pattern in patterns]


def _pip_places(count: int) -> list[tuple[float, float]]:
    half: list[tuple[float, float]] = [(1, 1), (1, -1), (1, 0), (0, 1)]
    if count > 9:
        half = [(1, 1), (1, -1), (1, 1 / 3), (1, -1 / 3), (0, 1), (0, 1 / 3)]
    places = []
    for x, y in half[: count // 2]:
        places += [(x, y), (-x, -y)]
    if count % 2:
        places.append((0, 0))
    return places


_INKS: dict[type, Callable[[Any, Pen], list[Region]]] = {
    Text: _texts,
    Picture: _pictures,
    Pips: _pips,
    Bars: _strokes,
}
