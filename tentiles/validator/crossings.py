"""Triangles of one body that pass through each other.

trimesh, manifold3d and lib3mf have no such test.
"""

from collections.abc import Iterator

import numpy as np

from ..geometry.mesh import Array, Mesh
from .findings import Finding, found
from .neighbours import TooManyPairs, overlapping_boxes
from .topology import Topology

MOST_TRIANGLES_CROSSED = 200_000
_PAIRS_PER_TRIANGLE = 100
_DEPTH = 1e-3  # mm: shallower than this is rounding


def self_intersections(shape: Topology) -> Iterator[Finding]:
    """Raises TooManyPairs if the work would outgrow the triangles."""
    if _is_star_shaped(shape.sound):
        return iter(())
    normals = shape.sound.normals
    pairs = _straddling_pairs(shape.sound, normals)
    one, other = pairs.T
    in_one_shell = shape.shell_of[one] == shape.shell_of[other]
    pairs = pairs[in_one_shell | shape.is_cavity[one] | shape.is_cavity[other]]
    if not len(pairs):
        return iter(())
    corners = shape.sound.corners
    pairs = pairs[np.lexsort(pairs.T[::-1])]
    places = [np.zeros((0, 3))]
    is_crossed = np.zeros(len(corners), dtype=bool)
    for batch in np.array_split(pairs, len(pairs) // 100_000 + 1):
        one, other = batch.T
        crosses, points = _crossings(corners[one], normals[one], corners[other], normals[other])
        places.append(points[crosses])
        is_crossed[batch[crosses]] = True
    return found("self-intersection", np.concatenate(places), marks=corners[is_crossed])


def _is_star_shaped(mesh: Mesh) -> bool:
    """Whether every ray from the middle of a closed mesh meets it just once, so that none cross.

    That is so if all triangles face away from the middle, and fill the view from there once over.
    """
    middle = mesh.bounds.mean(axis=0)
    points = (mesh.vertices - middle).T.copy()
    cones = (points.take(mesh.faces[:, 0], axis=1) * mesh.area_vectors.T).sum(axis=0)
    if cones.min() <= 0:
        return False
    reaches = np.sqrt((points * points).sum(axis=0))
    points /= np.maximum(reaches, 1e-30)
    corners = mesh.faces.T.astype(np.intp, order="C")
    a, b, c = (points.take(corner, axis=1) for corner in corners)
    spans = 2 * cones / reaches.take(corners).prod(axis=0)
    solid_angles = 2 * np.arctan2(spans, 1 + (a * b + (a + b) * c).sum(axis=0))
    return round(solid_angles.sum() / (4 * np.pi)) == 1


def _straddling_pairs(mesh: Mesh, normals: Array) -> Array:
    """The pairs in which each triangle has corners on both sides of the other's plane.

    That cannot be if their boxes only touch, which rules out all the triangles of a level face.
    """
    inner = np.flatnonzero(~_lies_in_a_side_of_the_box(mesh))
    faces = mesh.faces.take(inner, axis=0)
    normals = normals.T.take(inner, axis=1).T
    corners = mesh.vertices.take(faces, axis=0).reshape(-1, 9)
    offsets = np.einsum("ij,ij->i", corners[:, :3], normals)
    planes = np.ascontiguousarray(np.column_stack([normals, offsets]))
    budget = 1_000_000 + _PAIRS_PER_TRIANGLE * len(mesh.faces)
    kept = [np.zeros((0, 2), dtype=np.int64)]
    for one, other in overlapping_boxes(mesh.vertices, faces.T):
        budget -= len(one)
        if budget < 0:
            raise TooManyPairs
        for _ in range(2):
            left = np.flatnonzero(_straddle(corners.take(one, axis=0), planes.take(other, axis=0)))
            one, other = other.take(left), one.take(left)
        kept.append(np.column_stack([one, other]))
    return np.sort(inner[np.concatenate(kept)], axis=1)


def _lies_in_a_side_of_the_box(mesh: Mesh) -> Array:
    """For each triangle. Nothing of the mesh lies beyond such a one, so nothing crosses it."""
    sides = np.zeros(len(mesh.vertices), dtype=np.uint8)  # a bit for each of the six
    for bit, limit in enumerate(mesh.bounds.ravel()):
        sides |= (mesh.vertices[:, bit % 3] == limit).view(np.uint8) << bit
    first, second, third = sides.take(mesh.faces.T)
    return np.asarray((first & second & third) != 0)


def _straddle(triangles: Array, planes: Array) -> Array:
    a, b, c, offset = planes.T
    first, second, third = (a * x + b * y + c * z for x, y, z in triangles.T.reshape(3, 3, len(a)))
    is_above = np.maximum(np.maximum(first, second), third) - offset > _DEPTH
    is_below = np.minimum(np.minimum(first, second), third) - offset < -_DEPTH
    return is_above & is_below


def _crossings(
    one: Array, one_normals: Array, other: Array, other_normals: Array
) -> tuple[Array, Array]:
    """Whether they cross, and where: whether their stretches of their planes' line overlap."""
    line = np.cross(one_normals, other_normals)
    line /= np.maximum(np.linalg.norm(line, axis=1, keepdims=True), 1e-30)
    low, high, point = _stretch(one, other[:, :1], other_normals, line)
    other_low, other_high, _ = _stretch(other, one[:, :1], one_normals, line)
    start = np.maximum(low, other_low)
    crosses = np.minimum(high, other_high) - start > _DEPTH
    return crosses, point + (start - low)[:, None] * line


def _stretch(
    triangles: Array, origin: Array, normals: Array, line: Array
) -> tuple[Array, Array, Array]:
    """Where triangles meet planes: both ends as distances along `line`, and the lower's point."""
    heights = np.einsum("ijk,ik->ij", triangles - origin, normals)
    following = np.roll(heights, -1, axis=1)
    cuts = (heights > 0) != (following > 0)
    share = heights / np.where(cuts, heights - following, 1)
    points = triangles + share[:, :, None] * (np.roll(triangles, -1, axis=1) - triangles)
    along = np.einsum("ijk,ik->ij", points, line)
    lowest = np.where(cuts, along, np.inf).argmin(axis=1)
    rows = np.arange(len(line))
    return along[rows, lowest], np.where(cuts, along, -np.inf).max(axis=1), points[rows, lowest]
