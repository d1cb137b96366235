"""Which level sections of a body are worth measuring for thin features.

Where a section is thin, two stretches of its outline lie close together and face nearly opposite
ways. Looking for that takes a few sorts for all sections at once, and measuring takes far longer.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from ..geometry.mesh import Array, Mesh, sorted_with_order
from ..geometry.raster import runs

_DIRECTIONS = 32  # round the compass, each a bit of a mask
_LEAST_TURN = 10  # directions between stretches that are opposed: more than a square corner's 8
_MOST_POINTS = 2_000_000
_CORNERS_IN_TURN = np.array([0, 1, 2, 0, 1])


class Cuts(NamedTuple):
    """The stretches of outline where some heights cut triangles, one entry for each."""

    section: Array  # which of the heights
    triangle: Array
    starts: Array  # a row of X and a row of Y
    ends: Array

    @property
    def lengths(self) -> Array:
        """Of each stretch."""
        x, y = self.ends - self.starts
        return np.asarray(np.sqrt(x * x + y * y))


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
    facings = _facings(*mesh.area_vectors.T[:2].take(triangle, axis=1)).take(stretch)
    is_narrow = np.zeros(len(heights), dtype=bool)
    is_narrow[_sections_with_opposites(section.take(stretch), cells, facings)] = True
    return is_narrow


def level_cuts(mesh: Mesh, heights: Array) -> Cuts:
    """The outlines of a mesh at some rising heights."""
    x, y, z = np.ascontiguousarray(mesh.vertices.T)
    heights_below = np.searchsorted(heights, z).astype(np.int16).take(mesh.faces.T)
    first = heights_below.min(axis=0)
    counts = heights_below.max(axis=0) - first
    crossed = np.flatnonzero(counts)
    run, step = runs(counts.take(crossed).astype(np.intp))
    triangle = crossed.take(run)
    section = first.take(triangle) + step
    level = heights.take(section)
    is_above = heights_below.take(triangle, axis=1) > section
    # The corner that is alone on its side. Both of its edges are cut.
    lone = np.where(is_above[0] == is_above[1], 2, is_above[0] == is_above[2])
    corners = mesh.faces.ravel()
    tip, *others = (
        corners.take(3 * triangle + _CORNERS_IN_TURN.take(lone + turn)).astype(np.intp)
        for turn in range(3)
    )
    flat = np.array([x, y])
    tip_flat = flat.take(tip, axis=1)
    tip_z = z.take(tip)
    starts, ends = (
        tip_flat
        + (flat.take(other, axis=1) - tip_flat) * ((level - tip_z) / (z.take(other) - tip_z))
        for other in others
    )
    return Cuts(section, triangle, starts, ends)


def _facings(x: Array, y: Array) -> Array:
    angles = np.arctan2(y, x)
    return np.rint(angles / (2 * np.pi) * _DIRECTIONS).astype(np.int64) & (_DIRECTIONS - 1)


def _sections_with_opposites(section: Array, cells: Array, facings: Array) -> Array:
    """Those in which some block of two cells by two holds opposed facings."""
    if not len(section):
        return section
    side = int(cells.max()) + 3
    filled, masks = _merged((section * side + cells[0]) * side + cells[1], facings)
    section, place = np.divmod(filled, side * side)
    cells = np.array(np.divmod(place, side))
    found = []
    for across, along in product((0, 1), repeat=2):
        blocks = (section * side + (cells[0] + across) // 2) * side + (cells[1] + along) // 2
        blocks, order = sorted_with_order(blocks)
        firsts = np.flatnonzero(np.diff(blocks, prepend=-1))
        in_block = np.bitwise_or.reduceat(masks.take(order), firsts)
        found.append(blocks[firsts[_has_opposites(in_block)]] // side**2)
    return np.concatenate(found)


def _merged(cells: Array, facings: Array) -> tuple[Array, Array]:
    """The different cells, and for each the mask of the facings in it."""
    keys = np.sort(cells * _DIRECTIONS + facings)
    cells = keys // _DIRECTIONS
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    return cells.take(firsts), np.bitwise_or.reduceat(1 << (keys & (_DIRECTIONS - 1)), firsts)


def _has_opposites(masks: Array) -> Array:
    twice_round = masks << _DIRECTIONS | masks
    opposed = np.zeros_like(masks)
    for turn in range(_LEAST_TURN, _DIRECTIONS // 2 + 1):
        opposed |= twice_round >> turn
    return (masks & opposed) != 0
