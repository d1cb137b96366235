"""Pieces, and plates of them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..colours import hex_of
from ..geometry.area import Area
from ..geometry.layers import Layers
from ..geometry.mesh import Array, Mesh
from ..pieces.batch import Category, Change, Colours, Filament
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

    @cached_property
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
    """One print job, of pieces that may differ in outline, height and colours.

    Whatever needs to know about colour asks the plate.
    """

    name: str  # safe as a file name
    category: Category
    placements: tuple[Placement, ...]
    # The colour in each slot, from filament 1, if the printer changes filament by itself.
    loaded: tuple[str, ...] = ()
    player: str = ""
    batch: str = ""  # the name that it shares with the rest of its pieces' plates, if nobody's
    copies: int = 1  # how often to print it
    tower: Area | None = None  # kept free for the wipe tower
    is_by_object: bool = False  # whether each of `groups` is finished before the next is begun

    @property
    def pieces(self) -> Counter[MeshedPiece]:
        """How many there are of each."""
        return Counter(placement.piece for placement in self.placements)

    @property
    def groups(self) -> list[list[Placement]]:
        """The placements of each set of colours."""
        groups = defaultdict(list)
        for placement in self.placements:
            groups[tuple(map(hex_of, placement.colours))].append(placement)
        return list(groups.values())

    @property
    def layers(self) -> Layers:
        """The heights of its layers."""
        return self.placements[0].piece.stack.layers

    @property
    def parts(self) -> list[Part]:
        """The parts that any of its pieces has."""
        return sorted({part for piece in self.pieces for part in piece.parts})

    @property
    def second_colour_layer(self) -> int | None:
        """The first layer in which some piece has a second colour."""
        layers = (piece.stack.second_colour_layer for piece in self.pieces)
        return min(filter(None, layers), default=None)

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """Each colour of its pieces, once."""
        names: dict[str, str] = {}
        for colours in dict.fromkeys(placement.colours for placement in self.placements):
            for colour in colours:
                names.setdefault(hex_of(colour), colour)
        return tuple(names.values())

    @cached_property
    def filaments(self) -> tuple[Filament, ...]:
        """The spools that it uses of those which are loaded before the start."""
        used = set(map(hex_of, self.colours))
        slots = enumerate(self.loaded or self.colours[:1], 1)
        return tuple(Filament(number, colour) for number, colour in slots if hex_of(colour) in used)

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """The changes that are made by hand: those of its tallest piece, which the others share."""
        piece, colours = max(self.coloured_pieces, key=lambda pair: pair[0].stack.count)
        changes = piece.stack.changes.items()
        return tuple(Change(self.layers, layer, colours[slot]) for layer, slot in changes)

    @property
    def spools(self) -> tuple[str, ...]:
        """Every colour, in the order of printing."""
        loaded = [filament.colour for filament in self.filaments]
        return (*loaded, *(change.colour for change in self.changes))

    @property
    def is_multi_material(self) -> bool:
        """Whether the printer changes between filaments by itself."""
        return len(self.filaments) > 1

    @property
    def footprint(self) -> Area:
        """The bounds of all its pieces."""
        return Area.around_all(placement.footprint for placement in self.placements)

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
