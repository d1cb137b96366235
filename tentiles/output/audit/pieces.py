"""The pieces that a plate's geometry shows: whether they are all there, and alike face down."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from shapely import affinity

from ...design.kit import Drawn
from ...geometry.mesh import Array
from ...geometry.regions import Region, are_alike, turned_over
from ...pieces.piece import Batch, Category, Inventory, Piece
from ...validator.bodies import TOUCH, Body
from ...validator.findings import Finding, Verdict, found
from ..manifest import PlateEntry


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """A piece as found on a plate: its main body, and the bodies of its marks."""

    base: Body
    tops: tuple[Body, ...]

    @property
    def centre(self) -> Array:
        """Of the base."""
        return self.base.box.mean(axis=0)

    @property
    def top(self) -> float:
        """The whole piece's height."""
        return max(body.box[1, 2] for body in (self.base, *self.tops))

    @property
    def marks_start(self) -> float:
        """The height at which the second colour begins."""
        if self.tops:
            return min(body.box[0, 2] for body in self.tops)
        heights = self.base.mesh.vertices[:, 2]
        return float(heights[heights < self.top - TOUCH].max(initial=0))

    @property
    def marks_end(self) -> float:
        """The height at which the second colour ends."""
        return max(body.box[1, 2] for body in self.tops or [self.base])

    @property
    def is_face_down(self) -> bool:
        """Whether its marks lie on the bed."""
        return bool(self.tops) and self.marks_start <= TOUCH

    @property
    def second_colour(self) -> Region:
        """What is printed in the second colour, about the piece's centre, seen from the front."""
        z = (self.marks_start + self.marks_end) / 2
        region = shapely.union_all([body.section(z) for body in self.tops or [self.base]])
        region = affinity.translate(region, -self.centre[0], -self.centre[1])
        return turned_over(region) if self.is_face_down else region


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
        """Any of them, for the stack that they share; None if the design has none."""
        return self.batches[0] if self.batches else None


def check_counts(
    plates: Sequence[PlateFile],
    spares: Sequence[PlateFile],
    inventory: Inventory,
    drawn: Drawn,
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
    marked = _marked_categories(inventory)
    is_shared = any(len(file.batches) > 1 for file in plates)  # their filaments say whose they are
    wanted = _wanted(inventory, marked, drawn, is_shared)
    for suffix in (".3mf", ".stl"):
        actual = _counted([file for file in plates if file.path.suffix == suffix], marked, drawn)
        for name in sorted(actual | wanted):
            if actual[name] != wanted[name]:
                detail = (
                    f"the {suffix} plates hold {actual[name]} of {name}, "
                    f"and the design has {wanted[name]}"
                )
                difference = abs(actual[name] - wanted[name])
                verdict.add([Finding("tile-count", difference, detail=detail)])


def check_backs(files: Sequence[PlateFile], inventory: Inventory) -> None:
    """Hold every tile against the one of median volume."""
    marked = _marked_categories(inventory)
    of_tiles = [file for file in files if file.entry.kind in marked]
    tiles = [piece for file in of_tiles for piece in file.pieces or ()]
    if not tiles:
        return
    tiles.sort(key=lambda tile: tile.base.solid.volume())
    usual = tiles[len(tiles) // 2]
    for file in of_tiles:
        file.verdict.add(_backs_differ(file.pieces or (), usual))


def _marked_categories(inventory: Inventory) -> dict[str, Category]:
    """By name, those of playing pieces that show marks."""
    marked = [batch.category for batch in inventory if batch.stack.marked]
    return {category.name: category for category in marked if category.is_played}


def _owned(player: str, piece: str) -> str:
    return f"{player}'s {piece}" if player else piece


def _wanted(
    inventory: Inventory, marked: Mapping[str, Category], drawn: Drawn, is_shared: bool
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for batch in inventory:
        for lot in batch.lots:
            name = batch.category.name
            if name in marked:
                piece = lot.piece.name if drawn else batch.category.singular
                name = _owned("" if is_shared else batch.player, piece)
            counts[name] += lot.amount
    return counts


def _counted(
    files: Sequence[PlateFile], marked: Mapping[str, Category], drawn: Drawn
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in files:
        entry = file.entry
        for piece in file.pieces or ():
            name = entry.kind
            if name in marked:
                name = _owned(entry.player, _name_of(piece, marked[name], drawn))
            counts[name] += entry.copies
    return counts


def _name_of(piece: FoundPiece, category: Category, drawn: Drawn) -> str:
    if not drawn:
        return category.singular
    front = _front_of(piece, next(iter(drawn.values())).blank)
    names = (name for name, own in drawn.items() if are_alike(front, own.front))
    return next(names, f"{category.singular} with an unknown mark")


def pieces_in(bodies: Sequence[Body]) -> list[FoundPiece]:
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
    for base in bases:
        low, high = base.box[:, :2]
        is_over = ((low < centres) & (centres < high)).all(axis=1)
        pieces.append(FoundPiece(base, tuple(tops[index] for index in np.flatnonzero(is_over))))
    return pieces


def _front_of(tile: FoundPiece, blank: Piece) -> Region:
    """The marks that a tile shows, without its rim."""
    band = blank.stack.marked
    if band and band.has_marks:
        return blank.mark_area.intersection(tile.second_colour)
    return blank.mark_area.difference(tile.second_colour)


def _backs_differ(tiles: Sequence[FoundPiece], usual: FoundPiece) -> Iterator[Finding]:
    """Compare all that shows of a face-down tile with the usual one: height, back and sides."""

    def back_of(tile: FoundPiece) -> Body:
        solid = tile.base.solid.translate((*-tile.centre[:2], 0))
        if usual.is_face_down:
            return Body(solid.trim_by_plane((0, 0, 1), usual.marks_end + TOUCH))
        return Body(solid.trim_by_plane((0, 0, -1), TOUCH - usual.marks_start))

    wanted = back_of(usual).solid

    def differs(tile: FoundPiece) -> bool:
        own = back_of(tile).solid
        apart = (own - wanted).volume() + (wanted - own).volume()
        return abs(tile.top - usual.top) > TOUCH or apart > 1e-4 * wanted.surface_area()

    return found("backs-differ", [tile.centre for tile in tiles if differs(tile)])
