"""How a mesh's triangles meet. The cost is one sort of their sides."""

from collections.abc import Iterator

import numpy as np

from ..geometry.mesh import Array, Mesh, sorted_with_order
from ..geometry.raster import runs
from .findings import Finding, found
from .neighbours import linked_groups


class Edges:
    """The triangles' sides, sorted so that the sides of one edge are neighbours.

    An edge is given as the position of its first side. trimesh's `is_watertight` and manifold3d's
    status say only yes or no, and a finding needs the kind of fault, a count and a place.
    """

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        starts = mesh.faces.ravel()
        ends = np.column_stack([mesh.faces[:, corner] for corner in (1, 2, 0)]).ravel()
        keys = np.minimum(starts, ends).astype(np.int64)
        keys *= len(mesh.vertices)
        keys += np.maximum(starts, ends)
        keys, sides = sorted_with_order(keys)
        self.sides = sides.astype(np.int32)  # 3 * triangle + corner
        self._directions = (2 * (starts < ends).view(np.int8) - 1).take(sides)
        is_first = np.ones(len(keys) + 1, dtype=bool)
        np.not_equal(keys[1:], keys[:-1], out=is_first[1:-1])
        borders = np.flatnonzero(is_first)
        firsts = borders[:-1]
        uses = borders[1:] - firsts
        self.open = firsts[uses == 1]
        self.paired = firsts[uses == 2]
        self.crowded = firsts[uses > 2]
        run_alike = self._directions[1:] == self._directions[:-1]
        self.miswound = self.paired[run_alike.take(self.paired)]
        faces = sides // 3
        self.pairs = faces.take(self.paired), faces[1:].take(self.paired)  # their triangles
        # All the sides of the crowded edges, and for each which of them it belongs to.
        self._crowd_of, step = runs(uses[uses > 2])
        self._crowd_sides = self.crowded[self._crowd_of] + step
        # Where closed bodies touch, as many sides run one way as the other.
        self._is_uneven = np.bincount(self._crowd_of, self._directions[self._crowd_sides]) != 0

    @property
    def leaks(self) -> int:
        """How many edges keep the surface from having a clear inside."""
        return len(self.open) + len(self.miswound) + int(self._is_uneven.sum())

    def face_at(self, positions: Array) -> Array:
        """The triangles that sides belong to."""
        return self.sides.take(positions) // 3

    def ends(self, positions: Array) -> Array:
        """The two vertices of each side."""
        face, corner = np.divmod(self.sides[positions], 3)
        faces = self.mesh.faces
        return np.column_stack([faces[face, corner], faces[face, (corner + 1) % 3]])

    def found(
        self, rule: str, positions: Array, *, detail: str = "", harmless: bool = False
    ) -> Iterator[Finding]:
        """A finding for some edges."""
        points = self.mesh.vertices[self.ends(positions)]
        marks = points[:, [0, 1, 1]]
        return found(rule, points.mean(axis=1), detail=detail, marks=marks, harmless=harmless)

    def keys(self, positions: Array) -> Array:
        """A number for each edge, the same in any mesh with these vertices."""
        low, high = np.sort(self.ends(positions), axis=1).astype(np.int64).T
        return low << 32 | high

    def findings(self, original: "Edges | None" = None) -> Iterator[Finding]:
        """For each kind of faulty edge. One that was crowded in the `original` mesh is no hole."""
        if not (len(self.open) or len(self.crowded) or len(self.miswound)):
            return
        original = original or self
        was_crowded = np.isin(self.keys(self.open), original.keys(original.crowded))
        yield from self.found("open-edges", self.open[~was_crowded])
        uneven = np.concatenate([self.crowded[self._is_uneven], self.open[was_crowded]])
        wall = "edges have more than two triangles, and those do not pair up into closed bodies"
        yield from self.found("non-manifold-edges", uneven, detail=wall)
        yield from self.found("non-manifold-edges", self.crowded[~self._is_uneven], harmless=True)
        yield from self.found("inconsistent-winding", self.miswound)

    def leaking_faces(self) -> Array:
        """Triangles of every shell that has one of the `leaks`."""
        uneven = self._crowd_sides[self._is_uneven[self._crowd_of]]
        return self.face_at(np.concatenate([self.open, self.miswound, uneven]))

    def patches(self) -> Array:
        """For each triangle, the first of those that it reaches across edges with two sides."""
        return linked_groups(len(self.mesh.faces), *self.pairs)

    def shells(self, patch_of: Array) -> Array:
        """Each triangle's shell, counted from 0.

        At a crowded edge, a patch that closes by itself stays apart, and the others are joined.
        """
        count = len(patch_of)
        if not patch_of.any():
            return patch_of
        if len(self.crowded):
            keys = self._crowd_of * count + patch_of[self.face_at(self._crowd_sides)]
            meetings, meeting_of = np.unique(keys, return_inverse=True)
            is_loose = np.bincount(meeting_of, self._directions[self._crowd_sides]) != 0
            crowd, patch = np.divmod(meetings[is_loose], count)
            at_one_edge = crowd[:-1] == crowd[1:]
            joined = linked_groups(count, patch[:-1][at_one_edge], patch[1:][at_one_edge])
            patch_of = joined[patch_of]
        is_first = patch_of == np.arange(count)
        return (np.cumsum(is_first, dtype=np.int32) - 1).take(patch_of)
