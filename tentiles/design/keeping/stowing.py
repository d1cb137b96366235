"""Lay piles out in the fewest and lightest boxes. A change keeps new lids from fitting old boxes.

Compartments follow each other in lanes, which run along x, the way the lid slides. All the boxes
of a set have one size, so any of its lids fits any of them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import refusal
from ...geometry.area import Area
from ...geometry.layers import layers_in
from ...pieces.models.box import Box, Stowed, Walls
from ...pieces.models.lid import lift_of
from .folding import Folds, Paper
from .piles import Copy, Pile

_NARROWEST = 18.0  # of a compartment: the width of a finger
_FINGERTIP = 8.0  # of free length in each compartment
_PER_PIECE = 0.02  # printed pieces run a little over their height
_LYING_DEPTHS = (10.0, 15.0, 20.0, 25.0, 30.0)
_MOST_STANDING_DEPTHS = 5
_SHORTEST_BOX = 40  # inside: room for the lid's springs
_NARROWEST_BOX = 24.0  # inside: room for its title
_STEP = 2  # mm between the lengths and the widths that are tried
_TRAPPED = 0.3  # mm by which the thinnest piece is thicker than the gap over the dividers
_SHEETS = 2.6  # mm of floor and lid together


class Limits(NamedTuple):
    """What a set's boxes must suit."""

    walls: Walls
    box_areas: Sequence[Area]  # the clear rectangles of the bed
    lid_areas: Sequence[Area]  # a wipe tower may leave less for the lid
    paper: Paper | None


class Stowage(NamedTuple):
    """A set's boxes, each with the pile of each of its compartments."""

    boxes: list[tuple[Box, list[Pile]]]
    folds: Folds | None  # None if they have no room for rules


class _Cell(NamedTuple):
    """The least room that some of a pile need."""

    pile: Pile
    start: int  # in the pile's copies
    amount: int
    per_stack: int  # 0 if they stand in a row
    length: float
    width: float
    height: float


@dataclass
class _Lane:
    cells: list[_Cell]
    length: float
    width: float


class _Layout(NamedTuple):
    """Lanes by box, and the measures of every box's inside."""

    boxes: list[list[_Lane]]
    length: float
    width: float
    height: float  # that the pieces take
    folds: Folds | None = None
    rules_height: float = 0


def stow(piles: Sequence[Pile], limits: Limits) -> Stowage:
    """The fewest boxes; of those, the ones with room for the rules; and of those, the lightest."""
    layouts = list(_layouts(piles, limits))
    if not layouts:
        largest = max(pile.long for pile in piles)
        cause = f"a box for pieces of {largest:.0f} mm, or its lid, does not fit the bed"
        remedy = "Use smaller pieces, or a larger bed."
        raise refusal("box", f"{cause} beside what must be kept clear. {remedy}")
    best = min(
        layouts,
        key=lambda layout: (len(layout.boxes), not layout.folds, _plastic(layout, limits.walls)),
    )
    return Stowage([_box(lanes, best, limits.walls) for lanes in best.boxes], best.folds)


