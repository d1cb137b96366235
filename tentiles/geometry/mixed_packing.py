"""Lay footprints of several sizes out on as few beds as it takes, the deepest first.

The free space is kept as its largest rectangles, which may overlap. Each size takes rows in the
first rectangle that holds it, so smaller pieces fill what the larger ones leave.
"""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .area import Area, Point
from .packing import NESTED_ROWS, Room

_HAIR = 1e-6  # mm
_WIDENING = 1.12  # from one window on the bed's middle to the next


class Footprint(NamedTuple):
    """What a piece takes on a bed."""

    width: float
    depth: float
    nests: bool = False  # whether rows of them can interlock


Counts = Mapping[Footprint, int]
Layout = dict[Footprint, list[Point]]  # the centres of each size, row by row


def layouts(room: Room, counts: Counts, most: int) -> Iterator[Layout]:
    """One for each bed, of up to `most` pieces. What no clear rectangle holds is left out."""
    left = {size: counts[size] for size in sorted(counts, key=lambda s: (-s.depth, -s.width))}
    while left and (layout := _filled(room, room.bed.area, left, most)):
        yield _gathered(room, layout)
        left = {size: count - len(layout.get(size, ())) for size, count in left.items()}
        left = {size: count for size, count in left.items() if count}


def _gathered(room: Room, layout: Layout) -> Layout:
    """The same pieces close together on the bed's middle, if there is such a layout."""
    counts = {size: len(places) for size, places in layout.items()}
    total = sum(counts.values())
    width, depth = room.bed.size
    covered = sum(size.width * size.depth * count for size, count in counts.items())
    share = math.sqrt(covered / (width * depth))
    while (share := share * _WIDENING) < 1:
        window = Area.centred(share * width, share * depth).moved(*room.bed.area.centre)
        closer = _filled(room, window, counts, total)
        if sum(map(len, closer.values())) == total and room.may_be_centred(_footprints(closer)):
            return _centred(room, closer)
    return _centred(room, layout)


def _centred(room: Room, layout: Layout) -> Layout:
    """Moved to the bed's middle, unless something is in the way."""
    x, y = Area.around_all(_footprints(layout)).centre
    middle_x, middle_y = room.bed.area.centre
    moved = {
        size: [(round(px + middle_x - x, 3), round(py + middle_y - y, 3)) for px, py in places]
        for size, places in layout.items()
    }
    return moved if all(map(room.fits, _footprints(moved))) else layout


def _footprints(layout: Layout) -> list[Area]:
    areas = {size: Area.centred(size.width, size.depth) for size in layout}
    return [areas[size].moved(*place) for size, places in layout.items() for place in places]


def _filled(room: Room, window: Area, counts: Counts, most: int) -> Layout:
    """As many as fit in a window of the bed.

    The work is done in a mirror image, whose lowest corner is the one to begin in. There each
    piece and each free rectangle has half the gap all round it.
    """
    flip_x, flip_y = _flips(room)
    free = []
    for area in filter(window.overlaps, room.clear_areas):
        corners = area.within(window).grown(room.gap / 2).corners
        free.append(Area.around((x * flip_x, y * flip_y) for x, y in corners))
    narrowest = min(min(size.width, size.depth) for size in counts) + room.gap
    layout: Layout = {}
    for size, count in counts.items():
        cell = Footprint(size.width + room.gap, size.depth + room.gap, size.nests)
        places: list[Point] = []
        while (wanted := min(count, most) - len(places)) and (first := _first_for(cell, free)):
            rows = _rows(first, cell, wanted)
            for block in filter(None, [rows[:-1], rows[-1:]]):
                free = _without(free, _bounds(block, cell), narrowest)
            places += [place for row in rows for place in row]
        most -= len(places)
        if places:
            layout[size] = [(round(x * flip_x, 3), round(y * flip_y, 3)) for x, y in places]
    return layout


def _flips(room: Room) -> tuple[int, int]:
    """Rows begin at the back left, or in the tower's corner, so that centring leads off it."""
    if room.tower is None:
        return 1, -1
    x, y = room.tower.centre
    middle_x, middle_y = room.bed.area.centre
    return (-1 if x > middle_x else 1), (-1 if y > middle_y else 1)


def _first_for(cell: Footprint, free: list[Area]) -> Area | None:
    width, depth = cell.width - _HAIR, cell.depth - _HAIR
    roomy = [area for area in free if area.x1 - area.x0 >= width and area.y1 - area.y0 >= depth]
    return min(roomy, key=lambda area: (area.y0, area.x0), default=None)


def _rows(area: Area, cell: Footprint, count: int) -> list[list[Point]]:
    """Up to `count` centres. The rows interlock if that holds more, or ends sooner."""
    ways = [_rows_at(area, cell, count, cell.depth, 0)]
    if cell.nests and area.width >= 1.5 * cell.width:
        ways.append(_rows_at(area, cell, count, NESTED_ROWS * cell.width, cell.width / 2))
    return min(ways, key=lambda rows: (-sum(map(len, rows)), rows[-1][0][1]))


def _rows_at(
    area: Area, cell: Footprint, count: int, pitch: float, shift: float
) -> list[list[Point]]:
    """Rows that are `pitch` apart, with every second one shifted."""
    rows = []
    for row in range(1 + max(0, int((area.depth - cell.depth + _HAIR) // pitch))):
        indent = shift * (row % 2)
        columns = min(count, max(1, int((area.width - indent + _HAIR) // cell.width)))
        if not columns:
            break
        x = area.x0 + indent + cell.width / 2
        y = area.y0 + row * pitch + cell.depth / 2
        rows.append([(x + column * cell.width, y) for column in range(columns)])
        count -= columns
    return rows


def _bounds(rows: list[list[Point]], cell: Footprint) -> Area:
    x0, y0, x1, y1 = Area.around(end for row in rows for end in (row[0], row[-1]))
    across, along = cell.width / 2, cell.depth / 2
    return Area(x0 - across, y0 - along, x1 + across, y1 + along)


def _without(free: list[Area], taken: Area, narrowest: float) -> list[Area]:
    """The largest rectangles that are left, less those that no piece would fit."""
    kept = []
    sides = []
    for area in free:
        if area.overlaps(taken):
            sides += area.beside(taken)
        else:
            kept.append(area)
    for side in sorted(sides, key=lambda side: -side.width * side.depth):
        is_roomy = min(side.width, side.depth) >= narrowest - _HAIR
        if is_roomy and not any(area.holds(side) for area in kept):
            kept.append(side)
    return kept
