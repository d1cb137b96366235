"""Sound bodies in their places, and how they meet."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..geometry.mesh import Array, Mesh
from ..geometry.regions import Region, from_section
from .neighbours import TooManyPairs, overlapping_pairs
from .topology import solid_of

TOUCH = 0.01  # mm
_VISITS = 20  # comparisons that each triangle may take part in
_LEAST_COST = 100  # of a comparison, in triangles
_FILM = 1e-3  # mm: shared volume thinner than this is rounding between bodies that touch


class Body:
    """One connected solid, where it stands in the file."""

    def __init__(self, solid: Any) -> None:
        self.solid = solid  # a manifold3d.Manifold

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

    def point_inside(self) -> Array:
        """A point of its material, which the middle of its box need not be."""
        largest = Body(max(self.solid.decompose(), key=lambda solid: solid.volume()))
        z = largest.box[:, 2].mean()
        section = largest.section(z)
        if section.is_empty:
            return largest.mesh.vertices[0]
        return np.array([*section.point_on_surface().coords[0], z])


class LoneBody(Body):
    """A mesh that is one sound shell. It becomes a solid only if a rule has to cut it."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.box = mesh.bounds

    @cached_property
    def solid(self) -> Any:
        """As manifold3d has it."""
        return solid_of(self.mesh)


def near_pairs(bodies: Sequence[Body], gap: float) -> Iterator[tuple[Body, Body]]:
    """Those whose boxes are within a gap. Raises TooManyPairs if the work would outgrow them."""
    if len(bodies) < 2:
        return
    boxes = np.array([body.box for body in bodies]).reshape(-1, 2, 3)
    costs = [body.solid.num_tri() + _LEAST_COST for body in bodies]
    budget = 1_000_000 + _VISITS * sum(costs)
    for pairs in overlapping_pairs(boxes[:, 0] - gap, boxes[:, 1] + gap):
        for one, other in sorted(pairs.tolist()):
            budget -= costs[one] + costs[other]
            if budget < 0:
                raise TooManyPairs
            yield bodies[one], bodies[other]


def shared_volume(one: Body, other: Body) -> Body | None:
    """What two bodies have in common; None if they touch at most."""
    depths = np.minimum(one.box[1], other.box[1]) - np.maximum(one.box[0], other.box[0])
    if (depths <= 0).any():
        return None
    shared = one.solid ^ other.solid
    return Body(shared) if shared.volume() > _FILM * shared.surface_area() / 2 else None
