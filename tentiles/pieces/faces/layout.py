"""Give each element its size and its place on a face."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import shapely
from shapely import affinity

from ...errors import curable, refusal
from ...geometry.regions import Region, extent, rounded_rectangle, scaled
from ...validator.overhangs import unbridged
from ..elements import Element, Picture, Place, Text
from ..models.box_measures import TitleRoom
from ..piece import Piece
from ..stack import Band, Side
from .inks import Pen, inks_of
from .marks import TOLERANCE, Mark

_MARK_HEIGHT = 0.55  # of a piece's breadth, as the next four are
_PICTURE_HEIGHT = 0.7  # it has finer detail
_CORNER_HEIGHT = 0.2
_CORNER_MARGIN = 0.015
_BACK_HEIGHT = 0.65
_SHRINK = 0.93  # at each try, until the roof of a sunk back can be bridged
_AUTO_ROOM = 0.92  # of the mark area, which keeps wide marks off the rim
_SMALLEST_ROOM = 2.0  # mm
_SMALLEST_MARK = 2.0  # mm: the least that `mark_size` may be


def front_marks(blank: Piece, fronts: Sequence[Sequence[Element]], pen: Pen) -> list[list[Mark]]:
    """For each of a set's fronts. Elements of one kind get one scale, so that they match."""
    band = blank.stack.band_of(Side.FRONT)
    elements = list(dict.fromkeys(chain(*fronts)))
    if not elements:
        return [[] for _ in fronts]
    assert band, "a front with elements has a band"
    in_corner = [own for own in elements if own.place is Place.CORNER]
    corners, area, rise = _corner_marks(blank, band, in_corner, pen)

    groups = defaultdict(list)
    for element in elements:
        if element not in corners:
            groups[type(element), element.place is Place.MIDDLE].append(element)
    marks: dict[Element, Mark] = {}
    for group in groups.values():
        marks |= _matching_marks(blank, band, group, area, pen)

    def placed(element: Element, has_corner: bool) -> Mark:
        if element in corners:
            return corners[element]
        return marks[element].moved(_shift(blank, element.place), rise if has_corner else 0)

    return [
        [placed(own, not corners.keys().isdisjoint(front)) for own in front] for front in fronts
    ]


def _shift(blank: Piece, place: Place) -> float:
    """From the middle of a piece to the middle of a place."""
    width, _ = blank.outline.extent
    return {Place.LEFT: -width / 4, Place.RIGHT: width / 4}.get(place, 0)


def _matching_marks(
    blank: Piece, band: Band, elements: list[Element], area: Region, pen: Pen
) -> dict[Element, Mark]:
    """About the origin. They fit their part of `area` once they are thickened."""
    inks = inks_of(elements, pen)
    tallest = max(extent(ink)[1] for ink in inks)
    thicken = pen.thickening_of(elements[0])
    shift = _shift(blank, elements[0].place)
    if shift:
        area = affinity.translate(area, shift) & affinity.translate(area, -shift)
    room = _room_within(blank, area, thicken)
    height = pen.mark_size
    if height is None:
        share = _PICTURE_HEIGHT if isinstance(elements[0], Picture) else _MARK_HEIGHT
        roomy = _largest_scale(inks, scaled(room, _AUTO_ROOM)) * tallest + thicken
        height = min(share * blank.outline.breadth, roomy)
    else:
        _require_height(height, most=_largest_scale(inks, room) * tallest + thicken)
    _require_undrowned(height, thicken)
    scale = (height - thicken) / tallest
    pairs = zip(elements, inks, strict=True)
    return {own: Mark.of(own, scaled(ink, scale), band, pen) for own, ink in pairs}


