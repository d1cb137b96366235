"""Sound bodies in their places, and the rules about how they meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..plates.mesh import Array, Mesh
from ..regions import Region, from_section
from .findings import Finding, found
from .neighbours import meeting_pairs

MOST_BODIES = 5000
MOST_TRIANGLES = 2_000_000
TOUCH = 0.01  # mm
_PAIRS_PER_BODY = 20
_FILM = 1e-3  # mm: shared volume thinner than this is rounding between parts that touch


@dataclass(frozen=True, eq=False)
class Body:
    solid: Any  # a manifold3d.Manifold

    @cached_property
    def box(self) -> Array:
        return np.array(self.solid.bounding_box()).reshape(2, 3)

    @cached_property
    def mesh(self) -> Mesh:
        mesh = self.solid.to_mesh64()
        return Mesh(np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, dtype=np.int64))

    def section(self, z: float) -> Region:
        return from_section(self.solid.slice(z))


def near_pairs(bodies: Sequence[Body]) -> list[tuple[Body, Body]]:
    boxes = np.array([body.box for body in bodies]).reshape(-1, 2, 3)
    batches = meeting_pairs(boxes[:, 0] - TOUCH, boxes[:, 1] + TOUCH, 1000 + _PAIRS_PER_BODY * len(bodies))
    return [(bodies[one], bodies[other]) for pairs in batches for one, other in sorted(pairs.tolist())]


def overlapping_bodies(pairs: Sequence[tuple[Body, Body]]) -> Iterator[Finding]:
    shared = (one.solid ^ other.solid for one, other in pairs)
    thick = [Body(part) for part in shared if part.volume() > _FILM * part.surface_area() / 2]
    return found("overlapping-bodies", [part.box.mean(axis=0) for part in thick])
