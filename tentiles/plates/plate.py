"""Pieces, and plates of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..colours import hex_of
from ..geometry.area import Area
from ..geometry.mesh import Array, Mesh
from ..pieces.batch import Batch, Category, Change, Colours, Filament
from ..pieces.drawn import Drawn
from ..pieces.stack import Part, Stack

_SKIN = 0.002  # mm


@dataclass(frozen=True, eq=False)
class MeshedPiece:
    """One distinct thing to print, meshed once."""

    name: str
    parts: Mapping[Part, Mesh]
    stack: Stack
    look: object = None  # the same for pieces that must look alike face down
    # What a build made it from. A piece that is read from a file has neither.
    drawn: Drawn | None = field(default=None, compare=False)
    bare: Mapping[Part, Mesh] | None = field(default=None, compare=False)  # its body's parts

    @cached_property
    def whole(self) -> Mesh:
        """All the parts' triangles, in the order of the parts."""
        return Mesh.joined(list(self.parts.values()))

    @property
    def footprint(self) -> Area:
        """The bounds seen from above."""
        (x0, y0, _), (x1, y1, _) = self.whole.bounds.tolist()
        return Area(x0, y0, x1, y1)

    @property
    def height(self) -> float:
        """The height of the mesh."""
        return float(self.whole.bounds[1, 2])

    @cached_property
    def slots(self) -> Array:
        """For each triangle of `whole`, the slot of its colour."""
        slots = np.concatenate(
            [np.full(len(mesh.faces), part.slot) for part, mesh in self.parts.items()]
        )
        middles = self.whole.corners[:, :, 2].mean(axis=1)
        just_inside = middles - _SKIN * self.whole.normals[:, 2]
        for layer, slot in self.stack.changes.items():
            slots[just_inside > self.stack.layers.model_bottom_of(layer)] = slot
        return slots


class Placement(NamedTuple):
    """A copy of a piece, with its centre on the bed."""

    piece: MeshedPiece
    colours: Colours
    x: float
    y: float

    @property
    def footprint(self) -> Area:
        """The bounds seen from above, on the bed."""
        return self.piece.footprint.moved(self.x, self.y)


@dataclass(frozen=True, eq=False)
class Plate:
    """One print job. Whatever needs to know about colour asks the plate."""

    name: str  # safe as a file name
    category: Category
    placements: tuple[Placement, ...]
    filaments: tuple[Filament, ...]  # loaded before the start
    changes: tuple[Change, ...]  # made by hand
    player: str = ""
    batch: str = ""  # the name of its batch, if that has no player
    copies: int = 1  # how often to print it
    tower: Area | None = None  # kept free for the wipe tower
    is_by_object: bool = False  # whether each of `groups` is finished before the next is begun

    @classmethod
    def of(cls, batches: Sequence[Batch], name: str, placements: Sequence[Placement]) -> "Plate":
        """With the colours of one batch, or of several players' batches."""
        batch, *others = batches
        if not others:
            return cls(
                name,
                batch.category,
                tuple(placements),
                batch.filaments,
                batch.changes,
                batch.player,
                batch="" if batch.player else batch.name,
            )
        filaments = {filament for shared in batches for filament in shared.filaments}
        return cls(name, batch.category, tuple(placements), tuple(sorted(filaments)), ())

    @property
    def pieces(self) -> Counter[MeshedPiece]:
        """How many there are of each."""
        return Counter(placement.piece for placement in self.placements)

    @property
    def groups(self) -> list[list[Placement]]:
        """The placements of each set of colours."""
        runs = groupby(self.placements, key=lambda placement: placement.colours)
        return [list(run) for _, run in runs]

    @property
    def stack(self) -> Stack:
        """The stack that its pieces share."""
        return self.placements[0].piece.stack

    @property
    def spools(self) -> tuple[str, ...]:
        """Every colour, in the order of printing."""
        loaded = [filament.colour for filament in self.filaments]
        return (*loaded, *(change.colour for change in self.changes))

    @property
    def is_multi_material(self) -> bool:
        """Whether the printer changes between filaments by itself."""
        return self.stack.is_multi_material

    @property
    def footprint(self) -> Area:
        """The bounds of all its pieces."""
        footprints = [placement.footprint for placement in self.placements]
        return Area.around(corner for area in footprints for corner in area.corners)

    @property
    def has_overlapping_bounds(self) -> bool:
        """Whether its rows interlock, so that a rectangle round one piece cuts into another."""
        depth = self.placements[0].footprint.depth + 0.95  # no gap is under 1 mm
        rows = sorted({placement.y for placement in self.placements})
        return any(back - front < depth for front, back in pairwise(rows))

    @property
    def contents(self) -> str:
        """What it holds, such as "15 tiles"."""
        count = len(self.placements)
        return f"{count} {self.category.plural if count > 1 else self.category.singular}"

    def moved(self, x: float, y: float) -> "Plate":
        """The same plate, with everything on it shifted."""
        placements = [copy._replace(x=copy.x + x, y=copy.y + y) for copy in self.placements]
        tower = self.tower.moved(x, y) if self.tower else None
        return replace(self, placements=tuple(placements), tower=tower)

    def filament_of(self, colours: Colours, part: Part) -> Filament:
        """The filament in which a part of a piece of these colours begins."""
        colour = hex_of(colours[part.slot])
        return next(loaded for loaded in self.filaments if hex_of(loaded.colour) == colour)

    @property
    def coloured_pieces(self) -> Counter[tuple[MeshedPiece, Colours]]:
        """How many there are of each piece in each set of colours."""
        return Counter((placement.piece, placement.colours) for placement in self.placements)
