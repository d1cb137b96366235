"""Which level sections of a body are worth measuring for thin features.

Where a section is thin, two stretches of its outline lie close together and face nearly opposite
ways. Looking for that takes a few sorts for all sections at once, and measuring takes far longer.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from ..geometry.mesh import Array, Mesh
from ..geometry.raster import runs

_DIRECTIONS = 32  # round the compass, each a bit of a mask
_LEAST_TURN = 10  # directions between stretches that are opposed: more than a square corner's 8
_MOST_POINTS = 2_000_000


class Cuts(NamedTuple):
    """The stretches of outline where some heights cut triangles, one entry for each."""

    section: Array  # which of the heights
    triangle: Array
    starts: Array  # a row of X and a row of Y
    ends: Array

    @property
    def lengths(self) -> Array:
        """Of each stretch."""
        return np.hypot(*(self.ends - self.starts))


def may_be_narrow(mesh: Mesh, heights: Array, width: float) -> Array:
    """For each of some rising heights. False only if nothing there is narrower than `width`."""
    cuts = level_cuts(mesh, heights)
    section, triangle, starts, ends = cuts
    spacing = width / 2
    counts = (cuts.lengths // spacing).astype(np.int64) + 1
    if max(counts.sum(), np.ptp(mesh.bounds, axis=0).max() / spacing) > _MOST_POINTS:
        return np.ones(len(heights), dtype=bool)
    stretch, step = runs(counts)
    share = (step + 0.5) / counts.take(stretch)
    points = starts.take(stretch, axis=1) + share * (ends - starts).take(stretch, axis=1)
    # Points that stand for places within `width` of each other are in neighbouring cells.
    cells = ((points - mesh.bounds[0, :2, None]) / (width + spacing)).astype(np.int64)
    facings = _facings(mesh.area_vectors[triangle]).take(stretch)
    is_narrow = np.zeros(len(heights), dtype=bool)
    is_narrow[_sections_with_opposites(section.take(stretch), cells, facings)] = True
    return is_narrow


def level_cuts(mesh: Mesh, heights: Array) -> Cuts:
    """The outlines of a mesh at some rising heights."""
    heights_below = np.searchsorted(heights, mesh.vertices[:, 2]).take(mesh.faces.T)
    first = heights_below.min(axis=0)
    triangle, step = runs(heights_below.max(axis=0) - first)
    section = first.take(triangle) + step
    corners = mesh.vertices.take(mesh.faces.take(triangle, axis=0), axis=0)
    z = heights.take(section)
    is_above = corners[:, :, 2] > z[:, None]
    # The corner that is alone on its side. Both of its edges are cut.
    lone = np.where(is_above[:, 0] == is_above[:, 1], 2, is_above[:, 0] == is_above[:, 2])
    rows = np.arange(len(triangle))
    tip = corners[rows, lone].T
    others = (corners[rows, (lone + turn) % 3].T for turn in (1, 2))
    start, end = (tip + (other - tip) * ((z - tip[2]) / (other[2] - tip[2])) for other in others)
    return Cuts(section, triangle, start[:2], end[:2])


def _facings(normals: Array) -> Array:
    angles = np.arctan2(normals[:, 1], normals[:, 0])
    return np.rint(angles / (2 * np.pi) * _DIRECTIONS).astype(np.int64) % _DIRECTIONS


def _sections_with_opposites(section: Array, cells: Array, facings: Array) -> Array:
    """Those in which some block of two cells by two holds opposed facings."""
    if not len(section):
        return section
    side = int(cells.max()) // 2 + 2
    found = []
    for across, along in product((0, 1), repeat=2):
        column = (cells[0] + across) // 2
        row = (cells[1] + along) // 2
        blocks = (section * side + column) * side + row
        keys = np.sort(blocks * _DIRECTIONS + facings)
        blocks = keys // _DIRECTIONS
        firsts = np.flatnonzero(np.diff(blocks, prepend=-1))
        masks = np.bitwise_or.reduceat(1 << (keys - blocks * _DIRECTIONS), firsts)
        found.append(blocks[firsts[_has_opposites(masks)]] // side**2)
    return np.concatenate(found)


def _has_opposites(masks: Array) -> Array:
    twice_round = masks << _DIRECTIONS | masks
    opposed = np.zeros_like(masks)
    for turn in range(_LEAST_TURN, _DIRECTIONS // 2 + 1):
        opposed |= twice_round >> turn
    return (masks & opposed) != 0
