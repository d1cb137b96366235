"""The pieces that a plate's geometry shows: whether they are all there, and alike face down."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import shapely

from ...geometry.regions import Region, are_alike
from ...pieces.batch import Batch, Inventory, Lot, Sort
from ...pieces.drawn import Drawn
from ...pieces.stack import Side
from ...validator.bodies import TOUCH, Body
from ...validator.findings import Finding, Verdict, found
from ..manifest import PlateEntry
from .found import FoundPiece, measures_of

_NEAR_IN_SIZE = 0.5  # mm
DrawnSorts = Mapping[str, Drawn]  # by name
Front = list[Region]  # the marks in each of a front's bands


@dataclass(frozen=True)
class PlateFile:
    """One mesh file of a plate."""

    entry: PlateEntry
    batches: list[Batch]  # those of the design that it holds pieces of
    loaded: tuple[str, ...]  # the colour in each slot, if the printer changes filament
    path: Path
    verdict: Verdict
    pieces: list[FoundPiece] | None = None  # None if the file is missing or faulty


def check_counts(
    plates: Sequence[PlateFile],
    spares: Sequence[PlateFile],
    inventory: Inventory,
    drawn: DrawnSorts,
    verdict: Verdict,
) -> None:
    """Count the pieces of the 3MF plates, and again those of the STL plates.

    With nothing `drawn`, pieces that differ only in their marks are counted together.
    """
    if any(file.pieces is None for file in plates):
        verdict.leave_out("tile-count: a plate is missing or faulty")
        return
    for file in (*plates, *spares):
        whole = [piece for piece in file.pieces or () if not piece.stack.is_multi_material]
        split = [piece.centre for piece in whole if piece.tops]
        file.verdict.add(found("tile-count", split, detail="a piece is in several bodies"))
    for file in plates:
        if not file.batches:
            detail = f"the design has none of the {file.entry.kind} that it holds"
            file.verdict.add([Finding("tile-count", detail=detail)])
    fronts = {name: _drawn_front(piece) for name, piece in drawn.items()}
    names = _Names(inventory, plates, fronts)
    wanted: Counter[str] = Counter()
    for batch in inventory:
        for lot in batch.lots:
            wanted[names.of_sort(batch, lot.sort)] += lot.amount
    for suffix in (".3mf", ".stl"):
        actual: Counter[str] = Counter()
        for file in plates:
            for piece in (file.pieces or ()) if file.path.suffix == suffix else ():
                actual[names.of_piece(piece)] += file.entry.copies
        for name in sorted(actual | wanted):
            if actual[name] != wanted[name]:
                detail = (
                    f"the {suffix} plates hold {actual[name]} of {name}, "
                    f"and the design has {wanted[name]}"
                )
                difference = abs(actual[name] - wanted[name])
                verdict.add([Finding("tile-count", difference, detail=detail)])


def check_backs(files: Sequence[PlateFile]) -> None:
    """Hold each piece against the one of median volume, among those that must look alike."""
    by_look: dict[object, dict[int, list[FoundPiece]]] = defaultdict(lambda: defaultdict(list))
    for number, file in enumerate(files):
        looks = {batch.name: {lot.sort.look for lot in batch.lots} for batch in file.batches}
        for piece in file.pieces or ():
            look, *others = set().union(*(looks[batch.name] for batch in piece.batches))
            if not others and _shows_marks(piece.batches[0]):
                by_look[look][number].append(piece)
    for by_file in by_look.values():
        tiles = sorted(chain(*by_file.values()), key=lambda tile: tile.base.solid.volume())
        for number, pieces in by_file.items():
            files[number].verdict.add(_backs_differ(pieces, tiles[len(tiles) // 2]))


def _shows_marks(batch: Batch) -> bool:
    return batch.category.is_played and bool(batch.stack.marked)


def _drawn_front(drawn: Drawn) -> Front:
    bands = drawn.body.stack.marked
    return [
        shapely.union_all(list(drawn.filled(band).values())) if band.marks else drawn.marks()
        for band in bands
    ]


def _is_same_shape(one: Region, other: Region) -> bool:
    is_as_large = other.is_empty or np.allclose(other.bounds, one.bounds, atol=_NEAR_IN_SIZE)
    return is_as_large and are_alike(one, other)


def _first_alike(front: Front, lots: Sequence[Lot], fronts: Mapping[str, Front]) -> str | None:
    """The name of the first sort that shows a front. Others may differ only in their backs."""
    for lot in lots:
        other = fronts[lot.sort.name]
        if len(other) == len(front) and all(map(_is_same_shape, front, other)):
            return lot.sort.name
    return None


class _Names:
    """What pieces are counted as. Those that share plates and look the same are counted together.

    On a plate their filaments tell them apart, which is checked by itself.
    """

    def __init__(
        self, inventory: Inventory, plates: Sequence[PlateFile], fronts: Mapping[str, Front]
    ) -> None:
        self._fronts = fronts
        self._lots: dict[tuple[str, str], list[Lot]] = {}
        self._players: dict[tuple[str, str], str] = {}
        sharing = {_key(batch): {_key(batch)} for batch in inventory}
        for file in plates:
            joined = set().union(*(sharing[_key(batch)] for batch in file.batches))
            sharing.update(dict.fromkeys(joined, joined))
        peers = defaultdict(list)
        for batch in inventory:
            peers[min(sharing[_key(batch)]), measures_of(batch)].append(batch)
        for alike in peers.values():
            lots = [lot for batch in alike for lot in batch.lots]
            player, *others = {batch.player for batch in alike}
            for batch in alike:
                self._lots[_key(batch)] = lots
                self._players[_key(batch)] = "" if others else player

    def of_sort(self, batch: Batch, sort: Sort) -> str:
        """What the design's copies of a sort count as."""
        if not (self._fronts and _shows_marks(batch)):
            return self._described(batch, batch.category.singular)
        name = _first_alike(self._fronts[sort.name], self._lots[_key(batch)], self._fronts)
        return self._described(batch, name or sort.name)

    def of_piece(self, piece: FoundPiece) -> str:
        """What a piece on a plate counts as."""
        batch = piece.batches[0]
        if not (self._fronts and _shows_marks(batch)):
            return self._described(batch, batch.category.singular)
        sorts = {alike.lots[0].sort.body: alike.lots[0].sort for alike in piece.batches}
        lots = self._lots[_key(batch)]
        names = (
            _first_alike(_front_of(piece, sort), lots, self._fronts) for sort in sorts.values()
        )
        unknown = f"{batch.category.singular} with an unknown mark"
        return self._described(batch, next(filter(None, names), unknown))

    def _described(self, batch: Batch, piece: str) -> str:
        if not _shows_marks(batch):
            return batch.category.name
        player = self._players[_key(batch)]
        return f"{player}'s {piece}" if player else piece


