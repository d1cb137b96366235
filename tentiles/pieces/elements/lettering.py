"""Lines of text as ink in ems, with their icons and underlines."""

import unicodedata
from functools import lru_cache

import shapely
from shapely import affinity

from ...geometry.regions import Region, centred, extent, joined, scaled
from ...ink.inline import MASK, icons_in, masked
from .element import Source
from .ink import ITS_OWN, Ink
from .pen import Pen
from .picture import Picture

ICONS = "icons"  # in the place of a colour, until they are fitted to the nozzle
_LEADING = 1.15  # ems from one line to the next
_SPACE = 0.22  # ems between an icon and what is beside it, if a space was typed
_NO_SPACE = 0.1
_WIDEST_ICON = 2.5  # capitals
_THINNEST_LINE = 0.07  # of an icon's longer side
_LEAST_SOLID = 0.1  # of an icon's area: with less than this in wider parts, it is a line drawing


def line_with_icons(line: str, pen: Pen, field: str) -> Ink:
    """A line on the baseline, with each icon as high as the capitals and in one colour."""
    pictures = iter(icons_in(line))
    first, *others = masked(line).split(MASK)
    parts = [first, *(part for words in others for part in (MASK, words))]
    inks = []  # each with the gap before it
    gap = 0.0
    for part in parts:
        if part == MASK:
            drawn = Ink.of(Picture(next(pictures), source=Source(field)).ink(pen)).whole
            inks.append((gap, ICONS, _as_icon(drawn, pen.capital_height)))
        elif part.strip():
            before = _SPACE if part[0].isspace() else gap
            inks.append((before, ITS_OWN, pen.lines([part.strip()], field)[0]))
        gap = _SPACE if part[-1:].isspace() else _NO_SPACE
    onwards = -1 if _is_right_to_left(masked(line)) else 1
    placed = []
    end = 0.0
    for gap, colour, region in inks:
        left, _, right, _ = region.bounds
        start, end = end + gap, end + gap + right - left
        middle = onwards * (start + end) / 2
        placed.append(Ink.of({colour: region}).moved(middle - (left + right) / 2, 0))
    return _joined(placed)


@lru_cache(maxsize=256)
def _as_icon(drawn: Region, capitals: float) -> Region:
    """A drawing in fine lines is made bolder, or it would look faint beside the letters."""
    if drawn.buffer(-_THINNEST_LINE / 2).area < _LEAST_SOLID * drawn.area:
        line = 2 * drawn.area / drawn.length
        drawn = drawn.buffer(max(_THINNEST_LINE - line, 0) / 2, quad_segs=4)
    width, height = extent(drawn)
    sized = scaled(centred(drawn), capitals / max(height, width / _WIDEST_ICON))
    return affinity.translate(sized, 0, capitals / 2)


def _is_right_to_left(line: str) -> bool:
    """Its first letter decides."""
    directions = map(unicodedata.bidirectional, line)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


@lru_cache(maxsize=2048)  # the page draws a whole table again for each edit to it
def block(lines: tuple[Ink, ...], underline: bool, on_baseline: bool, capitals: float) -> Ink:
    """Lines under each other, each centred. On a baseline, their capitals are centred."""
    if underline:
        lines = tuple(map(_underlined, lines))
    if len(lines) == 1 and not on_baseline:
        return lines[0].centred()
    top = (_LEADING * (len(lines) - 1) - capitals) / 2
    placed = []
    for number, line in enumerate(lines):
        left, _, right, _ = line.bounds
        placed.append(line.moved(-(left + right) / 2, top - number * _LEADING))
    return _joined(placed)


def _underlined(line: Ink) -> Ink:
    x0, y0, x1, y1 = line.bounds
    weight = 0.11 * (y1 - y0)
    bar = shapely.box(x0 + weight / 2, y0 - 2 * weight, x1 - weight / 2, y0 - weight)
    regions = dict(line.regions)
    return Ink.of(regions | {ITS_OWN: regions.get(ITS_OWN, bar).union(bar)})


def _joined(inks: list[Ink]) -> Ink:
    if len(inks) == 1:
        return inks[0]
    by_colour: dict[str, list[Region]] = {}
    for colour, region in (pair for ink in inks for pair in ink.regions):
        by_colour.setdefault(colour, []).append(region)
    return Ink.of({colour: joined(regions) for colour, regions in by_colour.items()})
