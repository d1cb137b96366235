"""Outlines that PrusaSlicer loses, because it joins no vertices in an OBJ or a 3MF.

In each layer it follows the triangles that share an edge, which gives stretches of outline. It
strings those together, but takes a string for finished as soon as its two ends are close.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..geometry.mesh import Array, Mesh
from .findings import Finding, found
from .mending import WELD_REACH, first_within_reach
from .narrows import Cuts, level_cuts
from .neighbours import linked_groups

_WIDEST_GAP = 2.0  # mm that the slicer bridges
_SECOND_CUT = 0.325  # mm above the first
_LAYER = 0.3  # mm
_MOST_SECTIONS = 24
_MOST_STRUNG = 2000  # short stretches of one outline; with more it counts as lost
_MOST_LOST = 0.1  # of the length of all outlines, which allows for a pointed tip


def lost_outlines(meshes: Sequence[Mesh], first_cut: float) -> Iterator[Finding]:
    """For the meshes of one object, with their vertices as the file has them."""
    mesh = Mesh.joined(meshes)
    layers = (mesh.along(2).max() - first_cut - _SECOND_CUT) // _LAYER
    chosen = np.unique(np.linspace(0, max(layers, 0), _MOST_SECTIONS).round())
    heights = first_cut + np.array([0, *(_SECOND_CUT + _LAYER * chosen)])
    cuts = level_cuts(mesh, heights)
    is_lost = _is_lost(mesh, cuts, heights)
    has_first_layer = not is_lost[cuts.section == 0].all()
    if not has_first_layer or cuts.lengths[is_lost].sum() > _MOST_LOST * cuts.lengths.sum():
        marks = mesh.corners[np.unique(cuts.triangle[is_lost])]
        yield from found("open-seams", marks.mean(axis=1), marks=marks)


def _is_lost(mesh: Mesh, cuts: Cuts, heights: Array) -> Array:
    """For each cut, whether the slicer makes nothing of its outline."""
    edges, points = _cut_edges(mesh, cuts.triangle, heights[cuts.section])
    stretch_of, is_loose = _chains(edges, cuts.section)
    outline_of, _ = _chains(first_within_reach(mesh.vertices, WELD_REACH)[edges], cuts.section)
    lengths = np.bincount(stretch_of, cuts.lengths)
    ends = points.copy()  # of each stretch, at its first cut
    cut, side = np.nonzero(is_loose)
    ends[stretch_of[cut], side] = points[cut, side]
    stretches = np.unique(stretch_of)
    stretches = stretches[np.lexsort((-lengths[stretches], outline_of[stretches]))]
    is_lost = np.zeros(len(edges), dtype=bool)
    for group in np.split(stretches, np.flatnonzero(np.diff(outline_of[stretches])) + 1):
        if len(group) > 1 and lengths[group[0]] < _WIDEST_GAP:
            kept = 0 if len(group) > _MOST_STRUNG else _longest_loop(*ends[group].T)
            is_lost[outline_of[group[0]]] = kept < lengths[group].sum() / 2
    return is_lost.take(outline_of)


def _cut_edges(mesh: Mesh, triangles: Array, heights: Array) -> tuple[Array, Array]:
    """Each triangle's edge that falls through its height, and the one that rises through it.

    Gives their (n, 2, 2) vertices, and the (n, 2) points where they are cut, as x + iy.
    """
    faces = mesh.faces[triangles]
    is_above = mesh.vertices[faces, 2] > heights[:, None]
    rises = np.roll(is_above, -1, axis=1).astype(int) - is_above
    sides = np.column_stack([rises.argmin(axis=1), rises.argmax(axis=1)])
    edges = np.dstack([np.take_along_axis(faces, (sides + step) % 3, axis=1) for step in (0, 1)])
    x, y, z = np.moveaxis(mesh.vertices[edges], -1, 0)
    flat = x + 1j * y
    share = (heights[:, None] - z[..., 0]) / (z[..., 1] - z[..., 0])
    return edges, flat[..., 0] + share * (flat[..., 1] - flat[..., 0])


def _chains(edges: Array, section: Array) -> tuple[Array, Array]:
    """For each cut: the first of those that it hangs together with, and which edges hang loose."""
    keys = np.column_stack([np.sort(edges.reshape(-1, 2), axis=1), np.repeat(section, 2)])
    order = np.lexsort(keys.T)
    is_shared = (keys[order[1:]] == keys[order[:-1]]).all(axis=1)
    one, other = order[1:][is_shared], order[:-1][is_shared]
    is_loose = np.ones(len(keys), dtype=bool)
    is_loose[one] = is_loose[other] = False
    return linked_groups(len(section), one // 2, other // 2), is_loose.reshape(-1, 2)


def _longest_loop(starts: Array, ends: Array) -> float:
    """The length of the best loop that the slicer strings together, longest stretch first."""
    is_free = np.ones(len(starts), dtype=bool)
    longest = 0.0
    for first in range(len(starts)):
        if not is_free[first]:
            continue
        is_free[first] = False
        last = first
        length = abs(ends[first] - starts[first])
        while True:
            steps = np.where(is_free, np.abs(starts - ends[last]), np.inf)
            nearest = int(steps.argmin())
            gap = abs(starts[first] - ends[last])
            is_stuck = steps[nearest] >= _WIDEST_GAP
            # It goes on only if the next stretch lies even farther off, and this is no loop yet.
            is_too_open = not is_stuck and 0.3 * length <= gap < steps[nearest]
            if gap < _WIDEST_GAP and not is_too_open:
                longest = max(longest, length if last != first else 0)
                break
            if is_stuck:
                break
            is_free[nearest] = False
            last = nearest
            length += steps[nearest] + abs(ends[last] - starts[last])
    return longest
