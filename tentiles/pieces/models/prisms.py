"""Flat marks given height, and joined to a body's mesh or to its CadQuery solid.

Marks lie wholly within level faces of their body. So a mesh needs no boolean operation: it gets
the marks' walls, and its level faces are triangulated again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from ...geometry.mesh import Array, Mesh
from ...geometry.regions import Region, islands
from ..stack import BODY, Part
from .kernel import compound, extruded, stacked

if TYPE_CHECKING:
    from cadquery import Shape

DECIMALS = 4  # of a millimetre: the grid that 3MF text and STL floats both keep


class Prism(NamedTuple):
    """A region between two heights, which is added to a colour or cut from it."""

    slot: int
    region: Region
    low: float
    high: float
    is_cut: bool

    @property
    def volume(self) -> float:
        """What it adds to its colour, in mm³. A cut's is negative."""
        volume = self.region.area * (self.high - self.low)
        return -volume if self.is_cut else volume


def joined_solid(part: Part, bare: Shape | None, prisms: Sequence[Prism]) -> Shape:
    """A part's solid with its prisms. `bare` is None for a part that is nothing but marks."""

    def solids(*, is_cut: bool) -> list[Shape]:
        chosen = [prism for prism in prisms if prism.is_cut == is_cut]
        return [solid for prism in chosen for solid in extruded(*prism[1:4])]

    if bare is None:
        return compound(solids(is_cut=False))
    cuts = solids(is_cut=True)
    carved = bare.cut(*cuts) if cuts else bare
    if part == BODY:
        return stacked(carved, solids(is_cut=False))
    return compound([*carved.Solids(), *solids(is_cut=False)])


def joined_corners(bare: Mesh | None, prisms: Sequence[Prism]) -> Array:
    """The (n, 3, 3) triangles of a part's mesh with its prisms."""
    triangles = []
    facing_up: dict[float, list[Region]] = defaultdict(list)
    facing_down: dict[float, list[Region]] = defaultdict(list)
    for _, region, low, high, is_cut in prisms:
        region = shapely.transform(region, lambda points: points.round(DECIMALS))
        triangles.append(_walls(shapely.orient_polygons(region, exterior_cw=is_cut), low, high))
        facing_up[low if is_cut else high].append(region)
        facing_down[high if is_cut else low].append(region)
    levels = tuple(sorted({*facing_up, *facing_down}))
    if bare:
        others, level_faces = _opened(bare, levels)
        triangles.append(others)
        for z, (upward, downward) in level_faces.items():
            facing_up[z].append(upward)
            facing_down[z].append(downward)
    for z in levels:
        upward, downward = (shapely.MultiPolygon(islands(by[z])) for by in (facing_up, facing_down))
        triangles.append(_level(upward.difference(downward), z))
        triangles.append(_level(downward.difference(upward), z)[:, ::-1])
    return np.concatenate(triangles)


@lru_cache(maxsize=64)
def _opened(mesh: Mesh, levels: Sequence[float]) -> tuple[Array, dict[float, list[Region]]]:
    """The triangles that lie at none of the levels; and at each, what faces up and what down."""
    corners = mesh.corners
    upwards = mesh.area_vectors[:, 2]
    is_kept = np.ones(len(corners), dtype=bool)
    level_faces = {}
    for z in levels:
        is_level = (corners[:, :, 2] == z).all(axis=1)
        is_kept &= ~is_level
        level_faces[z] = [
            shapely.union_all(shapely.polygons(corners[is_level & is_facing, :, :2]))
            for is_facing in (upwards > 0, upwards < 0)
        ]
    return corners[is_kept], level_faces


def _walls(region: Region, low: float, high: float) -> Array:
    """Two triangles on each edge, facing to the right of the way that its ring runs."""
    rings = shapely.get_rings(shapely.get_parts(region))
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = ring_of[:-1] == ring_of[1:]
    starts = points[:-1][is_edge]
    ends = points[1:][is_edge]
    lower = np.stack([_at(starts, low), _at(ends, low), _at(ends, high)], axis=1)
    upper = np.stack([_at(starts, low), _at(ends, high), _at(starts, high)], axis=1)
    return np.concatenate([lower, upper])


def _level(region: Region, z: float) -> Array:
    """Triangles that fill a region and face up."""
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(region))
    return _at(shapely.get_coordinates(triangles), z).reshape(-1, 4, 3)[:, :3]


def _at(points: Array, z: float) -> Array:
    return np.column_stack([points, np.full(len(points), z)])
