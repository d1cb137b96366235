"""The box of stored designs that keep the earlier way "open-box". None of it may change.

Tiles stand on edge in rows that run along x, and each row has a notch at both ends.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from ...errors import refusal
from ...geometry.layers import Layers
from ...geometry.packing import Room
from ..outline import Outline, RoundedRectangle
from ..stack import BODY, Band, Part, Stack
from .body import Body
from .box import Stowed
from .kernel import cq, shape_of
from .lid import DETENT, Slide

if TYPE_CHECKING:
    from cadquery import Shape

TITLE_MARGIN = 3.0
_END_WALL = 2.0
_FLOOR = 1.6
_DIVIDER = 1.6
_RAIL_WALL = 2.0
_LID = 2.4
_CORNER_RADIUS = 1.6
_CHAMFER = 0.6
_WIDEST_NOTCH = 22
_LONGEST_ROW = 100.0  # that thumb and finger lift with ease
_SHORTEST = 40.0  # room for the lid's springs
_NARROWEST = 24.0  # room for its title
_PER_TILE = 0.02  # printed tiles run a little over their height


@dataclass(frozen=True)
class OpenBox(Body):
    """Rows for the tiles, under the rails for the lid."""

    tile_size: float  # across a row
    tile_rise: float  # as it stands on its longer edge
    tile_height: float
    rows: tuple[int, ...]  # tiles in each row; a row holds one player's
    clearance: float
    layers: Layers
    boxes: int = 1  # how many the set needs
    is_long: bool = False  # whether it is made at least as long as it is wide
    tiles: tuple[tuple[str, tuple[str, ...]], ...] = field(default=(), compare=False, repr=False)

    @property
    def _row_width(self) -> float:
        return self.tile_size + 2 * self.clearance

    def _row_length(self, tiles: int) -> float:
        return tiles * (self.tile_height + _PER_TILE) + 2 * self.clearance

    def _row_y(self, index: int) -> float:
        return (index - (len(self.rows) - 1) / 2) * (self._row_width + _DIVIDER)

    def _slide(self, length: float) -> Slide:
        opening = max(len(self.rows) * (self._row_width + _DIVIDER) - _DIVIDER + 1, _NARROWEST)
        slot = DETENT + self.clearance + 0.6
        return Slide(length, opening, _END_WALL, _LID, slot, self.clearance, self.layers)

    @property
    def slide(self) -> Slide:
        """How its lid sits in it."""
        return self._slide(self.length)

    @property
    def length(self) -> float:
        """The box's extent along x."""
        shortest = max(_SHORTEST, self.width) if self.is_long else _SHORTEST
        return max(self._row_length(max(self.rows)) + 2 * _END_WALL + 1, shortest)

    @property
    def width(self) -> float:
        """The box's extent along y."""
        of_any_length = self._slide(0)
        return of_any_length.opening + 2 * (of_any_length.lean + _RAIL_WALL + self.clearance)

    @property
    def _floor(self) -> float:
        return self.layers.model_height_near(_FLOOR)

    @property
    def ledge(self) -> float:
        """The height at which the lid lies: a whole number of layers, clear of the tiles."""
        needed = self._floor + self.tile_rise + self.clearance + self.layers.height / 2
        return self.layers.model_height_near(needed)

    @property
    def _height(self) -> float:
        return self.ledge + self.slide.thickness

    @property
    def contents(self) -> tuple[Stowed, ...]:
        """As many of its `tiles`, each a sort's name and colours, as its rows hold."""
        z = self._floor + self.tile_rise / 2
        middles = [
            (((count - 1) / 2 - number) * self.tile_height, self._row_y(row), z)
            for row, count in enumerate(self.rows)
            for number in range(count)
        ]
        pairs = zip(self.tiles, middles, strict=False)
        return tuple(Stowed(*tile, middle, stands=True) for tile, middle in pairs)

    @property
    def outline(self) -> Outline:
        return RoundedRectangle(self.length, self.width)

    @property
    def stack(self) -> Stack:
        return Stack.of(self.layers, Band(self.layers.count_for(self._height)))

    def solids(self) -> dict[Part, Shape]:
        cuts = self.slide.rail_cuts(self.ledge)
        for index, tiles in enumerate(self.rows):
            cuts += [self._row(self._row_y(index), tiles), self._notch(self._row_y(index))]
        outline = RoundedRectangle(self.length, self.width, radius=_CORNER_RADIUS)
        return {BODY: outline.slab(0, self._height, _CHAMFER).cut(*cuts).clean()}

    def _row(self, y: float, tiles: int) -> Shape:
        floor = cq.Workplane(origin=(0, y, self._floor))
        return shape_of(floor.rect(self._row_length(tiles), self._row_width).extrude(self._height))

    def _notch(self, y: float) -> Shape:
        """A notch through both end walls, to pinch the row and lift it out."""
        width = min(0.7 * self.tile_size, _WIDEST_NOTCH)
        lowest = self._floor + 0.3 * self.tile_rise
        section = cq.Workplane("YZ", origin=(0, y, lowest + self._height))
        return shape_of(section.slot2D(2 * self._height, width, 90).extrude(self.length, both=True))


