"""The pieces that a plate's geometry shows: whether they are all there, and alike face down."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely import affinity

from ...geometry.mesh import Array
from ...geometry.regions import Region, are_alike, turned_over
from ...pieces.batch import Batch, Inventory, Lot, Sort
from ...pieces.drawn import Drawn
from ...pieces.stack import Side, Stack
from ...validator.bodies import TOUCH, Body
from ...validator.findings import Finding, Verdict, found
from ..manifest import PlateEntry

_NEAR_IN_SIZE = 0.5  # mm
DrawnSorts = Mapping[str, Drawn]  # by name
Front = list[Region]  # the marks in each of a front's bands


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """A piece as found on a plate: its main body, and the bodies of its marks."""

    base: Body
    tops: tuple[Body, ...]  # those of the front
    is_face_down: bool  # as the design has it, and so is the next
    terraces: int  # how many bands its front has

    @property
    def centre(self) -> Array:
        """The middle of the base."""
        return self.base.box.mean(axis=0)

    @property
    def top(self) -> float:
        """The whole piece's height."""
        return max(body.box[1, 2] for body in (self.base, *self.tops))

    @property
    def steps(self) -> list[float]:
        """The heights at which the bands of the front's marks begin."""
        if self.tops:
            return [min(body.box[0, 2] for body in self.tops)]
        heights = np.unique(self.base.mesh.vertices[:, 2].round(3))
        below_top = [0.0, *heights[heights < self.top - TOUCH].tolist()]
        return below_top[-self.terraces :]

    @property
    def marks_start(self) -> float:
        """The height at which the front's marks begin."""
        return self.steps[0]

    @property
    def marks_end(self) -> float:
        """The height at which the front's marks end."""
        return max(body.box[1, 2] for body in self.tops or [self.base])

    @property
    def sections(self) -> list[Region]:
        """What is printed in each band of the marks, about the centre and seen from the front."""
        sections = []
        for low, high in pairwise([*self.steps, self.marks_end]):
            cuts = [body.section((low + high) / 2) for body in self.tops or [self.base]]
            region = affinity.translate(shapely.union_all(cuts), *-self.centre[:2])
            sections.append(turned_over(region) if self.is_face_down else region)
        return sections


