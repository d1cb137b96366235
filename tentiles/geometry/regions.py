"""Flat shapes, in shapely: the few operations that marks, models and checks share."""

from typing import Any, TypeAlias

import numpy as np
import shapely
from shapely import affinity

Region: TypeAlias = shapely.Geometry


def islands(region: Region) -> list[Region]:
    """The separate polygons of a region."""
    return [
        part
        for part in shapely.get_parts(region)
        if part.geom_type == "Polygon" and not part.is_empty
    ]


def holes(region: Region) -> list[Region]:
    return [shapely.Polygon(ring) for island in islands(region) for ring in island.interiors]


def extent(region: Region) -> tuple[float, float]:
    x0, y0, x1, y1 = region.bounds
    return x1 - x0, y1 - y0


def centred(region: Region) -> Region:
    x0, y0, x1, y1 = region.bounds
    return affinity.translate(region, -(x0 + x1) / 2, -(y0 + y1) / 2)


def scaled(region: Region, factor: float) -> Region:
    return affinity.scale(region, factor, factor, origin=(0, 0))


def rounded_rectangle(width: float, depth: float, radius: float) -> Region:
    x, y = width / 2 - radius, depth / 2 - radius
    return shapely.box(-x, -y, x, y).buffer(radius)


def from_section(section: Any) -> Region:
    """A manifold3d cross-section as a region."""
    polygons = []
    for part in section.decompose():
        rings = sorted(
            (np.asarray(r) for r in part.to_polygons()), key=lambda r: -shapely.Polygon(r).area
        )
        if rings:
            polygons.append(shapely.Polygon(rings[0], rings[1:]))
    return shapely.union_all(shapely.make_valid(polygons, method="structure", keep_collapsed=False))
