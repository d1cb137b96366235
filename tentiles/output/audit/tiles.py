"""What the geometry of a plate shows: its pieces, their marks, and where the marks begin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from shapely import affinity

from ...geometry.mesh import Array
from ...geometry.regions import Region, turned_over
from ...pieces.inventory import Batch
from ...pieces.piece import Piece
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


def front_of(tile: FoundPiece, blank: Piece) -> Region:
    """The marks that a tile shows, without its rim."""
    band = blank.stack.marked
    if band and band.has_marks:
        return blank.mark_area.intersection(tile.second_colour)
    return blank.mark_area.difference(tile.second_colour)


def backs_differ(tiles: Sequence[FoundPiece], usual: FoundPiece) -> Iterator[Finding]:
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
