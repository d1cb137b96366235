"""Where on a face an element may lie."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import shapely
from shapely import affinity

from ...errors import refusal
from ...geometry.area import Point
from ...geometry.regions import Region, extent, middle_of
from ...kinds import Length
from ..checked import PIECES, read_fields
from ..models.body import Body
from .fit import Fit
from .ink import Ink

_SHARE = Length(0, 1)
_OFFSET = Length(-200, 200)
_CORNER_HEIGHT = 0.2  # of a piece's breadth, as the margin is
_CORNER_MARGIN = 0.015
_TIER_MARGIN = 0.02  # of the height that the tiers share
_SHRINK = 0.93  # at each try, until a long corner fits
_MOST_TRIES = 60
_FAR = 1000  # mm


class Room(NamedTuple):
    """A part of a face, and the point on which a mark in it is centred."""

    area: Region
    middle: Point

    @classmethod
    def of(cls, area: Region) -> "Room":
        """An area, with the middle at which a mark looks centred."""
        return cls(area, (0, 0) if area.is_empty else middle_of(area))

    @property
    def about_its_middle(self) -> Region:
        """The area, moved so that its middle is the origin."""
        return affinity.translate(self.area, -self.middle[0], -self.middle[1])


class Canvas(NamedTuple):
    """One side of a body, before anything is on it."""

    body: Body
    area: Region
    nozzle: float


class Zone(ABC):
    """A frozen dataclass that finds its room on any face."""

    fit: ClassVar[Fit | None] = None  # of the elements in it, unless they have their own
    naming: ClassVar[str] = "{}"  # how a message names a mark in it
    is_outermost: ClassVar[bool] = False  # whether it takes its room before the others

    @property
    def part(self) -> "Zone":
        """The zone whose elements play the same part as those in this one."""
        return self

    @abstractmethod
    def room_in(self, free: Room, canvas: Canvas) -> Room:
        """This zone's share of what is free on a face."""

    def leaves(self, free: Room, canvas: Canvas) -> Room:
        """What is still free for the other elements of a face that has one in this zone."""
        return free

    def leeway(self, room: Room) -> float:
        """How far up a mark may move from its room's middle to be larger. Down is negative."""
        return 0

    def placed(
        self, ink: Ink, middle: Point, free: Room, canvas: Canvas, thicken: float
    ) -> tuple[Ink, Point]:
        """An ink of the size that its fit gave, as it finally lies: its shape, and its origin."""
        return ink, middle


@dataclass(frozen=True)
class Panel(Zone):
    """A rectangle, in shares of the face from its lower left corner. By default it is all of it."""

    left: float = 0
    bottom: float = 0
    right: float = 1
    top: float = 1

    def __post_init__(self) -> None:
        read_fields(self, **dict.fromkeys(("left", "bottom", "right", "top"), _SHARE.read))
        if self.left >= self.right or self.bottom >= self.top:
            raise refusal(PIECES, f"{self} is empty. Give left under right, and bottom under top.")

    def room_in(self, free: Room, canvas: Canvas) -> Room:
        if self == WHOLE or free.area.is_empty:
            return free
        x0, y0, x1, y1 = free.area.bounds

        def edge(start: float, end: float, share: float, inwards: int) -> float:
            gap = self._margin(free, canvas) if 0 < share < 1 else 0
            return start + share * (end - start) + inwards * gap

        left, bottom = edge(x0, x1, self.left, 1), edge(y0, y1, self.bottom, 1)
        right, top = edge(x0, x1, self.right, -1), edge(y0, y1, self.top, -1)
        return Room.of(free.area & shapely.box(left, bottom, right, top))

    def _margin(self, free: Room, canvas: Canvas) -> float:
        """How far an edge within the face keeps from where a neighbour's would be."""
        return canvas.nozzle


WHOLE = Panel()


@dataclass(frozen=True)
class Tier(Panel):
    """The panel of one of a face's stacked elements."""

    is_main: bool = False  # whether it shares the face only with small texts

    @property
    def part(self) -> Zone:
        return WHOLE if self.is_main else self

    def leeway(self, room: Room) -> float:
        """Towards the middle of the face, where a round one is wider."""
        _, bottom, _, top = room.area.bounds
        if self.top == 1:
            return bottom - room.middle[1]
        return top - room.middle[1] if self.bottom == 0 else 0

    def _margin(self, free: Room, canvas: Canvas) -> float:
        return max(canvas.nozzle, _TIER_MARGIN * extent(free.area)[1])


@dataclass(frozen=True)
class Spot(Zone):
    """Centred on a point, in millimetres right of the face's middle and above it."""

    x: float
    y: float

    def __post_init__(self) -> None:
        read_fields(self, x=_OFFSET.read, y=_OFFSET.read)

    def room_in(self, free: Room, canvas: Canvas) -> Room:
        return Room(free.area, (free.middle[0] + self.x, free.middle[1] + self.y))


@dataclass(frozen=True)
class Corner(Zone):
    """The lower right corner, for something small. The other elements stay above it."""

    fit: ClassVar[Fit] = Fit(_CORNER_HEIGHT, follows_mark_size=False)
    naming = "the small {}"

    def room_in(self, free: Room, canvas: Canvas) -> Room:
        """It has no ends: `placed` makes a long mark smaller, and leaves the others."""
        height = _nook(free, canvas).height
        reach = height / 2 if height < _CORNER_HEIGHT * canvas.body.outline.breadth else _FAR
        return Room(shapely.box(-_FAR, -reach, _FAR, reach), (0, 0))

    def leaves(self, free: Room, canvas: Canvas) -> Room:
        if free.area.is_empty:
            return free
        nook = _nook(free, canvas)
        floor = nook.middle + nook.height / 2 + canvas.nozzle
        left, _, right, back = free.area.bounds
        above = Room.of(free.area & shapely.box(left - 1, floor, right + 1, back + 1))
        return Room(above.area, (above.middle[0], (floor + back) / 2))

    def placed(
        self, ink: Ink, middle: Point, free: Room, canvas: Canvas, thicken: float
    ) -> tuple[Ink, Point]:
        nook = _nook(free, canvas)
        allowed = free.area.buffer(_CORNER_MARGIN * canvas.body.outline.breadth - thicken / 2)
        for _ in range(_MOST_TRIES):
            x = nook.right - (extent(ink.whole)[0] + thicken) / 2
            if allowed.covers(affinity.translate(ink.whole, x, nook.middle)):
                return ink, (x, nook.middle)
            ink = ink.scaled(_SHRINK)
        raise refusal("size", "this piece has no room for a mark in its corner. Use a larger size.")


class _Nook(NamedTuple):
    """Where a corner's mark lies."""

    right: float
    middle: float  # halfway up it
    height: float


def _nook(free: Room, canvas: Canvas) -> _Nook:
    """In the body's corner; or if a hole or a rim text takes that, in the one that is left."""
    breadth = canvas.body.outline.breadth
    margin = _CORNER_MARGIN * breadth
    height = _CORNER_HEIGHT * breadth
    right, front = canvas.body.corner()
    if free.area.distance(shapely.Point(right, -front)) > margin:
        corners = shapely.get_coordinates(free.area)
        right, bottom = corners[(corners[:, 0] - corners[:, 1]).argmax()]
        front = -bottom
        height *= min(extent(free.area)) / min(extent(canvas.area))
    return _Nook(right - margin, height / 2 - front + margin, height)