def _corner_marks(
    blank: Piece, band: Band, elements: list[Element], pen: Pen
) -> tuple[dict[Element, Mark], Region, float]:
    """And the area that they leave, about the origin; and how far up from there it lies."""
    if not elements:
        return {}, blank.mark_area, 0
    width, depth = blank.outline.extent
    height = _CORNER_HEIGHT * blank.outline.breadth
    _require_undrowned(height, pen.thicken)
    margin = _CORNER_MARGIN * blank.outline.breadth
    right, front = (reach - margin for reach in blank.outline.corner(blank.front.border))
    inks = inks_of(elements, pen)
    scale = (height - pen.thicken) / max(extent(ink)[1] for ink in inks)
    marks = {}
    for element, ink in zip(elements, inks, strict=True):
        mark = Mark.of(element, scaled(ink, scale), band, pen, "the small {}")
        marks[element] = mark.moved(right - extent(mark.region)[0] / 2, height / 2 - front)

    floor = height - front + pen.nozzle
    rise = (floor + depth / 2 - blank.front.border) / 2
    above = blank.mark_area.intersection(shapely.box(-width, floor, width, depth))
    return marks, affinity.translate(above, 0, -rise) & blank.mark_area, rise


def back_mark(blank: Piece, element: Element, pen: Pen) -> Mark:
    """As it is seen from behind: as large as fits, and can be roofed over."""
    band = blank.stack.band_of(Side.BACK)
    assert band, "a back with elements has a band"
    [ink] = inks_of([element], pen)
    outline = blank.outline.region()
    room = _room_within(blank, blank.outline.within(blank.back.border), pen.thicken)
    tallest = _BACK_HEIGHT * blank.outline.breadth - pen.thicken
    ink = scaled(ink, min(_largest_scale([ink], room), tallest / extent(ink)[1]))
    while True:
        _require_undrowned(extent(ink)[1] + pen.thicken, pen.thicken)
        mark = Mark.of(element, ink, band, pen, "{} on the back")
        if blank.stack.is_face_down or _can_be_bridged(mark.region, outline):
            return replace(mark, sunk_into=outline)
        ink = scaled(ink, _SHRINK)


def _can_be_bridged(sunk: Region, outline: Region) -> bool:
    _, area = unbridged(sunk, outline.difference(sunk))
    return area == 0


def title_mark(title: Text, band: Band, room: TitleRoom, pen: Pen) -> Mark:
    """Along a lid's longer side, as large as fits."""
    [ink] = inks_of([title], pen)
    if room.is_turned:
        ink = affinity.rotate(ink, -90, origin=(0, 0))  # upright for one who holds the grip
    free = rounded_rectangle(room.width - pen.thicken, room.depth - pen.thicken, 0)
    ink = scaled(ink, _largest_scale([ink], free))
    return Mark.of(title, ink, band, pen, "the lid's {}").moved(room.x, 0)


def _room_within(blank: Piece, area: Region, thicken: float) -> Region:
    """Where ink may lie before it is thickened."""
    room = area.buffer(-thicken / 2 - TOLERANCE)
    if room.is_empty or min(extent(room)) < _SMALLEST_ROOM:
        remedy = "a larger size or a finer nozzle"
        if blank.front.rim:
            remedy += ", or no rim"
        cause = f"a {blank.outline.breadth:g} mm tile has no room for a mark"
        raise refusal("size", f"{cause}. Use {remedy}.")
    return room


def _require_undrowned(height: float, thicken: float) -> None:
    """Refuse to thicken marks by more than half their height."""
    if thicken > height / 2:
        remedy = f"Use under {height / 2:.1f} mm."
        raise refusal("thicken", f"it would drown the marks. {remedy}")


def _require_height(height: float, most: float) -> None:
    if height <= most:
        return
    cause = f"{height:g} mm marks do not fit this tile"
    shown = math.floor(most * 10) / 10
    advice = f"Use at most {shown:g} mm, or a larger size"
    if shown < _SMALLEST_MARK:
        raise curable("mark_size", cause, "Use auto, or a larger size", {"mark_size": "auto"})
    raise curable("mark_size", cause, advice, {"mark_size": shown})


def _largest_scale(inks: list[Region], room: Region) -> float:
    """The scale at which the centred inks just fit a convex room."""
    hull = shapely.GeometryCollection(inks).convex_hull
    fits = 0.0
    too_large = 2 * max(extent(room)) / max(extent(hull))
    for _ in range(20):
        middle = (fits + too_large) / 2
        if room.covers(scaled(hull, middle)):
            fits = middle
        else:
            too_large = middle
    return fits
