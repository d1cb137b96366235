"""Racks for a hand of a set's commonest piece."""

import math
from collections import Counter
from collections.abc import Sequence

from ...errors import curable
from ...geometry.packing import Room
from ...pieces.batch import Batch, Category, Lot, Sort
from ...pieces.models.rack import Rack

_HAND = 7  # of word tiles or dominoes; in tile rummy, whose tiles are upright oblongs, it is double
_LONGEST_ROW = 220.0  # mm: oblongs that need more stand on their short edge
_MOST_ROWS = 3
_OBLONG = 1.2  # height over width; a hexagon is under this


def rack_batch(played: Sequence[Batch], amount: int, colour: str, room: Room) -> Batch:
    """So many racks, in one colour."""
    rack = _rack_for(played, room)
    tip = f"Each rack holds {rack.per_row * rack.rows} pieces, which lean back against its walls."
    category = Category("rack", "rack", "racks", sized_by="racks", tip=tip)
    name = "tile-rack"  # no player's plates are called so, since their names have no hyphen
    return Batch(name, category, (Lot(Sort("rack", rack), amount),), (colour,))


def _rack_for(played: Sequence[Batch], room: Room) -> Rack:
    """The rack with the fewest rows that holds a hand and fits the bed."""
    sizes: Counter[tuple[float, float]] = Counter()
    for batch in played:
        sizes[batch.outline.extent] += len(batch.copies)
    [((width, height), _)] = sizes.most_common(1)
    hand = 2 * _HAND if height > _OBLONG * width else _HAND
    if _HAND * width > _LONGEST_ROW and width > _OBLONG * height:
        width, height = height, width
    thickness = max(batch.stack.model_height for batch in played)
    for rows in range(hand // _HAND, _MOST_ROWS + 1):
        rack = Rack(width, height, thickness, math.ceil(hand / rows), rows, played[0].stack.layers)
        length, depth = rack.outline.extent
        if any(area.width >= length and area.depth >= depth for area in room.clear_areas):
            return rack
    cause = f"a rack for {hand} of these pieces does not fit the bed"
    raise curable("racks", cause, "Use smaller pieces, or leave the racks out", {"racks": 0})
