"""Spread pieces that can share a plate over as many plates as the bed needs, with values mixed.

Squash and texture vary across a bed and between prints. If they went with the value, the backs
would betray it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from ..errors import refusal
from ..geometry.area import Point
from ..geometry.mixed_packing import Footprint, layouts
from ..geometry.packing import Room
from ..pieces.batch import Batch, Colours
from .plate import MeshedPiece, Placement
from .sharing import Group

_MOST_TRIANGLES_ON_A_PLATE = 2_000_000  # so that a slicer and the validator open it
# From the plastic number. Steps of these sizes, across and along a grid, never fall into a pattern.
_STEP_ACROSS = 0.7548776662
_STEP_ALONG = 0.5698402910
_START = 0.5  # from 0, one value would get all four corners of the usual plate
Load = tuple[Placement, ...]  # all that stands on one plate


class Copy(NamedTuple):
    """A piece that has no place yet."""

    piece: MeshedPiece
    colours: Colours
    rank: int  # of its sort in its batch


def arrange(group: Group, pieces: Mapping[str, MeshedPiece], room: Room) -> list[Load]:
    """What each print holds. Refuses a piece that does not fit at all."""
    by_size: dict[Footprint, list[Batch]] = defaultdict(list)
    for batch in group:
        require_room(batch, pieces, room)
        by_size[footprint_of(batch)].append(batch)
    copies = {size: copies_of(batches, pieces) for size, batches in by_size.items()}
    if len(copies) == 1:
        return _in_grids(copies, room)
    mixed = _mixed(copies, room)
    if len(mixed) < len(copies):  # fewer than any plates of one size each could be
        return mixed
    return min(_in_grids(copies, room), mixed, key=len)


def footprint_of(batch: Batch) -> Footprint:
    """What each of its pieces takes on a bed."""
    return Footprint(*batch.outline.extent, batch.outline.nests)


def require_room(batch: Batch, pieces: Mapping[str, MeshedPiece], room: Room) -> None:
    """Refuse a batch whose pieces are too large or too tall."""
    width, depth = batch.outline.extent
    if not room.holds(width, depth):
        obstacles = "its margin, excluded areas and purge line"
        if batch.stack.is_multi_material:
            obstacles += " and the wipe tower"
        raise refusal(
            batch.category.sized_by,
            f"{width:.1f} x {depth:.1f} mm does not fit a {room.bed.describe()} mm bed "
            f"beside {obstacles}. Use a smaller size or margin, or a larger bed.",
        )
    piece = pieces[batch.lots[0].sort.name]
    if piece.height > room.bed.height:
        raise refusal(
            "max_height",
            f"the {piece.name} is {piece.height:.1f} mm tall, and the printer reaches "
            f"{room.bed.height:g} mm. Make it lower, or raise max_height.",
        )


def copies_of(batches: Sequence[Batch], pieces: Mapping[str, MeshedPiece]) -> list[Copy]:
    """Batch by batch, in an order in which any run of a batch has its share of every sort."""
    copies = []
    for batch in batches:
        sorts = [
            Copy(pieces[lot.sort.name], batch.colours, rank) for rank, lot in enumerate(batch.lots)
        ]
        turns = [
            ((copy + 0.5) / lot.amount, rank)
            for rank, lot in enumerate(batch.lots)
            for copy in range(lot.amount)
        ]
        copies += [sorts[rank] for _, rank in sorted(turns)]
    return copies


def _most_on_a_plate(copies: Sequence[Copy]) -> int:
    most_triangles = max(len(copy.piece.whole.faces) for copy in set(copies))
    return _MOST_TRIANGLES_ON_A_PLATE // most_triangles


def _in_grids(copies: Mapping[Footprint, list[Copy]], room: Room) -> list[Load]:
    """Plates of one size each."""
    loads = []
    for size, of_size in copies.items():
        for share in _shares(of_size, size, room):
            loads.append(placed(share, _grid(room, size, len(share))))
    return loads


def _shares(copies: list[Copy], size: Footprint, room: Room) -> Iterator[list[Copy]]:
    """Even shares or, of several colours, full plates, so that few plates have to change them."""
    count = len(copies)
    capacity = min(_best_grid(room, size)[0], _most_on_a_plate(copies)) if count > 1 else 1
    plates = math.ceil(count / capacity)
    has_several_colours = len({copy.colours for copy in copies}) > 1
    share = capacity * plates if has_several_colours else count
    ends = [math.ceil(share * number / plates) for number in range(plates + 1)]
    return (copies[start:end] for start, end in pairwise(ends))


@lru_cache(maxsize=256)
def _best_grid(room: Room, size: Footprint) -> tuple[int, Room]:
    """How many fit, and the room in which they do: with rows that interlock, if no fewer fit."""
    rooms = [replace(room, is_nested=True), room] if size.nests else [room]
    grids = [(way.capacity(size.width, size.depth), way) for way in rooms]
    return max(grids, key=lambda grid: grid[0])


@lru_cache(maxsize=1024)
def _grid(room: Room, size: Footprint, count: int) -> Sequence[Point]:
    suited = _best_grid(room, size)[1] if count > 1 else room
    return suited.places(size.width, size.depth, count)


def _mixed(copies: Mapping[Footprint, list[Copy]], room: Room) -> list[Load]:
    """Plates of any sizes. A piece that only fits a bed by itself is left to a grid."""
    left = dict(copies)
    counts = {size: len(of_size) for size, of_size in copies.items()}
    loads = []
    for layout in layouts(room, counts, min(map(_most_on_a_plate, copies.values()))):
        load: list[Placement] = []
        for size, places in layout.items():
            load += placed(left[size][: len(places)], places)
            left[size] = left[size][len(places) :]
        loads.append(tuple(load))
    return loads + _in_grids({size: rest for size, rest in left.items() if rest}, room)


def placed(copies: Sequence[Copy], places: Sequence[Point]) -> Load:
    """Each run of one colour takes the next places, and its sorts are scattered over them."""
    placements: list[Placement] = []
    for colours, run in groupby(copies, key=lambda copy: copy.colours):
        pieces = [copy.piece for copy in sorted(run, key=lambda copy: (copy.rank, copy.piece.name))]
        spots = places[len(placements) :][: len(pieces)]
        spots = scattered(spots) if len(set(pieces)) > 1 else spots
        pairs = zip(pieces, spots, strict=True)
        placements += [Placement(piece, colours, x, y) for piece, (x, y) in pairs]
    return tuple(placements)


def scattered(places: Sequence[Point]) -> list[Point]:
    """A grid's places, in an order in which any run of them is spread evenly over the grid."""
    columns = {x: index for index, x in enumerate(sorted({x for x, _ in places}))}
    rows = {y: index for index, y in enumerate(sorted({y for _, y in places}, reverse=True))}

    def turn(place: Point) -> float:
        x, y = place
        return (_START + columns[x] * _STEP_ACROSS + rows[y] * _STEP_ALONG) % 1

    return sorted(places, key=turn)
