"""Faces with any number of sides, as OBJ and PLY have them, and their triangles."""

import manifold3d
import numpy as np

from ..mesh import Array, Mesh
from ..raster import runs

_LEAST_SHARE = 1e-6  # of a face's area: a smaller triangle of it is a line


def triangulated(vertices: Array, corners: Array, sides: Array) -> Mesh:
    """`corners` lists the vertices of one face after another, and `sides` how many each has.

    A face becomes a fan from its first corner, unless that would fold over or leave a mere line.
    """
    firsts = np.cumsum(sides) - sides
    face_of, step = runs(sides - 2)
    hub = firsts[face_of]
    triangles = corners[np.column_stack([hub, hub + step + 1, hub + step + 2])]
    if len(triangles) == len(sides):
        return Mesh(vertices, triangles)
    with np.errstate(all="ignore"):  # a NaN is for the checks to report
        areas = Mesh(vertices, triangles).area_vectors
        normals = np.column_stack([np.bincount(face_of, column) for column in areas.T])[face_of]
        shares = (areas * normals).sum(axis=1) / (normals * normals).sum(axis=1)
    is_folded = (shares < _LEAST_SHARE) & np.isfinite(shares)
    for face in np.unique(face_of[is_folded]):
        ring = corners[firsts[face] :][: sides[face]]
        start = firsts[face] - 2 * face
        triangles[start:][: len(ring) - 2] = ring[_clipped_ears(vertices[ring], normals[start])]
    return Mesh(vertices, triangles)


def _clipped_ears(ring: Array, normal: Array) -> Array:
    """The triangles of one face, as positions in its ring of points."""
    axis = np.abs(normal).argmax()
    plane = [(axis + 1) % 3, (axis + 2) % 3]
    flat = ring[:, plane if normal[axis] > 0 else plane[::-1]]
    return np.asarray(manifold3d.triangulate([np.ascontiguousarray(flat)], allow_convex=False))
