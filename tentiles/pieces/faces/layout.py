"""Give each element its size and its place on a face."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import shapely

from ...errors import DesignError, curable, refusal
from ...geometry.regions import Region, extent, scaled, turned_over
from ..elements.element import Element
from ..elements.fit import Fit
from ..elements.ink import Ink
from ..elements.pen import Pen
from ..elements.zones import Canvas, Room, Zone
from ..models.body import Body
from ..stack import Side
from .finishing import TOLERANCE
from .marks import Placed, require_undrowned
from .scaling import largest_scale

_SUNK_HEIGHT = 0.65  # of a piece's breadth: a groove needs more room than a raised stroke
_BETTER = 1.05  # a text takes another line only if that makes it this much larger
_SMALLEST_ROOM = 2.0  # mm
_SMALLEST_MARK = 2.0  # mm: the least that `mark_size` may be

Elements = tuple[Element, ...]  # all that one face shows
Outcome = Placed | DesignError


class _Use(NamedTuple):
    """An element, with the zones on its face that take room from it."""

    element: Element
    beside: tuple[Zone, ...]


class Layout:
    """Lays out one side of the pieces that share a body, so that their elements match."""

    def __init__(self, body: Body, side: Side, pen: Pen) -> None:
        self.body = body
        self.side = side
        self.pen = pen
        self.canvas = Canvas(body, body.area(side), pen.nozzle)
        self.band = body.stack.bands_of(side)[0]
        self.is_sunk = side is Side.BACK and not body.stack.is_two_sided
        self._free = cache(self._free_beside)
        self._room = cache(self._room_of)
        self._usable = cache(self._usable_area)

    def faces(
        self, faces: Iterable[Elements], wanted: Collection[Elements]
    ) -> dict[Elements, list[Outcome]]:
        """Each element of the wanted faces in its place, or why it has none.

        `faces` are all those of the set, since their sizes depend on each other.
        """
        uses = {face: self._uses(face) for face in faces}
        groups: dict[object, dict[_Use, None]] = defaultdict(dict)
        for use in (use for face in uses.values() for use in face):
            groups[self._part_played(use)][use] = None
        neighbours = {use.beside for face in uses.values() for use in face} | {()}
        outcomes: dict[_Use, Outcome] = {}
        for use in (use for face in wanted for use in uses[face]):
            if use not in outcomes:
                outcomes |= self._group(list(groups[self._part_played(use)]), neighbours)
        return {face: [outcomes[use] for use in uses[face]] for face in wanted}

    def _uses(self, face: Elements) -> list[_Use]:
        whole = self._free(())
        zones = dict.fromkeys(element.zone for element in face)
        taking = [zone for zone in zones if self._free((zone,)) is not whole]
        return [
            _Use(element, tuple(zone for zone in taking if zone != element.zone))
            for element in face
        ]

    def _free_beside(self, zones: tuple[Zone, ...]) -> Room:
        if not zones:
            return Room.of(self.canvas.area)
        return zones[-1].leaves(self._free(zones[:-1]), self.canvas)

    def _room_of(self, zone: Zone, beside: tuple[Zone, ...]) -> Room:
        return zone.room_in(self._free(beside), self.canvas)

    def _fit_of(self, element: Element) -> Fit:
        fit = element.chosen_fit
        if self.is_sunk and element.zone.fit is None:
            return replace(fit, height=_SUNK_HEIGHT, fills=1, follows_mark_size=False)
        return fit

    def _part_played(self, use: _Use) -> object:
        """A value that is the same for the elements that get one scale."""
        element = use.element
        fit = element.chosen_fit
        if not fit.is_matched:
            return use
        return type(element), element.kind, fit, element.height, fit.part or element.zone

    def _group(
        self, uses: list[_Use], neighbours: Collection[tuple[Zone, ...]]
    ) -> dict[_Use, Outcome]:
        """An element that cannot be drawn gets its own refusal, and the others go on without it."""
        outcomes: dict[_Use, Outcome] = {}
        for use in uses:
            try:
                use.element.ink(self.pen)
            except DesignError as error:
                outcomes[use] = error
        sound = [use for use in uses if use not in outcomes]
        try:
            outcomes |= dict(self._placed(sound, neighbours)) if sound else {}
        except DesignError as error:
            outcomes |= dict.fromkeys(sound, error)
        return outcomes

    def _placed(
        self, uses: list[_Use], neighbours: Collection[tuple[Zone, ...]]
    ) -> Iterator[tuple[_Use, Placed]]:
        elements = [use.element for use in uses]
        thicken = elements[0].thickening(self.pen)
        # Matching elements have one size, whatever else their faces show.
        besides = neighbours if elements[0].chosen_fit.is_matched else [uses[0].beside]
        places = frozenset((element.zone, beside) for element in elements for beside in besides)
        inks = self._sized(elements, self._usable(places, thicken))
        for use, ink in zip(uses, inks, strict=True):
            zone = use.element.zone
            ink, (x, y) = zone.placed(ink, self._room(zone, use.beside), self.canvas, thicken)
            name = self._naming(zone).format(use.element.called(self.pen))
            yield use, Placed(use.element, name, ink, x, y, self.band, self._roofed_outline())

    def _usable_area(
        self, places: frozenset[tuple[Zone, tuple[Zone, ...]]], thicken: float
    ) -> Region:
        """Where ink about the origin fits all of some rooms, once it is thickened."""
        rooms = [self._room(*place).about_its_middle for place in sorted(places, key=repr)]
        area = shapely.intersection_all(rooms).buffer(-thicken / 2 - TOLERANCE)
        if area.is_empty or min(extent(area)) < _SMALLEST_ROOM:
            raise self.body.lack_of_room()
        if not area.contains(shapely.Point(0, 0)):
            raise refusal(None, "a mark is placed off the face. Move it nearer to the middle.")
        return area

    def _sized(self, elements: Sequence[Element], area: Region) -> list[Ink]:
        """The elements' inks at their one scale."""
        first = elements[0]
        fit = self._fit_of(first)
        asked = first.height or (self.pen.mark_size if fit.follows_mark_size else None)
        thicken = first.thickening(self.pen)
        room = area if asked else scaled(area, fit.fills)
        usual = math.inf
        if fit.height and not asked:
            usual = fit.height * self.body.outline.breadth - thicken

        def measured(matching: Sequence[Element]) -> tuple[list[Ink], float, float]:
            """The inks, the height of the tallest, and the largest scale that they may have."""
            upright = list(zip(matching, type(first).inks(matching, self.pen), strict=True))
            tallest = max(element.height_of(ink, self.pen) for element, ink in upright)
            inks = [ink.turned(element.turn) for element, ink in upright]
            fitting = largest_scale(tuple(ink.whole for ink in inks), room)
            return inks, tallest, min(fitting, usual / tallest)

        inks, tallest, scale = measured(elements)
        for wrapped in first.wrappings() if fit.wraps and len(elements) == 1 else ():
            tried = measured([wrapped])
            if tried[2] > _BETTER * scale:
                inks, tallest, scale = tried
        if asked:
            _require_height(first, asked, most=scale * tallest + thicken)
            scale = (asked - thicken) / tallest
        require_undrowned(scale * tallest + thicken, thicken)
        return [ink.scaled(scale) for ink in inks]

    def _naming(self, zone: Zone) -> str:
        naming = self.body.mark_naming.format(zone.naming)
        return f"{naming} on the back" if self.side is Side.BACK else naming

    def _roofed_outline(self) -> Region | None:
        """The piece's outline, if the marks are grooves in its back."""
        if self.side is Side.FRONT or self.band.has_marks:
            return None
        return turned_over(self.body.outline.region())


def _require_height(element: Element, height: float, most: float) -> None:
    if height <= most:
        return
    shown = math.floor(most * 10) / 10
    advice = f"Use at most {shown:g} mm, or a larger size"
    if element.height:
        raise refusal(element.source.field, f"a height of {height:g} mm does not fit. {advice}.")
    cause = f"{height:g} mm marks do not fit this tile"
    if shown < _SMALLEST_MARK:
        raise curable("mark_size", cause, "Use auto, or a larger size", {"mark_size": "auto"})
    raise curable("mark_size", cause, advice, {"mark_size": shown})
