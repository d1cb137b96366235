"""Make an ink ready to model: thickened, with few corners, and no outlines that meet in a point."""

import numpy as np
import shapely

from ...errors import DesignError
from ...geometry.regions import Region, islands

TOLERANCE = 0.01  # mm between a curve and its polygon
_PINCH = 0.004  # mm: outlines that are nearer than this touch
_WELD = 0.04  # mm: the radius of the spot that joins them
_GRID = 0.001  # mm
_MOST_CORNERS = 4000


def finished(ink: Region, thicken: float, field: str) -> Region:
    """The ink as it is modelled. If it is too intricate, the parameter `field` is refused."""
    ink = ink.buffer(thicken / 2 + _PINCH, quad_segs=8).buffer(-_PINCH, join_style="mitre")
    ink = _tidy(ink.simplify(TOLERANCE))
    if ink.is_empty:
        raise DesignError("size: the marks are too small to print. Use a larger size.", "size")
    if shapely.get_num_coordinates(ink) > _MOST_CORNERS:
        cause = "its outlines are too intricate to model"
        raise DesignError(f"{field}: {cause}. Use a plainer font or picture.", field)
    return shapely.normalize(_welded(ink))


def _tidy(ink: Region) -> Region:
    on_grid = shapely.set_precision(ink, _GRID)
    return shapely.MultiPolygon([_without_specks(island) for island in islands(on_grid)])


def _without_specks(island: Region) -> Region:
    """Overlapping strokes leave holes of no width where they almost meet."""
    rings = [ring for ring in island.interiors if not _is_speck(ring)]
    return shapely.Polygon(island.exterior, rings)


def _is_speck(ring: Region) -> bool:
    return shapely.Polygon(ring).buffer(-TOLERANCE).is_empty


def _welded(ink: Region) -> Region:
    """Outlines that touch, as a pixel font's squares do, would share an edge in the solid."""
    spots = [point.buffer(_WELD, quad_segs=2) for point in _touching_corners(ink)]
    if not spots:
        return ink
    return _tidy(shapely.union_all([ink, *spots]))


def _touching_corners(ink: Region) -> list[Region]:
    """The corners of each ring that touch another ring."""
    rings = shapely.get_rings(shapely.get_parts(ink))
    corners, owners = shapely.get_coordinates(rings, return_index=True)
    points = shapely.points(corners)
    near, ring = shapely.STRtree(rings).query(points, "dwithin", distance=_GRID / 2)
    return list(points[np.unique(near[owners[near] != ring])])
