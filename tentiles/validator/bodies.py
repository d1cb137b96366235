"""Sound bodies in their places, and the rules about how they meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..geometry.mesh import Array, Mesh
from ..geometry.regions import Region, from_section
from .findings import Finding, found
from .neighbours import TooManyPairs, meeting_pairs

MOST_BODIES = 5000
MOST_TRIANGLES_AS_SOLIDS = 2_000_000
TOUCH = 0.01  # mm
MOST_OVERLAPS = 100
_VISITS = 20  # comparisons that each triangle may take part in
_LEAST_COST = 100  # of a comparison, in triangles
_FILM = 1e-3  # mm: shared volume thinner than this is rounding between bodies that touch


@dataclass(frozen=True, eq=False)
class Body:
    """One connected solid, where it stands in the file."""

    solid: Any  # a manifold3d.Manifold

    @cached_property
    def box(self) -> Array:
        """Its lowest and its highest corner."""
        return np.array(self.solid.bounding_box()).reshape(2, 3)

    @cached_property
    def mesh(self) -> Mesh:
        """Its surface."""
        mesh = self.solid.to_mesh64()
        return Mesh(np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, dtype=np.int64))

    def section(self, z: float) -> Region:
        """Its cross-section at a height."""
        return from_section(self.solid.slice(z))


def near_pairs(bodies: Sequence[Body]) -> Iterator[tuple[Body, Body]]:
    """Those whose boxes meet. Raises TooManyPairs if the work would outgrow their triangles."""
    boxes = np.array([body.box for body in bodies]).reshape(-1, 2, 3)
    costs = [body.solid.num_tri() + _LEAST_COST for body in bodies]
    budget = 1_000_000 + _VISITS * sum(costs)
    for pairs in meeting_pairs(boxes[:, 0] - TOUCH, boxes[:, 1] + TOUCH):
        for one, other in sorted(pairs.tolist()):
            budget -= costs[one] + costs[other]
            if budget < 0:
                raise TooManyPairs
            yield bodies[one], bodies[other]


def overlap(one: Body, other: Body) -> Iterator[Finding]:
    """A finding if the two share volume."""
    shared = Body(one.solid ^ other.solid)
    is_thick = shared.solid.volume() > _FILM * shared.solid.surface_area() / 2
    return found("overlapping-bodies", [shared.box.mean(axis=0)] if is_thick else [])
