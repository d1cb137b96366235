"""The measures of the box and its lid, worked out from the tiles that it holds.

Tiles stand on edge in rows that run along x, the way the lid slides. The lid goes in at -x.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import refusal
from ...geometry.layers import Layers
from ...geometry.packing import Room
from .body import Body

END_WALL = 2.0
DOVETAIL = 0.7  # the lid's edges lean in this far for each millimetre of height: 35 degrees
DETENT = 0.35  # how far each spring bends as the lid closes
THUMB_GRIP = 9.0  # from the lid's outer end to the end of its grooves
_THUMB = 22.0
_TITLE_MARGIN = 3.0
_SPRING_ROOM = 5.0  # along each side of the lid
_FLOOR = 1.6
_DIVIDER = 1.6
_RAIL_WALL = 2.0
_LID = 2.4
_LONGEST_ROW = 100.0  # that thumb and finger lift with ease
_SHORTEST = 40.0  # room for the lid's springs
_NARROWEST = 24.0  # room for its title
_PER_TILE = 0.02  # printed tiles run a little over their height


class TitleRoom(NamedTuple):
    """The rectangle of a lid that its name may fill, in millimetres."""

    x: float  # of its middle, from the lid's
    width: float
    depth: float
    is_turned: bool  # whether the lid's longer side runs along y


@dataclass(frozen=True)
class BoxMeasures:
    """In millimetres. A change to any of these keeps new lids from fitting old boxes."""

    tile_size: float  # across a row
    tile_rise: float  # as it stands on its longer edge
    tile_height: float
    rows: tuple[int, ...]  # tiles in each row; a row holds one player's
    clearance: float
    layers: Layers
    boxes: int = 1  # how many the set needs
    is_long: bool = False  # whether it is made at least as long as it is wide

    @property
    def row_width(self) -> float:
        """With the play on both sides."""
        return self.tile_size + 2 * self.clearance

    def row_length(self, tiles: int) -> float:
        """With the play at both ends."""
        return tiles * (self.tile_height + _PER_TILE) + 2 * self.clearance

    def row_y(self, index: int) -> float:
        """The middle of a row."""
        return (index - (len(self.rows) - 1) / 2) * (self.row_width + _DIVIDER)

    @property
    def opening(self) -> float:
        """The width between the rails, at their top."""
        return max(len(self.rows) * (self.row_width + _DIVIDER) - _DIVIDER + 1, _NARROWEST)

    @property
    def lean(self) -> float:
        """How much wider each side of the lid is at its foot."""
        return DOVETAIL * self.lid_thickness

    @property
    def length(self) -> float:
        """Of the box, along x."""
        shortest = max(_SHORTEST, self.width) if self.is_long else _SHORTEST
        return max(self.row_length(max(self.rows)) + 2 * END_WALL + 1, shortest)

    @property
    def width(self) -> float:
        """Of the box, along y."""
        return self.opening + 2 * (self.lean + _RAIL_WALL + self.clearance)

    @property
    def ledge(self) -> float:
        """The height at which the lid lies: a whole number of layers, clear of the tiles."""
        needed = self.floor + self.tile_rise + self.clearance + self.layers.height / 2
        return self.layers.model_height_near(needed)

    @property
    def floor(self) -> float:
        """The height on which the tiles stand."""
        return self.layers.model_height_near(_FLOOR)

    @property
    def height(self) -> float:
        """Of the box."""
        return self.ledge + self.lid_thickness

    @property
    def lid_layers(self) -> int:
        """How many the lid has, without its title."""
        return self.layers.count_for(_LID)

    @property
    def lid_thickness(self) -> float:
        """The height of those."""
        return self.layers.model_top_of(self.lid_layers)

    @property
    def lid_length(self) -> float:
        """Along x."""
        return self.length - END_WALL - self.clearance

    @property
    def lid_top_width(self) -> float:
        """Along y, at the lid's face."""
        return self.opening - 2 * self.clearance

    @property
    def lid_width(self) -> float:
        """Along y, over the detent's bumps."""
        return self.opening + 2 * (DETENT + self.lean)

    @property
    def lid_shut_x(self) -> float:
        """Where the lid's middle is when it is shut."""
        return (self.lid_length - self.length) / 2

    @property
    def title_room(self) -> TitleRoom:
        """The part of the lid that is clear of its springs and its thumb grip."""
        front = THUMB_GRIP + _TITLE_MARGIN
        return TitleRoom(
            x=(front - _TITLE_MARGIN) / 2,
            width=self.lid_length - front - _TITLE_MARGIN,
            depth=self.lid_top_width - 2 * _SPRING_ROOM,
            is_turned=self.lid_top_width > self.lid_length,
        )

    @property
    def grip_width(self) -> float:
        """Of the thumb grip, along y."""
        return min(self.lid_top_width - 2 * _SPRING_ROOM, _THUMB)


class Load(NamedTuple):
    """What one box holds: `tiles` of each of `players`."""

    players: int
    tiles: int
    boxes: int = 1


class BoxChoices(NamedTuple):
    """What the design says of the box."""

    clearance: float
    is_long: bool  # whether the lid must slide along its longer side


def measure_box(
    pieces: Sequence[Body], load: Load, like: BoxChoices, room: Room, lid_room: Room
) -> BoxMeasures:
    """The fewest identical boxes that fit the bed, each with the fewest rows that suit a hand.

    The lid has two colours, so a wipe tower may leave it less room.
    """

    def fits(box: BoxMeasures) -> bool:
        lid = (box.lid_length, box.lid_width)
        return bool(room.capacity(box.length, box.width) and lid_room.capacity(*lid))

    empty = BoxMeasures(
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


def _boxes(empty: BoxMeasures, load: Load, most_rows: int) -> list[BoxMeasures]:
    """One for each number of rows that a player's tiles can stand in, the longest first."""
    return [
        replace(empty, rows=_shared_out(load.tiles, rows) * load.players, boxes=load.boxes)
        for rows in range(1, min(load.tiles, most_rows) + 1)
    ]


def _shared_out(tiles: int, rows: int) -> tuple[int, ...]:
    each, longer_rows = divmod(tiles, rows)
    return (each + 1,) * longer_rows + (each,) * (rows - longer_rows)
