"""All players' tiles on one plate, for a printer that changes filament by itself."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..errors import curable
from ..geometry.area import Area, Point
from ..geometry.packing import Room
from ..pieces.batch import Batch, Colours
from .arrange import capacity_for, room_suiting, scattered
from .order import with_fewest_swaps
from .plate import MeshedPiece, Placement, Plate
from .printer import Printer

_NAME = "all"
_SPARE_CLEARANCE = 3.0  # mm beyond the head's, which the slicer demands to be exceeded
_TALLEST_BY_OBJECT = 20.0  # mm: lower than any listed printer's gantry


def colour_groups(batches: Sequence[Batch]) -> dict[Colours, list[str]]:
    """The name of every copy, by its colours, in the order that needs the fewest changes."""
    groups: dict[Colours, list[str]] = {}
    for batch in batches:
        groups.setdefault(batch.colours, []).extend(batch.copies)
    order = with_fewest_swaps(list(groups), lambda colours: colours)
    return {colours: groups[colours] for colours in order}


def by_object(
    batches: Sequence[Batch], pieces: Mapping[str, MeshedPiece], room: Room, printer: Printer
) -> Plate | None:
    """Each player's tiles in a block that the head can finish before it starts the next.

    None if the blocks do not fit that far apart, or the gantry could hit a finished one.
    """
    groups = colour_groups(batches)
    tile = pieces[batches[0].lots[0].sort.name]
    clearance = printer.head_clearance
    gantry = printer.gantry_height
    is_low = tile.height <= _TALLEST_BY_OBJECT and (gantry is None or tile.height < gantry)
    if not (clearance and is_low):
        return None
    kept_off = tuple(area.grown(clearance / 2) for area in room.bed.excluded)
    apart = replace(
        room, bed=replace(room.bed, excluded=kept_off), gap=clearance + _SPARE_CLEARANCE
    )
    most = max(map(len, groups.values()))
    across, along = (side + room.gap for side in batches[0].outline.extent)
    for columns, rows in _blocks(most):
        block = Area.centred(columns * across - room.gap, rows * along - room.gap)
        if apart.capacity(block.width, block.depth) < len(groups):
            continue
        centres = apart.places(block.width, block.depth, len(groups))
        placements = []
        for (colours, names), centre in zip(groups.items(), centres, strict=True):
            places = _grid(centre, columns, rows, across, along)[: len(names)]
            placements += _placed(names, pieces, colours, places)
        return replace(Plate.of(batches, _NAME, placements), is_by_object=True)
    return None


def by_layer(batches: Sequence[Batch], pieces: Mapping[str, MeshedPiece], room: Room) -> Plate:
    """All tiles in one grid, beside the wipe tower. Refuses a set that is too large for that."""
    groups = colour_groups(batches)
    every_copy = [pieces[name] for names in groups.values() for name in names]
    room = room_suiting(batches[0], room)
    capacity = capacity_for(batches[0], every_copy, room)
    if capacity < len(every_copy):
        raise curable(
            "one_job",
            f"the set has {len(every_copy)} tiles, and {capacity} fit a {room.bed.describe()} mm "
            "bed beside the wipe tower",
            "Use a smaller size, or --no-one-job --multi-material for a plate for each player",
            {"one_job": False, "multi_material": True},
        )
    free = room.places(*batches[0].outline.extent, len(every_copy))
    placements = []
    for colours, names in groups.items():
        placements += _placed(names, pieces, colours, free[: len(names)])
        del free[: len(names)]
    return replace(Plate.of(batches, _NAME, placements), tower=room.tower)


def _blocks(count: int) -> list[tuple[int, int]]:
    """Columns and rows, the most compact first; of two equals, the wider."""
    blocks = [(columns, math.ceil(count / columns)) for columns in range(1, count + 1)]
    return sorted(blocks, key=lambda block: (sum(block), block[0] * block[1], -block[0]))


def _grid(centre: Point, columns: int, rows: int, across: float, along: float) -> list[Point]:
    left = centre[0] - (columns - 1) * across / 2
    back = centre[1] + (rows - 1) * along / 2
    xs = [round(left + column * across, 3) for column in range(columns)]
    ys = [round(back - row * along, 3) for row in range(rows)]
    return [(x, y) for y in ys for x in xs]


def _placed(
    names: Sequence[str],
    pieces: Mapping[str, MeshedPiece],
    colours: Colours,
    places: Sequence[Point],
) -> list[Placement]:
    pairs = zip(names, scattered(places), strict=True)
    return [Placement(pieces[name], colours, x, y) for name, (x, y) in pairs]
