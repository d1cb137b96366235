"""Pieces, and plates of them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..geometry.area import Area
from ..geometry.layers import Layers
from ..geometry.mesh import Array, Mesh


@dataclass(frozen=True, eq=False)
class Piece:
    """One distinct thing to print, meshed once."""

    name: str
    value: int | None
    parts: tuple[Mesh, ...]  # the whole; or the body and the marks
    layers: Layers

    @cached_property
    def whole(self) -> Mesh:
        return Mesh.joined(self.parts)

    @property
    def footprint(self) -> Area:
        (x0, y0, _), (x1, y1, _) = self.whole.bounds.tolist()
        return Area(x0, y0, x1, y1)

    @cached_property
    def spool_of_face(self) -> Array:
        """For each triangle of `whole`, 0 for the first colour and 1 for the second."""
        if len(self.parts) > 1:
            return np.repeat([0, 1], [len(part.faces) for part in self.parts])
        above = self.whole.corners[:, :, 2].mean(axis=1) > self.layers.model_thickness + 1e-3
        return (above & bool(self.layers.marks)).astype(int)


class Placement(NamedTuple):
    piece: Piece
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Plate:
    name: str  # safe as a file name
    kind: str  # tiles, box, lid, counters or bowl
    placements: tuple[Placement, ...]
    colours: tuple[str, ...]  # in the order of printing
    player: str = ""
    copies: int = 1
    tower: Area | None = None  # kept free for the wipe tower

    @property
    def pieces(self) -> Counter[Piece]:
        return Counter(placement.piece for placement in self.placements)

    @property
    def layers(self) -> Layers:
        return self.placements[0].piece.layers

    @property
    def has_parts(self) -> bool:
        return len(self.placements[0].piece.parts) > 1

    @property
    def has_change(self) -> bool:
        """Whether someone must change the filament."""
        return len(self.colours) > 1 and not self.has_parts
