"""A plate on which each set of colours is finished before the next, which saves most changes."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from ..geometry.area import Area, Point
from ..geometry.packing import Room
from ..pieces.batch import Batch, Colours
from .arrange import Load, copies_of, placed
from .order import with_fewest_swaps
from .plate import MeshedPiece, Placement
from .printer import Printer
from .sharing import Group

_SPARE_CLEARANCE = 3.0  # mm beyond the head's, which the slicer demands to be exceeded
_TALLEST_BY_OBJECT = 20.0  # mm: lower than any listed printer's gantry


def by_colours(group: Group) -> list[list[Batch]]:
    """The batches of each set of colours, in the order that needs the fewest changes."""
    batches: dict[Colours, list[Batch]] = defaultdict(list)
    for batch in group:
        batches[batch.colours].append(batch)
    return with_fewest_swaps(list(batches.values()), lambda alike: alike[0].colours)


def by_object(
    group: Group, pieces: Mapping[str, MeshedPiece], room: Room, printer: Printer
) -> Load | None:
    """Each set of colours in a block that the head can finish before it starts the next.

    None if the blocks do not fit that far apart, or the gantry could hit a finished one.
    """
    blocks = [copies_of(batches, pieces) for batches in by_colours(group)]
    height = max(copy.piece.height for block in blocks for copy in block)
    clearance = printer.head_clearance
    gantry = printer.gantry_height
    is_low = height <= min(_TALLEST_BY_OBJECT, room.bed.height) and height < (gantry or math.inf)
    if not (clearance and is_low):
        return None
    kept_off = tuple(area.grown(clearance / 2) for area in room.bed.excluded)
    apart = replace(
        room, bed=replace(room.bed, excluded=kept_off), gap=clearance + _SPARE_CLEARANCE
    )
    across = max(batch.outline.extent[0] for batch in group) + room.gap
    along = max(batch.outline.extent[1] for batch in group) + room.gap
    for columns, rows in _grids(max(map(len, blocks))):
        size = Area.centred(columns * across - room.gap, rows * along - room.gap)
        is_on_bed = size.width <= room.bed.area.width and size.depth <= room.bed.area.depth
        if not is_on_bed or apart.capacity(size.width, size.depth) < len(blocks):
            continue
        centres = apart.places(size.width, size.depth, len(blocks))
        placements: list[Placement] = []
        for block, centre in zip(blocks, centres, strict=True):
            placements += placed(block, _grid(centre, columns, rows, across, along))
        return tuple(placements)
    return None


def _grids(count: int) -> list[tuple[int, int]]:
    """Columns and rows, the most compact first; of two equals, the wider."""
    grids = [(columns, math.ceil(count / columns)) for columns in range(1, count + 1)]
    return sorted(grids, key=lambda grid: (sum(grid), grid[0] * grid[1], -grid[0]))


def _grid(centre: Point, columns: int, rows: int, across: float, along: float) -> list[Point]:
    left = centre[0] - (columns - 1) * across / 2
    back = centre[1] + (rows - 1) * along / 2
    xs = [round(left + column * across, 3) for column in range(columns)]
    ys = [round(back - row * along, 3) for row in range(rows)]
    return [(x, y) for y in ys for x in xs]