@dataclass(frozen=True)
class PlateFile:
    """One mesh file of a plate."""

    entry: PlateEntry
    batches: list[Batch]  # those of the design that it holds pieces of
    path: Path
    verdict: Verdict
    pieces: list[FoundPiece] | None = None  # None if the file is missing or faulty

    @property
    def batch(self) -> Batch | None:
        """Any of its batches, for the stack that they share; None if the design has none."""
        return self.batches[0] if self.batches else None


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
        if file.batch and not file.batch.stack.is_multi_material:
            split = [piece.centre for piece in file.pieces or () if piece.tops]
            file.verdict.add(found("tile-count", split, detail="a piece is in several bodies"))
    is_shared = any(len(file.batches) > 1 for file in plates)  # their filaments say whose they are
    fronts = {name: _drawn_front(piece) for name, piece in drawn.items()}
    wanted = _wanted(inventory, fronts, is_shared)
    for suffix in (".3mf", ".stl"):
        actual = _counted([file for file in plates if file.path.suffix == suffix], fronts)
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
    by_look = defaultdict(list)
    for file in files:
        looks = {lot.sort.look for batch in file.batches for lot in batch.lots}
        if len(looks) == 1 and _shows_marks(file.batches[0]) and file.pieces:
            by_look[looks.pop()].append(file)
    for alike in by_look.values():
        tiles = [piece for file in alike for piece in file.pieces or ()]
        tiles.sort(key=lambda tile: tile.base.solid.volume())
        for file in alike:
            file.verdict.add(_backs_differ(file.pieces or (), tiles[len(tiles) // 2]))


def _shows_marks(batch: Batch) -> bool:
    return batch.category.is_played and bool(batch.stack.marked)


def _described(batch: Batch, piece: str, is_shared: bool) -> str:
    if not _shows_marks(batch):
        return batch.category.name
    return f"{batch.player}'s {piece}" if batch.player and not is_shared else piece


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


def _wanted(inventory: Inventory, fronts: Mapping[str, Front], is_shared: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    of_players = [batch for batch in inventory if batch.player]
    for batch in inventory:
        peers = of_players if is_shared and batch.player else [batch]
        lots = [lot for peer in peers for lot in peer.lots]
        for lot in batch.lots:
            name = batch.category.singular
            if fronts and _shows_marks(batch):
                name = _first_alike(fronts[lot.sort.name], lots, fronts) or name
            counts[_described(batch, name, is_shared)] += lot.amount
    return counts


def _counted(files: Sequence[PlateFile], fronts: Mapping[str, Front]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in files:
        for piece in file.pieces or ():
            counts[_name_of(piece, file, fronts)] += file.entry.copies
    return counts


def _name_of(piece: FoundPiece, file: PlateFile, fronts: Mapping[str, Front]) -> str:
    batch = file.batch
    if batch is None:
        return file.entry.kind
    name = batch.category.singular
    if fronts and _shows_marks(batch):
        lots = [lot for shared in file.batches for lot in shared.lots]
        front = _front_of(piece, lots[0].sort)
        name = _first_alike(front, lots, fronts) or f"{name} with an unknown mark"
    return _described(batch, name, is_shared=len(file.batches) > 1)


def pieces_in(bodies: Sequence[Body], stack: Stack | None) -> list[FoundPiece]:
    """Each body on the bed that no other one surrounds, with those whose middle is within it."""
    on_bed = [body for body in bodies if body.box[0, 2] <= TOUCH]
    lows, highs = np.array([body.box[:, :2] for body in on_bed]).reshape(-1, 2, 2).swapaxes(0, 1)

    def is_surrounded(body: Body) -> bool:
        low, high = body.box[:, :2]
        return bool(((lows < low - TOUCH) & (high + TOUCH < highs)).all(axis=1).any())

    bases = [body for body in on_bed if not is_surrounded(body)]
    known = set(bases)
    tops = [body for body in bodies if body not in known]
    centres = np.array([body.box.mean(axis=0)[:2] for body in tops]).reshape(-1, 2)
    pieces = []
    middles = np.array([body.box.mean(axis=0)[:2] for body in bases]).reshape(-1, 2)
    # Where rows interlock, the bounds of two pieces overlap.
    distances = (np.linalg.norm(middles - centre, axis=1) for centre in centres if bases)
    nearest = np.array([to_each.argmin() for to_each in distances])
    is_face_down = bool(stack and stack.is_face_down)
    terraces = max(len(stack.marked), 1) if stack else 1
    for number, base in enumerate(bases):
        low, high = base.box[:, :2]
        is_over = ((low < centres) & (centres < high)).all(axis=1)
        marks = [tops[index] for index in np.flatnonzero(is_over & (nearest == number))]
        if stack and stack.is_two_sided:
            marks = [body for body in marks if body.box[0, 2] > TOUCH]
        pieces.append(FoundPiece(base, tuple(marks), is_face_down, terraces))
    return pieces


def _front_of(tile: FoundPiece, sort: Sort) -> Front:
    """The marks that a tile shows, without its rim."""
    area = sort.body.area(Side.FRONT)
    marks_in = area.intersection if sort.stack.marked[0].has_marks else area.difference
    return [marks_in(section) for section in tile.sections]


def _backs_differ(tiles: Sequence[FoundPiece], usual: FoundPiece) -> Iterator[Finding]:
    """Compare all that shows of a face-down tile with the usual one: height, back and sides."""

    def back_of(tile: FoundPiece) -> Body:
        solid = tile.base.solid.translate((*-tile.centre[:2], 0))
        if usual.is_face_down:
            return Body(solid.trim_by_plane((0, 0, 1), usual.marks_end + TOUCH))
        return Body(solid.trim_by_plane((0, 0, -1), TOUCH - usual.marks_start))

    wanted = back_of(usual).solid

    def differs(tile: FoundPiece) -> bool:
        back = back_of(tile).solid
        apart = (back - wanted).volume() + (wanted - back).volume()
        return abs(tile.top - usual.top) > TOUCH or apart > 1e-4 * wanted.surface_area()

    return found("backs-differ", [tile.centre for tile in tiles if differs(tile)])
