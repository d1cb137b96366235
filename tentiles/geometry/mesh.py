"""Triangles as plain arrays.

numpy is slow along an axis of three, so the work on large meshes is done on whole columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
_SCRAMBLERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles that share their vertices."""

    vertices: Array  # (n, 3) millimetres
    faces: Array  # (m, 3) indices, anticlockwise seen from outside

    @classmethod
    def welded(cls, corners: Array) -> "Mesh":
        """From (m, 3, 3) corners. Only points that are exactly equal are joined."""
        axes = [corners[:, :, axis].T.copy().ravel() for axis in range(3)]
        with np.errstate(invalid="ignore"):  # a NaN is for the checks to report
            for values in axes:
                values += 0  # turns -0 into 0
        kept, kept_as = _without_most_repeats(axes)
        axes = [values.take(kept) for values in axes]
        order = _vertex_order(*axes)
        x, y, z = (values.take(order) for values in axes)
        is_new = np.ones(len(order), dtype=bool)
        is_new[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1]) | (z[1:] != z[:-1])
        indices = np.empty(len(order), dtype=np.int32)
        indices[order] = np.cumsum(is_new, dtype=np.int32) - 1
        firsts = np.flatnonzero(is_new)
        vertices = np.stack([values.take(firsts) for values in (x, y, z)], axis=1, dtype=np.float64)
        return cls(vertices, np.stack(list(indices.take(kept_as).reshape(3, -1)), axis=1))

    @classmethod
    def joined(cls, meshes: Sequence["Mesh"]) -> "Mesh":
        """Several meshes as one, with no vertex shared between them."""
        if len(meshes) == 1:
            return meshes[0]
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
        return cls(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))

    @property
    def corners(self) -> Array:
        """The (m, 3, 3) points of the triangles."""
        return self.vertices.take(self.faces, axis=0)

    @property
    def has_three_corners(self) -> Array:
        """For each triangle, whether it names three different vertices."""
        first, second, third = self.faces.T
        return (first != second) & (second != third) & (third != first)

    def along(self, axis: int) -> Array:
        """One coordinate of the triangles' corners: a row for each of the three."""
        return self.vertices[:, axis].take(self.faces.T)

    @cached_property
    def area_vectors(self) -> Array:
        """For each triangle, its normal times its area."""
        indices = self.faces.T.astype(np.intp, order="C")
        coordinates = (values.take(indices) for values in self.vertices.T)
        (ax, bx), (ay, by), (az, bz) = (corners[1:] - corners[0] for corners in coordinates)
        doubled = np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
        return (doubled / 2).T

    @cached_property
    def areas(self) -> Array:
        """Of each triangle."""
        x, y, z = self.area_vectors.T
        return np.sqrt(x * x + y * y + z * z)

    @property
    def normals(self) -> Array:
        """For each triangle, the unit vector that points out."""
        return self.area_vectors / np.maximum(self.areas, 1e-30)[:, None]

    @cached_property
    def bounds(self) -> Array:
        """The lowest and the highest corner of the box round the vertices."""
        return box_round(self.vertices)

    def volumes(self, group_of: Array) -> Array:
        """What each group of triangles encloses, with its sign.

        It is measured from a point of the group, so that a far-off small body keeps its sign.
        """
        firsts = self.faces[:, 0].astype(np.intp)
        group_of = group_of.astype(np.intp, copy=False)
        anchors = np.zeros(group_of.max() + 1, dtype=np.intp)
        anchors[group_of] = firsts
        cones = np.zeros(len(firsts))
        for values, areas in zip(self.vertices.T, self.area_vectors.T, strict=True):
            cones += (values.take(firsts) - values[anchors].take(group_of)) * areas
        return np.bincount(group_of, cones) / 3

    def largest_triangles(self, group_of: Array) -> Array:
        """The index of one in each group of triangles, in the order of the groups."""
        order = np.lexsort((self.areas, group_of))
        return order[np.flatnonzero(np.diff(group_of[order], append=-1))]

    def where(self, is_kept: Array) -> "Mesh":
        """The triangles of a mask, with all the vertices."""
        return self if is_kept.all() else Mesh(self.vertices, self.faces.compress(is_kept, axis=0))

    def moved(self, x: float, y: float, z: float = 0) -> "Mesh":
        """The same mesh, shifted."""
        return Mesh(self.vertices + np.array([x, y, z]), self.faces)

    def transformed(self, matrix: Array) -> "Mesh":
        """By a 4 x 4 matrix. A mirror image keeps its outside out."""
        if np.array_equal(matrix, np.eye(4)):
            return self
        faces = self.faces[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else self.faces
        return Mesh(self.vertices @ matrix[:3, :3].T + matrix[:3, 3], faces)

    def without_spare_vertices(self) -> "Mesh":
        """With only the vertices that its triangles use."""
        is_used = np.zeros(len(self.vertices), dtype=bool)
        is_used[self.faces.ravel().astype(np.intp)] = True
        return self if is_used.all() else self.only(slice(None))

    def only(self, faces: Any) -> "Mesh":
        """Some of the triangles, by mask, slice or index, with just their vertices."""
        used, renumbered = np.unique(self.faces[faces], return_inverse=True)
        return Mesh(self.vertices[used], renumbered.reshape(-1, 3))


def box_round(points: Array) -> Array:
    """The lowest and the highest corner."""
    return np.array([[axis.min() for axis in points.T], [axis.max() for axis in points.T]])


def sorted_with_order(keys: Array) -> tuple[Array, Array]:
    """Whole numbers from 0 up, sorted; and where each stood."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    # With its position in its low bits, a key needs only a sort, which is far quicker than argsort.
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def _without_most_repeats(axes: Sequence[Array]) -> tuple[Array, Array]:
    """Some of the points, and for every point which of those it equals.

    A vertex is a corner six times or so. One pass through a hash table spares sorting them all.
    """
    count = len(axes[0])
    hashes = np.zeros(count, dtype=np.uint64)
    for values, scrambler in zip(axes, _SCRAMBLERS, strict=True):
        hashes ^= values.view(f"u{values.itemsize}")
        hashes *= scrambler
    bits = max(count.bit_length() - 1, 1)
    hashes >>= np.uint64(64 - bits)
    slots = hashes.view(np.int64)
    positions = np.arange(count)
    table = np.empty(1 << bits, dtype=np.intp)
    table[slots] = positions
    twins = table.take(slots)
    differs = np.zeros(count, dtype=bool)
    for values in axes:
        differs |= values.take(twins) != values
    strangers = np.flatnonzero(differs)
    twins[strangers] = strangers
    kept = np.flatnonzero(twins == positions)
    positions[kept] = np.arange(len(kept))
    return kept, positions.take(twins)


def _vertex_order(x: Array, y: Array, z: Array) -> Array:
    """Equal points come together. Built files and the places of findings follow this order."""
    if x.dtype != np.float32:
        return np.lexsort((x, y, z))
    order = np.arange(len(x))
    for values in (z, y, x):
        _, further = sorted_with_order(values.view(np.uint32).take(order).astype(np.int64))
        order = order.take(further)
    return order
