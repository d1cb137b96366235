"""Triangles of one body that pass through each other.

trimesh, manifold3d and lib3mf have no such test.
"""

from collections.abc import Iterator

import numpy as np

from ..geometry.mesh import Array
from .findings import Finding, found
from .neighbours import TooManyPairs, meeting_pairs
from .topology import Topology

MOST_TRIANGLES_CROSSED = 200_000
_PAIRS_PER_TRIANGLE = 100
_DEPTH = 1e-3  # mm: shallower than this is rounding


def self_intersections(shape: Topology) -> Iterator[Finding]:
    """Raises TooManyPairs if the work would outgrow the triangles."""
    corners = shape.sound.corners
    normals = shape.sound.normals
    budget = 1_000_000 + _PAIRS_PER_TRIANGLE * len(corners)
    places = [np.zeros((0, 3))]
    for pairs in meeting_pairs(corners.min(axis=1), corners.max(axis=1)):
        budget -= len(pairs)
        if budget < 0:
            raise TooManyPairs
        one, other = pairs.T
        in_one_shell = shape.shell_of[one] == shape.shell_of[other]
        one, other = pairs[in_one_shell | shape.is_cavity[one] | shape.is_cavity[other]].T
        for _ in range(2):  # each must have corners on both sides of the other's plane
            heights = np.einsum("ijk,ik->ij", corners[one] - corners[other, :1], normals[other])
            straddles = (heights.max(axis=1) > _DEPTH) & (heights.min(axis=1) < -_DEPTH)
            one, other = other[straddles], one[straddles]
        places.append(_crossings(corners[one], normals[one], corners[other], normals[other]))
    return found("self-intersection", np.concatenate(places))


def _crossings(one: Array, one_normals: Array, other: Array, other_normals: Array) -> Array:
    """Each covers a stretch of the line where their planes meet. They cross if these overlap."""
    line = np.cross(one_normals, other_normals)
    line /= np.maximum(np.linalg.norm(line, axis=1, keepdims=True), 1e-30)
    low, high, point = _stretch(one, other[:, :1], other_normals, line)
    other_low, other_high, _ = _stretch(other, one[:, :1], one_normals, line)
    start = np.maximum(low, other_low)
    crosses = np.minimum(high, other_high) - start > _DEPTH
    return (point + (start - low)[:, None] * line)[crosses]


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