def _key(batch: Batch) -> tuple[str, str]:
    return batch.category.name, batch.name


def _front_of(tile: FoundPiece, sort: Sort) -> Front:
    """The marks that a tile shows, without its rim."""
    area = sort.body.area(Side.FRONT)
    marks_in = area.intersection if sort.stack.marked[0].has_marks else area.difference
    return [marks_in(section) for section in tile.sections]


def _backs_differ(tiles: Sequence[FoundPiece], usual: FoundPiece) -> Iterator[Finding]:
    """Compare all that shows of a face-down tile with the usual one: height, back and sides."""

    def back_of(tile: FoundPiece) -> Body:
        solid = tile.base.solid.translate((*-tile.centre[:2], 0))
        if usual.stack.is_face_down:
            return Body(solid.trim_by_plane((0, 0, 1), usual.marks_end + TOUCH))
        return Body(solid.trim_by_plane((0, 0, -1), TOUCH - usual.marks_start))

    wanted = back_of(usual).solid

    def differs(tile: FoundPiece) -> bool:
        back = back_of(tile).solid
        apart = (back - wanted).volume() + (wanted - back).volume()
        return abs(tile.top - usual.top) > TOUCH or apart > 1e-4 * wanted.surface_area()

    return found("backs-differ", [tile.centre for tile in tiles if differs(tile)])
