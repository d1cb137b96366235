"""Each kind of element as ink: a flat shape at no set size."""

import math
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

import shapely
from shapely import affinity

from ...errors import DesignError, Message, in_row, quoted
from ...geometry.regions import Region, centred, extent, scaled
from ...ink.fonts.load import Font, load_fallback_font, load_font
from ...ink.fonts.outlines import fonts_in, glyphs_of, outlines
from ...text import expand_home
from ..elements import Bars, Count, Element, Picture, Pips, Text

if TYPE_CHECKING:
    from ...ink.pictures.load import Svg
    from ...ink.pictures.refusals import Ink


_LEADING = 1.15  # ems from one line to the next
_USUAL_CAPITALS = 0.7  # ems, for a font that has no H
_MOST_LINES = 6
_MOST_ERRORS = 50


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
    picture_ink: "Ink" = "auto"
    smallest_speck: float = 0  # mm across: a picture loses the specks that are smaller

    @cached_property
    def font(self) -> Font:
        """The main one."""
        return load_font(self.font_name, self.weight, self.font_index)

    @cached_property
    def fallbacks(self) -> list[Font]:
        """Those that stand in for the characters that it lacks."""
        return [load_fallback_font(name, self.font.weight) for name in self.fallback_names]

    @property
    def capital_height(self) -> float:
        """Of the main font, in ems."""
        return glyphs_of(self.font).capital_height or _USUAL_CAPITALS

    def thickening_of(self, element: Element) -> float:
        """Pips and strokes are drawn thick enough."""
        return 0 if isinstance(element, Count) else self.thicken


def inks_of(elements: Sequence[Element], pen: Pen) -> list[Region]:
    """Elements of one kind, all at one scale, and each about the origin."""
    return _INKS[type(elements[0])](elements, pen)


def ink_errors(elements: Iterable[Element], pen: Pen) -> dict[Element, DesignError]:
    """Why each of some elements cannot be drawn, even by itself; for the first fifty such."""
    errors: dict[Element, DesignError] = {}
    for element in dict.fromkeys(elements):
        try:
            inks_of([element], pen)
        except DesignError as error:
            errors[element] = error
        if len(errors) == _MOST_ERRORS:
            break
    return errors


def name_of(element: Element, pen: Pen) -> str:
    """What a message calls it."""
    if isinstance(element, Text):
        fonts = fonts_in(element.text.replace("\n", " "), [pen.font, *pen.fallbacks])
        return f"{quoted(element.text)} in {' with '.join(font.name for font in fonts)}"
    if isinstance(element, Picture):
        return f"the picture {quoted(PurePath(element.path).name)}"
    assert isinstance(element, Count)
    return f"the mark for {element.number}"


def picture_notices(elements: Iterable[Element], pen: Pen) -> Iterator[Message]:
    """About pictures that may not come out as their user expects."""
    pictures = {own.path: own.field for own in elements if isinstance(own, Picture)}
    for path, field in pictures.items():
        yield from picture_at(path, field, pen.picture_ink).notices


def picture_at(path: str, field: str, ink: "Ink" = "auto") -> "Svg":
    """The picture in a file that the parameter `field` names."""
    from ...ink.pictures.load import load_picture

    return load_picture(Path(expand_home(path)), field, ink)


def wrappings(text: Text) -> list[Text]:
    """The text as it is, and then broken at its spaces into more and more lines."""
    paragraphs = text.text.split("\n")
    by_count: dict[int, str] = {}
    for width in range(max(map(len, paragraphs)), 0, -1):  # the narrowest is the most even
        lines = [
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(paragraph, width, break_long_words=False)
        ]
        if by_count and len(lines) > _MOST_LINES:
            break
        by_count[len(lines)] = "\n".join(lines)
    return [replace(text, text=own) for own in by_count.values()]


def _texts(texts: Sequence[Text], pen: Pen) -> list[Region]:
    lines = [line for text in texts for line in _lines(text)]
    inks = dict(zip(lines, outlines(pen.font, lines, texts[0].field, pen.fallbacks), strict=True))
    return [_block(text, [inks[line] for line in _lines(text)], pen) for text in texts]


def _lines(text: Text) -> list[str]:
    return [line.strip() for line in text.text.split("\n") if line.strip()]


def _block(text: Text, lines: list[Region], pen: Pen) -> Region:
    """Lines under each other, each centred. On a baseline, their capitals are centred."""
    if len(lines) == 1 and not text.is_on_baseline:
        return centred(_underlined(lines[0]) if text.is_underlined else lines[0])
    top = (_LEADING * (len(lines) - 1) - pen.capital_height) / 2
    placed = []
    for number, line in enumerate(lines):
        left, _, right, _ = line.bounds
        line = _underlined(line) if text.is_underlined else line
        placed.append(affinity.translate(line, -(left + right) / 2, top - number * _LEADING))
    return placed[0] if len(placed) == 1 else shapely.union_all(placed)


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
            svgs.append(picture_at(picture.path, picture.field, pen.picture_ink))
    shares = [_share_of_page(svg) for svg in svgs]
    largest = max(filter(None, shares), default=1)
    inks = []
    for svg, share in zip(svgs, shares, strict=True):
        side = share / largest if share else 1
        inks.append(centred(scaled(svg.ink, side / max(extent(svg.ink)))))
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
    return [centred(_bars(count.number, pitch)) for count in counts]


def _bars(count: int, pitch: float) -> Region:
    radius = 0.27 * pitch
    lines = [[(index * pitch, radius), (index * pitch, 1 - radius)] for index in range(count)]
    return shapely.MultiLineString(lines).buffer(radius, quad_segs=32)


def _pips(counts: Sequence[Count], pen: Pen) -> list[Region]:
    """Dots as on dice and dominoes. Each pattern is its own half turn."""
    radius = 0.38 if max(count.number for count in counts) <= 9 else 0.25
    patterns = [shapely.MultiPoint(_pip_places(count.number)) for count in counts]
    return [centred(pattern.buffer(radius, quad_segs=32)) for pattern in patterns]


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
