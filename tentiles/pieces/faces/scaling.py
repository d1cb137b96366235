"""The largest scale at which a shape about the origin stays inside a room."""

from functools import lru_cache

import numpy as np
import shapely

from ...geometry.mesh import Array
from ...geometry.regions import Region, extent

_ORIGIN = shapely.Point(0, 0)
_SLACK = 1e-9


@lru_cache(maxsize=4096)
def hull_of(ink: Region) -> Region:
    """The convex hull, which is all of an ink that decides its scale."""
    return ink.convex_hull


@lru_cache(maxsize=4096)  # the page draws a whole table again for each edit to it
def largest_scale(inks: tuple[Region, ...], room: Region) -> float:
    """The scale at which the hull of the inks first touches the edge of the room.

    That is where a corner of one meets an edge of the other, so rays from the origin find it.
    """
    if not room.contains(_ORIGIN):
        return 0.0
    hull = shapely.GeometryCollection(inks).convex_hull
    seed = _ORIGIN.buffer(1e-6 * max(extent(hull)), quad_segs=1)  # so that the origin is inside
    hull = shapely.GeometryCollection([hull, seed]).convex_hull
    hull_meets_room = _reach(shapely.get_coordinates(hull), room).min()
    room_meets_hull = 1 / _reach(shapely.get_coordinates(room), hull).max()
    return float(min(hull_meets_room, room_meets_hull))


def _reach(directions: Array, region: Region) -> Array:
    """For each direction, how many times its length a ray runs before it leaves the region."""
    rings = shapely.get_rings(shapely.get_parts(region))
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = ring_of[:-1] == ring_of[1:]
    x, y = points[:-1][is_edge].T
    across, along = np.diff(points, axis=0)[is_edge].T
    ray_x, ray_y = directions[:, :1], directions[:, 1:]
    with np.errstate(divide="ignore", invalid="ignore"):  # a ray that is parallel meets nothing
        crossing = ray_x * along - ray_y * across
        on_ray = (x * along - y * across) / crossing
        on_edge = (x * ray_y - y * ray_x) / crossing
        is_met = (on_ray > 0) & (on_edge >= -_SLACK) & (on_edge <= 1 + _SLACK)
    return np.where(is_met, on_ray, np.inf).min(axis=1)
