"""The measures of the box and its lid, worked out from the tiles that it holds.

Tiles stand on edge in rows that run along x, the way the lid slides. The lid goes in at -x.
"""

import math
from dataclasses import dataclass

from ..design.derived import layers_for, machine, tile_layers
from ..design.parameters import Design
from ..errors import DesignError
from ..geometry.layers import Layers

FLOOR, DIVIDER, END_WALL, RAIL_WALL = 1.6, 1.6, 2.0, 2.0
DOVETAIL = 0.7  # the lid's edges lean in this far for each millimetre of height: 35 degrees
DETENT = 0.35  # how far each spring bends as the lid closes
_LID = 2.4
_GRIP = 100.0  # the longest row that thumb and finger lift with ease
_SHORTEST, _NARROWEST = 40.0, 24.0  # room for the lid's springs and its title
_PER_TILE = 0.02  # printed tiles run a little over their height


@dataclass(frozen=True)
class BoxPlan:
    tile_size: float
    tile_height: float
    rows: tuple[int, ...]  # tiles in each row; a row holds one player's
    clearance: float
    lid: Layers
    boxes: int = 1  # how many the set needs

    @property
    def row_width(self) -> float:
        return self.tile_size + 2 * self.clearance

    def row_length(self, tiles: int) -> float:
        return tiles * (self.tile_height + _PER_TILE) + 2 * self.clearance

    def row_y(self, index: int) -> float:
        return (index - (len(self.rows) - 1) / 2) * (self.row_width + DIVIDER)

    @property
    def opening(self) -> float:
        """The width between the rails, at their top."""
        return max(len(self.rows) * (self.row_width + DIVIDER) - DIVIDER + 1, _NARROWEST)

    @property
    def lean(self) -> float:
        return DOVETAIL * self.lid.model_thickness

    @property
    def length(self) -> float:
        return max(self.row_length(max(self.rows)) + 2 * END_WALL + 1, _SHORTEST)

    @property
    def width(self) -> float:
        return self.opening + 2 * (self.lean + RAIL_WALL + self.clearance)

    @property
    def ledge(self) -> float:
        """The height at which the lid lies: a whole number of layers, clear of the tiles."""
        needed = self.floor + self.tile_size + self.clearance + self.lid.height / 2
        return Layers.fit(needed, self.lid.first, self.lid.height).model_thickness

    @property
    def floor(self) -> float:
        return Layers.fit(FLOOR, self.lid.first, self.lid.height).model_thickness

    @property
    def height(self) -> float:
        return self.ledge + self.lid.model_thickness

    @property
    def lid_length(self) -> float:
        return self.length - END_WALL - self.clearance

    @property
    def lid_top_width(self) -> float:
        return self.opening - 2 * self.clearance

    @property
    def lid_shut_x(self) -> float:
        """Where the lid's middle is when it is shut."""
        return (self.lid_length - self.length) / 2

    @property
    def title_room(self) -> tuple[float, float]:
        return self.lid_length - 10, self.lid_top_width - 10


def plan_box(design: Design) -> BoxPlan:
    """The fewest identical boxes that fit the bed, each with the fewest rows that suit a hand."""
    tiles, players, printer = (
        sum(value.count for value in design.values),
        len(design.players),
        machine(design),
    )
    width, depth = (side - 2 * design.margin for side in printer.bed.size)
    lid, height = layers_for(design, _LID, marked=True), tile_layers(design).model_total
    # A box holds several players' tiles; or, if those of one are too many, a share of them.
    loads = [
        (players // boxes, tiles, boxes) for boxes in range(1, players + 1) if players % boxes == 0
    ]
    loads += [(1, math.ceil(tiles / shares), players * shares) for shares in range(2, tiles + 1)]
    for owners, each, boxes in loads:
        splits = (
            _shared_out(each, rows)
            for rows in range(1, min(each, math.ceil(depth / design.size)) + 1)
        )
        plans = [
            BoxPlan(design.size, height, split * owners, design.clearance, lid, boxes)
            for split in splits
        ]
        if fitting := [plan for plan in plans if plan.length <= width and plan.width <= depth]:
            return next((plan for plan in fitting if plan.length <= _GRIP), fitting[-1])
    raise DesignError(
        f"box: the smallest box for these tiles is {plans[0].length:.0f} x {plans[0].width:.0f} mm, and the bed has "
        f"{width:g} x {depth:g} mm inside its margin. Use smaller tiles, or a larger bed.",
        "box",
    )


def _shared_out(tiles: int, rows: int) -> tuple[int, ...]:
    return tuple(tiles // rows + (row < tiles % rows) for row in range(rows))