def _layouts(piles: Sequence[Pile], limits: Limits) -> Iterator[_Layout]:
    """One for each depth and length that is worth trying."""
    walls = limits.walls
    thinnest = min(copy.sort.stack.height for pile in piles for copy in pile.copies)
    headroom = thinnest - _TRAPPED - lift_of(walls.clearance) - walls.layers.height
    longest = max((area.width for area in limits.box_areas), default=0)
    for length in range(_SHORTEST_BOX, math.ceil(longest), _STEP + len(piles) // 20):
        widest = _widest(length, limits)
        for depth in _depths(piles):
            by_pile = [_cells(pile, length, depth, walls.clearance) for pile in piles]
            cells = [cell for cells in by_pile for cell in cells]
            if not all(by_pile) or max(_NARROWEST_BOX, *(cell.width for cell in cells)) > widest:
                continue
            boxes = _shared_out(_lanes(cells, length, walls.divider), widest, walls.divider)
            width = max(_NARROWEST_BOX, *(_width(lanes, walls.divider) for lanes in boxes))
            layout = _Layout(boxes, length, width, max(cell.height for cell in cells))
            yield _with_rules(layout, limits.paper, widest, headroom) if limits.paper else layout


def _widest(length: float, limits: Limits) -> float:
    """The greatest inside width at which a box of this inside length and its lid fit the bed."""
    box_length, box_sides = limits.walls.extent(length, 0)
    lid = limits.walls.slide(length, 0)

    def depth_for(areas: Sequence[Area], needed: float) -> float:
        return max((area.depth for area in areas if area.width >= needed), default=0)

    return min(
        depth_for(limits.box_areas, box_length) - box_sides,
        depth_for(limits.lid_areas, lid.lid_length) - lid.lid_width,
        length,  # a lid that is wider than its rails are long jams
    )


def _depths(piles: Sequence[Pile]) -> list[float]:
    """Those at which the fullest piles can stand, and some at which they may have to lie."""
    fullest = sorted(piles, key=lambda pile: -len(pile.copies) * pile.long)
    rises = dict.fromkeys(pile.short for pile in fullest)
    thickest = max(pile.thickness for pile in piles) + _PER_PIECE
    depths = [*list(rises)[:_MOST_STANDING_DEPTHS], *_LYING_DEPTHS]
    return sorted({max(depth, thickest) for depth in depths})


def _cells(pile: Pile, longest: float, depth: float, clearance: float) -> list[_Cell]:
    """The fewest compartments for a pile, which stands if it can; none if no piece fits."""
    pitch = pile.thickness + _PER_PIECE
    per_stack = 0 if pile.short <= depth else math.floor(depth / pitch + 1e-9)
    step = pile.long + clearance if per_stack else pitch
    at_each_step = per_stack or 1
    most = math.floor((longest - _FINGERTIP) / step) * at_each_step
    if most < 1:
        return []
    total = len(pile.copies)
    shares = math.ceil(total / most)
    width = max((pile.short if per_stack else pile.long) + 2 * clearance, _NARROWEST)
    cells = []
    for share in range(shares):
        start = total * share // shares
        amount = total * (share + 1) // shares - start
        steps = math.ceil(amount / at_each_step)
        length = max(steps * step + _FINGERTIP, _NARROWEST)
        stacked = math.ceil(amount / steps) if per_stack else 0
        height = stacked * pitch or pile.short
        cells.append(_Cell(pile, start, amount, stacked, length, width, height))
    return cells


def _lanes(cells: Sequence[_Cell], length: float, divider: float) -> list[_Lane]:
    """The widest cells go first, each into the first lane that has room for it."""
    lanes: list[_Lane] = []
    with_room: list[_Lane] = []
    for cell in sorted(cells, key=lambda cell: -cell.width):
        needed = divider + cell.length
        lane = next((lane for lane in with_room if lane.length + needed <= length), None)
        if lane is None:
            lane = _Lane([], -divider, cell.width)
            lanes.append(lane)
            with_room.append(lane)
        lane.cells.append(cell)
        lane.length += needed
        with_room = [lane for lane in with_room if lane.length + _NARROWEST < length][-8:]
    return lanes


def _width(lanes: Sequence[_Lane], divider: float) -> float:
    return sum(lane.width + divider for lane in lanes) - divider


def _shared_out(lanes: Sequence[_Lane], widest: float, divider: float) -> list[list[_Lane]]:
    """The lanes in their order, in the fewest boxes, and as evenly as those allow."""

    def filled_to(limit: float) -> list[list[_Lane]]:
        boxes: list[list[_Lane]] = []
        free = 0.0
        for lane in lanes:
            if lane.width + divider > free:
                boxes.append([])
                free = limit + divider
            boxes[-1].append(lane)
            free -= lane.width + divider
        return boxes

    fewest = filled_to(widest)
    even = math.ceil(_width(lanes, divider) / len(fewest))
    tried = map(filled_to, range(even, math.floor(widest), _STEP))
    return next((boxes for boxes in tried if len(boxes) == len(fewest)), fewest)


def _with_rules(layout: _Layout, paper: Paper, widest: float, headroom: float) -> _Layout:
    """The layout, widened until the folded rules leave no gap that a piece could pass.

    It is returned as it is if no width will do.
    """
    width = layout.width
    while width <= widest:
        folds = paper.folds_into(layout.length, width)
        if folds and paper.thickness(folds) <= headroom:
            return layout._replace(width=width, folds=folds, rules_height=paper.thickness(folds))
        width += _STEP
    return layout


def _plastic(layout: _Layout, walls: Walls) -> float:
    """Roughly the volume of all the boxes and lids."""
    length, width = layout.length, layout.width
    outer = 2 * (length + width) * walls.outer * (layout.height + layout.rules_height)
    dividers = sum(
        (len(lanes) - 1) * length + sum((len(lane.cells) - 1) * lane.width for lane in lanes)
        for lanes in layout.boxes
    )
    shell = length * width * _SHEETS + outer
    return round(len(layout.boxes) * shell + dividers * walls.divider * layout.height, 3)


def _box(lanes: Sequence[_Lane], layout: _Layout, walls: Walls) -> tuple[Box, list[Pile]]:
    """One box. The room that is left over is shared evenly by its compartments."""
    inside = Area.centred(layout.length, layout.width)
    spare_width = (layout.width - _width(lanes, walls.divider)) / len(lanes)
    areas = []
    contents: list[Stowed] = []
    back = layout.width / 2
    for lane in lanes:
        front = back - lane.width - spare_width
        left = -layout.length / 2
        for cell in lane.cells:
            right = left + cell.length + (layout.length - lane.length) / len(lane.cells)
            areas.append(Area(left, front, right, back))
            contents += _stowed(cell, areas[-1], walls)
            left = right + walls.divider
        back = front - walls.divider
    layers = walls.layers
    divider_layer = layers.first_ending_above(walls.base + layout.height + walls.clearance)
    ledge_layer = divider_layer + max(layers_in(layout.rules_height, layers.height), 1)
    box = Box(walls, inside, tuple(areas), divider_layer, ledge_layer, tuple(contents))
    return box, [cell.pile for lane in lanes for cell in lane.cells]


def _stowed(cell: _Cell, area: Area, walls: Walls) -> Iterator[Stowed]:
    """The pieces of a compartment, from its far end, so that the finger's room is at the other."""
    pile = cell.pile
    pitch = pile.thickness + _PER_PIECE
    _, _, right, _ = area
    end = right - walls.clearance
    copies: Sequence[Copy] = pile.copies[cell.start : cell.start + cell.amount]
    for number, (sort, colours) in enumerate(copies):
        if cell.per_stack:
            stack, level = divmod(number, cell.per_stack)
            x = end - stack * (pile.long + walls.clearance) - pile.long / 2
            z = (level + 0.5) * pitch
        else:
            x = end - (number + 0.5) * pitch
            z = min(sort.body.outline.extent) / 2
        yield Stowed(sort.name, colours, (x, area.centre[1], walls.base + z), not cell.per_stack)
