"""One side of a body, and the room that each zone has on it."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import shapely

from ...errors import curable, refusal
from ...geometry.regions import Region, extent, turned_over
from ..elements.element import Element
from ..elements.fit import Fit
from ..elements.zones import Canvas, Room, Zone
from ..models.body import Body
from ..stack import Side
from .finishing import TOLERANCE

_SUNK_HEIGHT = 0.65  # of a piece's breadth: a groove needs more room than a raised stroke
_SMALLEST_ROOM = 2.0  # mm


class Place(NamedTuple):
    """A zone, with the other zones on its face that take room from it."""

    zone: Zone
    beside: tuple[Zone, ...]


class Surface:
    """It remembers its rooms, since most faces of a set use the same few."""

    def __init__(self, body: Body, side: Side, nozzle: float) -> None:
        self.body = body
        self.side = side
        self.canvas = Canvas(body, body.area(side), nozzle)
        self.band = body.stack.bands_of(side)[0]
        self.is_sunk = side is Side.BACK and not body.stack.is_two_sided
        self.size = body.outline, side, self.is_sunk  # elements match on surfaces of one size
        self.free = cache(self._free)
        self.room = cache(self._room)
        self.usable = cache(self._usable)

    def places(self, zones: list[Zone]) -> list[Place]:
        """The place of each zone of one face."""
        taking = [zone for zone in dict.fromkeys(zones) if self.free((zone,)) is not self.free(())]
        taking.sort(key=lambda zone: not zone.is_outermost)
        return [Place(zone, tuple(other for other in taking if other != zone)) for zone in zones]

    def _free(self, zones: tuple[Zone, ...]) -> Room:
        """What some zones leave of the face."""
        if not zones:
            return Room.of(self.canvas.area)
        return zones[-1].leaves(self.free(zones[:-1]), self.canvas)

    def _room(self, place: Place) -> Room:
        return place.zone.room_in(self.free(place.beside), self.canvas)

    def _usable(self, places: frozenset[Place], thicken: float) -> Region:
        """Where ink about the origin fits the rooms of all these places, once it is thickened."""
        rooms = [self.room(place).about_its_middle for place in sorted(places, key=repr)]
        area = shapely.intersection_all(rooms).buffer(-thicken / 2 - TOLERANCE)
        if _is_cramped(area):
            if _is_cramped(self.canvas.area.buffer(-thicken / 2 - TOLERANCE)):
                raise self.body.lack_of_room()
            advice = "Use a larger size, or put less on the face"
            raise curable("size", "this part of the face has no room for a mark", advice)
        if not area.contains(shapely.Point(0, 0)):
            raise refusal(None, "a mark is placed off the face. Move it nearer to the middle.")
        return area

    def fit_of(self, element: Element) -> Fit:
        """How an element gets its size here."""
        fit = element.chosen_fit
        if self.is_sunk and element.zone.fit is None:
            return replace(fit, height=_SUNK_HEIGHT, fills=1, follows_mark_size=False)
        return fit

    def naming(self, zone: Zone) -> str:
        """How a message names a mark in a zone, with {} for the mark."""
        naming = self.body.mark_naming.format(zone.naming)
        return f"{naming} on the back" if self.side is Side.BACK else naming

    def roofed_outline(self) -> Region | None:
        """The piece's outline, if the marks are grooves in its back."""
        if self.side is Side.FRONT or self.band.has_marks:
            return None
        return turned_over(self.body.outline.region())


def _is_cramped(area: Region) -> bool:
    return area.is_empty or min(extent(area)) < _SMALLEST_ROOM
