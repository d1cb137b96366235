"""Make a flat shape ready to model: few corners, all on a grid, and no outlines that touch."""

import numpy as np
import shapely

from ...errors import refusal
from ...geometry.regions import Region, islands

TOLERANCE = 0.01  # mm between a curve and its polygon
_PINCH = 0.004  # mm: outlines that are nearer than this touch
_WELD = 0.04  # mm: the radius of the spot that joins them
_MOST_WELDS = 3
_GRID = 0.001  # mm
_MOST_CORNERS = 40_000


def finished(ink: Region, thicken: float, field: str) -> Region:
    """An ink, thickened and ready to model. If it is too intricate, `field` is refused."""
    ink = ink.buffer(thicken / 2 + _PINCH, quad_segs=8).buffer(-_PINCH, join_style="mitre")
    ink = ink.simplify(TOLERANCE)
    if shapely.get_num_coordinates(ink) > _MOST_CORNERS:
        cause = "its outlines are too intricate to model"
        raise refusal(field, f"{cause}. Use a plainer font or picture.")
    ink = tidied(ink)
    if ink.is_empty:
        raise refusal("size", "the marks are too small to print. Use a larger size.")
    return ink


def tidied(region: Region) -> Region:
    """The same shape on the grid, with a spot of ink wherever two outlines meet in a point.

    Outlines that touch, as a pixel font's squares do, would share an edge in the solid.
    """
    region = _on_grid(region)
    for _ in range(_MOST_WELDS):  # a spot can touch an outline in its turn
        spots = [point.buffer(_WELD, quad_segs=2) for point in _touching_corners(region)]
        if not spots:
            break
        region = _on_grid(shapely.union_all([region, *spots]))
    return shapely.normalize(region)


def _on_grid(region: Region) -> Region:
    snapped = shapely.set_precision(shapely.set_precision(region, _GRID), 0)
    return shapely.MultiPolygon([_without_specks(island) for island in islands(snapped)])


def _without_specks(island: Region) -> Region:
    """Overlapping strokes leave holes of no width where they almost meet."""
    rings = [ring for ring in island.interiors if not _is_speck(ring)]
    return shapely.Polygon(island.exterior, rings)


def _is_speck(ring: Region) -> bool:
    return shapely.Polygon(ring).buffer(-TOLERANCE).is_empty


def _touching_corners(region: Region) -> list[Region]:
    """The corners of each ring that touch another ring."""
    rings = shapely.get_rings(shapely.get_parts(region))
    corners, owners = shapely.get_coordinates(rings, return_index=True)
    points = shapely.points(corners)
    near, ring = shapely.STRtree(rings).query(points, "dwithin", distance=_GRID / 2)
    return list(points[np.unique(near[owners[near] != ring])])
