"""Triangles as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles that share their vertices."""

    vertices: Array  # (n, 3) millimetres
    faces: Array  # (m, 3) indices, anticlockwise seen from outside

    @classmethod
    def welded(cls, corners: Array) -> "Mesh":
        """From (m, 3, 3) corners. Only points that are exactly equal are joined."""
        with np.errstate(invalid="ignore"):  # a NaN is for the checks to report
            points = corners.reshape(-1, 3) + corners.dtype.type(0)  # turns -0 into 0
        if points.dtype == np.float32:  # two sort keys, not three
            bits = points.view(np.uint32)
            x_and_y = (bits[:, 0].astype(np.uint64) << np.uint64(32)) | bits[:, 1]
            order = np.lexsort((bits[:, 2], x_and_y))
        else:
            order = np.lexsort(points.T)
        points = points[order]
        is_new = np.ones(len(points), dtype=bool)
        is_new[1:] = (points[1:] != points[:-1]).any(axis=1)
        indices = np.empty(len(points), dtype=np.int32)
        indices[order] = np.cumsum(is_new, dtype=np.int32) - 1
        return cls(points[is_new].astype(np.float64), indices.reshape(-1, 3))

    @classmethod
    def joined(cls, meshes: Sequence["Mesh"]) -> "Mesh":
        """Several meshes as one, with no vertex shared between them."""
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
        return cls(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))

    @property
    def corners(self) -> Array:
        """The (m, 3, 3) points of the triangles."""
        return self.vertices[self.faces]

    @property
    def has_three_corners(self) -> Array:
        """For each triangle, whether it names three different vertices."""
        return np.all(self.faces != np.roll(self.faces, 1, axis=1), axis=1)

    @property
    def area_vectors(self) -> Array:
        """For each triangle, its normal times its area."""
        first = self.vertices[self.faces[:, 0]]
        to_second = self.vertices[self.faces[:, 1]] - first
        to_third = self.vertices[self.faces[:, 2]] - first
        return np.cross(to_second, to_third) / 2

    @property
    def normals(self) -> Array:
        """For each triangle, the unit vector that points out."""
        vectors = self.area_vectors
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)

    @cached_property
    def bounds(self) -> Array:
        """The lowest and the highest corner of the box round the vertices."""
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    def moved(self, x: float, y: float, z: float = 0) -> "Mesh":
        """The same mesh, shifted."""
        return Mesh(self.vertices + np.array([x, y, z]), self.faces)

    def transformed(self, matrix: Array) -> "Mesh":
        """By a 4 x 4 matrix. A mirror image keeps its outside out."""
        if np.array_equal(matrix, np.eye(4)):
            return self
        faces = self.faces[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else self.faces
        return Mesh(self.vertices @ matrix[:3, :3].T + matrix[:3, 3], faces)

    def only(self, faces: Any) -> "Mesh":
        """Some of the triangles, by mask, slice or index, with just their vertices."""
        used, renumbered = np.unique(self.faces[faces], return_inverse=True)
        return Mesh(self.vertices[used], renumbered.reshape(-1, 3))
