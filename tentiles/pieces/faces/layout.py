"""Give each element its size and its place on a face."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import shapely
from shapely import affinity

from ...errors import curable, in_row, refusal
from ...geometry.area import Point
from ...geometry.regions import Region, extent, middle_of, rounded_rectangle, scaled, turned_over
from ...validator.overhangs import unbridged
from ..elements import TABLE, Element, Picture, Place, Text
from ..models.box_measures import TitleRoom
from ..piece import Piece
from ..stack import Band, Side
from .inks import Pen, inks_of, wrappings
from .marks import TOLERANCE, Mark

_MARK_HEIGHT = 0.55  # of a piece's breadth, as the next five are
_PICTURE_HEIGHT = 0.7  # it has finer detail
_CORNER_HEIGHT = 0.2
_CORNER_MARGIN = 0.015
_SUNK_HEIGHT = 0.65
_CAPITALS = 0.4  # of a text on its baseline, which leaves room for accents and tails
_SHRINK = 0.93  # at each try, until the roof of a sunk back can be bridged
_AUTO_ROOM = 0.92  # of the mark area, which keeps wide marks off the rim
_UPPER_SHARE = 0.6  # of the height, for a picture over a text
_BETTER = 1.05  # a text takes another line only if that makes it this much larger
_SMALLEST_ROOM = 2.0  # mm
_SMALLEST_MARK = 2.0  # mm: the least that `mark_size` may be


class _Zone(NamedTuple):
    """Where an element may lie."""

    area: Region  # about its middle
    x: float  # of its middle
    y: float

    @classmethod
    def of(cls, area: Region, middle: Point | None = None) -> "_Zone":
        x, y = middle or ((0, 0) if area.is_empty else middle_of(area))
        return cls(affinity.translate(area, -x, -y), x, y)


def face_marks(
    blank: Piece, side: Side, faces: Sequence[Sequence[Element]], pen: Pen
) -> list[list[Mark]]:
    """For one side of each of a set's pieces, as it is seen from that side."""
    if not any(faces):
        return [[] for _ in faces]
    return _Layout(blank, side, pen).marks(faces)


