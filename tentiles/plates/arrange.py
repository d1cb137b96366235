"""Spread a batch of pieces over as many plates as the bed needs, with its values mixed.

Squash and texture vary across a bed and between prints. If they went with the value, the backs
would betray it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..errors import refusal
from ..geometry.area import Point
from ..geometry.bed import Misfit
from ..geometry.packing import Room
from ..pieces.batch import Batch
from .plate import MeshedPiece, Placement, Plate

_MOST_TRIANGLES_ON_A_PLATE = 2_000_000  # so that a slicer and the validator open it
# From the plastic number. Steps of these sizes, across and along a grid, never fall into a pattern.
_STEP_ACROSS = 0.7548776662
_STEP_ALONG = 0.5698402910
_START = 0.5  # from 0, one value would get all four corners of the usual plate


def arrange(batch: Batch, pieces: Sequence[MeshedPiece], room: Room) -> list[Plate]:
    """Plates that would be identical become one, with a number of copies."""
    room = room_suiting(batch, room)
    loads = _dealt(pieces, capacity_for(batch, pieces, room))
    plates = []
    for number, (load, copies) in enumerate(loads.items(), 1):
        places = room.places(*batch.outline.extent, len(load))
        if len(set(load)) > 1:
            places = scattered(places)
        placements = [
            Placement(piece, batch.colours, x, y)
            for piece, (x, y) in zip(load, places, strict=True)
        ]
        name = batch.name if len(loads) == 1 else f"{batch.name}-{number}"
        plates.append(replace(Plate.of([batch], name, placements), copies=copies, tower=room.tower))
    return plates


def room_suiting(batch: Batch, room: Room) -> Room:
    """With rows that interlock, if the pieces can and it holds no fewer."""
    rooms = [replace(room, is_nested=True), room] if batch.outline.nests else [room]
    return max(rooms, key=lambda own: own.capacity(*batch.outline.extent)) if rooms[1:] else room


def capacity_for(batch: Batch, pieces: Sequence[MeshedPiece], room: Room) -> int:
    """How many go on one plate. Refuses a piece that does not fit at all."""
    piece = pieces[0]
    width, depth = batch.outline.extent
    capacity = room.capacity(width, depth)
    if not capacity:
        obstacles = "its margin, excluded areas and purge line"
        if batch.stack.is_multi_material:
            obstacles += " and the wipe tower"
        blamed = batch.category.sized_by
        raise refusal(
            blamed,
            f"{width:.1f} x {depth:.1f} mm does not fit a {room.bed.describe()} mm bed "
            f"beside {obstacles}. Use a smaller size or margin, or a larger bed.",
        )
    [place] = room.places(width, depth, 1)
    if room.bed.misfit(piece.footprint.moved(*place), piece.height) is Misfit.TOO_TALL:
        raise refusal(
            "max_height",
            f"the {piece.name} is {piece.height:.1f} mm tall, and the printer reaches "
            f"{room.bed.height:g} mm. Make it lower, or raise max_height.",
        )
    most_triangles = max(len(own.whole.faces) for own in pieces)
    return min(capacity, _MOST_TRIANGLES_ON_A_PLATE // most_triangles)


def _dealt(pieces: Sequence[MeshedPiece], capacity: int) -> Counter[tuple[MeshedPiece, ...]]:
    """Even loads of up to `capacity`, each with its share of every piece, and how many of each."""
    counts = Counter(pieces)
    order = {piece: index for index, piece in enumerate(counts)}
    turns = []
    for piece, count in counts.items():
        turns += [((copy + 0.5) / count, order[piece], piece) for copy in range(count)]
    evenly = [piece for _, _, piece in sorted(turns, key=lambda turn: turn[:2])]
    plates = math.ceil(len(evenly) / capacity)
    ends = [math.ceil(len(evenly) * number / plates) for number in range(plates + 1)]
    loads = (evenly[start:end] for start, end in pairwise(ends))
    return Counter(tuple(sorted(load, key=order.__getitem__)) for load in loads)


def scattered(places: Sequence[Point]) -> list[Point]:
    """A grid's places, in an order in which any run of them is spread evenly over the grid."""
    columns = sorted({x for x, _ in places})
    rows = sorted({y for _, y in places}, reverse=True)

    def turn(place: Point) -> float:
        x, y = place
        return (_START + columns.index(x) * _STEP_ACROSS + rows.index(y) * _STEP_ALONG) % 1

    return sorted(places, key=turn)