class Load(NamedTuple):
    """What one box holds: `tiles` of each of `players`."""

    players: int
    tiles: int
    boxes: int = 1


class BoxChoices(NamedTuple):
    """What the design says of the box."""

    clearance: float
    is_long: bool  # whether the lid must slide along its longer side


def open_box_for(
    pieces: Sequence[Body], load: Load, like: BoxChoices, room: Room, lid_room: Room
) -> OpenBox:
    """The fewest identical boxes that fit the bed, each with the fewest rows that suit a hand.

    The lid has two colours, so a wipe tower may leave it less room.
    """

    def fits(box: OpenBox) -> bool:
        lid = (box.slide.lid_length, box.slide.lid_width)
        return bool(room.capacity(box.length, box.width) and lid_room.capacity(*lid))

    empty = OpenBox(
        tile_size=max(max(piece.outline.extent) for piece in pieces),
        tile_rise=max(min(piece.outline.extent) for piece in pieces),
        tile_height=max(piece.stack.model_height for piece in pieces),
        rows=(),
        clearance=like.clearance,
        layers=pieces[0].stack.layers,
    )
    inside = room.bed.area.grown(-room.margin)
    for share in _loads(load):
        boxes = _boxes(empty, share, most_rows=math.ceil(inside.depth / empty.tile_size))
        fitting = list(filter(fits, boxes))
        if fitting:
            handy = next((box for box in fitting if box.length <= _LONGEST_ROW), fitting[-1])
            if not like.is_long or handy.length >= handy.width:
                return handy
            # A lid that is wider than its rails are long jams. Longer rows cure that, or more wall.
            longer = [box for box in fitting if box.length >= box.width][-1:]
            return next(filter(fits, [*longer, replace(fitting[0], is_long=True)]), fitting[0])
    smallest = boxes[0]
    raise refusal(
        "box",
        f"the smallest box for these tiles is {smallest.length:.0f} x {smallest.width:.0f} "
        f"mm, and it or its lid does not fit the {inside.width:g} x {inside.depth:g} mm inside the "
        "bed's margin, beside what must be kept clear. Use smaller tiles, or a larger bed.",
    )


def _loads(whole: Load) -> Iterator[Load]:
    """A box holds several players' tiles; or, if those of one are too many, a share of them."""
    players, tiles, _ = whole
    for boxes in range(1, players + 1):
        if players % boxes == 0:
            yield Load(players // boxes, tiles, boxes)
    for shares in range(2, tiles + 1):
        yield Load(1, math.ceil(tiles / shares), players * shares)


def _boxes(empty: OpenBox, load: Load, most_rows: int) -> list[OpenBox]:
    """One for each number of rows that a player's tiles can stand in, the longest first."""
    return [
        replace(empty, rows=_shared_out(load.tiles, rows) * load.players, boxes=load.boxes)
        for rows in range(1, min(load.tiles, most_rows) + 1)
    ]


def _shared_out(tiles: int, rows: int) -> tuple[int, ...]:
    each, longer_rows = divmod(tiles, rows)
    return (each + 1,) * longer_rows + (each,) * (rows - longer_rows)