class _Layout:
    """Elements of one kind get one scale, so that they match, unless they have their own size."""

    def __init__(self, blank: Piece, side: Side, pen: Pen) -> None:
        band = blank.stack.band_of(side)
        assert band, "a face with elements has a band"
        self.blank = blank
        self.band = band
        self.pen = pen
        self.area = blank.area(side)
        self.is_sunk = side is Side.BACK and not blank.stack.is_two_sided
        self.name = "{} on the back" if side is Side.BACK else "{}"

    def marks(self, faces: Sequence[Sequence[Element]]) -> list[list[Mark]]:
        in_corner = [own for own in dict.fromkeys(chain(*faces)) if own.place is Place.CORNER]
        marks, floor = self._corner_marks(in_corner)
        zone_of = cache(self._zone)
        zones = {}
        groups = defaultdict(list)
        for face in dict.fromkeys(map(tuple, faces)):
            has_corner = any(own.place is Place.CORNER for own in face)
            for element in (own for own in face if own.place is not Place.CORNER):
                zones[element] = zone_of(element.place, floor if has_corner else None)
                groups[_kind_of(element)].append(element)
        for group in groups.values():
            areas = [zones[own].area for own in group]
            if in_corner and not group[0].has_own_size:  # one size, with a corner or without
                areas += [zone_of(group[0].place, own).area for own in (floor, None)]
            area = shapely.intersection_all(list(dict.fromkeys(areas)))
            for element, mark in zip(group, self._matching(group, area), strict=True):
                zone = zones[element]
                marks[element] = self._bridged(mark, zone)
        return [[marks[element] for element in face] for face in faces]

    def _zone(self, place: Place, floor: float | None) -> _Zone:
        """Above the floor, where that keeps it off an element in the corner."""
        area = self.area
        left, front, right, back = area.bounds
        if floor is not None:
            front = floor
            area &= shapely.box(left - 1, front, right + 1, back + 1)
        if area.is_empty:
            return _Zone.of(area)
        if place in (Place.LEFT, Place.RIGHT):
            x = self.blank.outline.extent[0] / (4 if place is Place.RIGHT else -4)
            return _Zone.of(area & shapely.box(0, front, 2 * x, back), (x, middle_of(area)[1]))
        cut = back - _UPPER_SHARE * (back - front)
        if place is Place.UPPER:
            return _Zone.of(area & shapely.box(left, cut + self.pen.nozzle, right, back))
        if place is Place.LOWER:
            return _Zone.of(area & shapely.box(left, front, right, cut - self.pen.nozzle))
        return _Zone.of(area, None if floor is None else (middle_of(area)[0], (front + back) / 2))

    def _matching(self, elements: list[Element], area: Region) -> list[Mark]:
        """About the origin, at one scale. They fit `area` once they are thickened."""
        first = elements[0]
        thicken = self.pen.thickening_of(first)
        with in_row(first.row if first.has_own_size else None):
            room = self._room(area, thicken)
            inks = inks_of(elements, self.pen)
            scale = self._scale(first, inks, room)
            if isinstance(first, Text) and first.has_own_size and first.field == TABLE:
                for wrapped in wrappings(first)[1:]:
                    tried = inks_of([wrapped], self.pen)
                    if (larger := self._scale(first, tried, room)) > _BETTER * scale:
                        inks, scale = tried, larger
            height = scale * self._nominal_height(first, inks) + thicken
            if self.pen.mark_size and not self.is_sunk:
                _require_height(self.pen.mark_size, most=height)
                scale *= (self.pen.mark_size - thicken) / (height - thicken)
                height = self.pen.mark_size
            _require_undrowned(height, thicken)
        pairs = zip(elements, inks, strict=True)
        return [
            Mark.of(own, scaled(ink, scale), self.band, self.pen, self.name) for own, ink in pairs
        ]

    def _nominal_height(self, element: Element, inks: list[Region]) -> float:
        """That which `mark_size` sets."""
        if isinstance(element, Text) and element.field == TABLE:
            return self.pen.capital_height
        return max(extent(ink)[1] for ink in inks)

    def _scale(self, element: Element, inks: list[Region], room: Region) -> float:
        """The usual one, or what fits; or, where the design sets a size, the most that fits."""
        if self.pen.mark_size and not self.is_sunk:
            return _largest_scale(tuple(inks), room)
        share = _PICTURE_HEIGHT if isinstance(element, Picture) else _MARK_HEIGHT
        if isinstance(element, Text) and element.field == TABLE:
            share = _CAPITALS
        if self.is_sunk:
            share = _SUNK_HEIGHT
        else:
            room = scaled(room, _AUTO_ROOM)
        usual = share * self.blank.outline.breadth - self.pen.thickening_of(element)
        return min(_largest_scale(tuple(inks), room), usual / self._nominal_height(element, inks))

    def _room(self, area: Region, thicken: float) -> Region:
        """Where ink may lie before it is thickened."""
        room = area.buffer(-thicken / 2 - TOLERANCE)
        if room.is_empty or min(extent(room)) < _SMALLEST_ROOM:
            remedy = "Use a larger size or a finer nozzle"
            if self.blank.front.rim:
                remedy += ", or no rim"
            size = max(self.blank.outline.extent)
            raise curable("size", f"a {size:.3g} mm tile has no room for a mark", remedy)
        return room

    def _bridged(self, mark: Mark, zone: _Zone) -> Mark:
        """In its place. A groove in the back is no larger than can be roofed over."""
        if self.band.side is Side.FRONT or self.band.has_marks:
            return mark.moved(zone.x, zone.y)
        outline = turned_over(self.blank.outline.region())
        while self.band.first == 1 and not _can_be_bridged(
            mark.moved(zone.x, zone.y).region, outline
        ):
            ink = scaled(mark.ink, _SHRINK)
            _require_undrowned(extent(ink)[1] + mark.thicken, mark.thicken)
            mark = Mark.of(mark.element, ink, self.band, self.pen, self.name)
        return replace(mark.moved(zone.x, zone.y), sunk_into=outline)

    def _corner_marks(self, elements: list[Element]) -> tuple[dict[Element, Mark], float]:
        """And how far back they reach."""
        if not elements:
            return {}, 0
        pen = self.pen
        outline = self.blank.outline
        height = _CORNER_HEIGHT * outline.breadth
        _require_undrowned(height, pen.thicken)
        margin = _CORNER_MARGIN * outline.breadth
        right, front = (reach - margin for reach in outline.corner(self.blank.front.border))
        inks = inks_of(elements, pen)
        tallest = max(extent(ink)[1] for ink in inks)
        floor = height - front + pen.nozzle
        marks = {}
        for element, ink in zip(elements, inks, strict=True):
            scale = (height - pen.thicken) / tallest
            while True:  # a long one is made smaller, until it fits
                mark = Mark.of(element, scaled(ink, scale), self.band, pen, "the small {}")
                mark = mark.moved(right - extent(mark.region)[0] / 2, height / 2 - front)
                if self.area.buffer(margin).covers(mark.region):
                    break
                scale *= _SHRINK
            marks[element] = mark
        return marks, floor


def _kind_of(element: Element) -> object:
    """The same for elements that get one scale."""
    if element.has_own_size:
        return element
    return type(element), Place.LEFT if element.place is Place.RIGHT else element.place


def _can_be_bridged(sunk: Region, outline: Region) -> bool:
    _, area = unbridged(sunk, outline.difference(sunk))
    return area == 0


def title_mark(title: Element, band: Band, room: TitleRoom, pen: Pen) -> Mark:
    """Along a lid's longer side, as large as fits."""
    [ink] = inks_of([title], pen)
    if room.is_turned:
        ink = affinity.rotate(ink, -90, origin=(0, 0))  # upright for one who holds the grip
    free = rounded_rectangle(room.width - pen.thicken, room.depth - pen.thicken, 0)
    ink = scaled(ink, _largest_scale((ink,), free))
    return Mark.of(title, ink, band, pen, "the lid's {}").moved(room.x, 0)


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


@lru_cache(maxsize=4096)  # the page draws a whole table again for each edit to it
def _largest_scale(inks: tuple[Region, ...], room: Region) -> float:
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
