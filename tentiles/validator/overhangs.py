"""Surface that faces down, lies on nothing and is no short bridge."""

from collections.abc import Iterator, Sequence

import manifold3d
import numpy as np
import shapely

from ..geometry.mesh import Array, Mesh
from .bodies import TOUCH, Body
from .bridges import unbridged
from .findings import Finding, found

_STEEPEST = np.sin(np.radians(50))
_LEAST_OVERHANG = 1.0  # mm² on one body
_FIRST_LAYER = 0.2  # mm: what is this near the bed is printed on it
_MOST_CEILINGS = 50  # heights of one body at which bridges are looked for, the largest first


def overhang(body: Body, neighbours: Sequence[Body], floor: float) -> Iterator[Finding]:
    """A finding if a body needs support. It may lie on its `neighbours`; the bed is at `floor`."""
    mesh = body.mesh
    faces_down = mesh.normals[:, 2] < -_STEEPEST
    is_raised = mesh.corners[:, :, 2].max(axis=1) > floor + _FIRST_LAYER + TOUCH
    underside = Mesh(mesh.vertices, mesh.faces[faces_down & is_raised])
    corners = underside.corners
    areas = np.linalg.norm(underside.area_vectors, axis=1)
    if areas.sum() < _LEAST_OVERHANG:
        return
    places = corners.mean(axis=1)
    areas[_lies_on(places, neighbours)] = 0
    for ceiling in _ceilings(corners, areas):
        places[ceiling], areas[ceiling] = _left_by_bridges(corners[ceiling], [body, *neighbours])
    if areas.sum() >= _LEAST_OVERHANG:
        worst_first = np.argsort(-areas)[: np.count_nonzero(areas)]
        yield from found("overhang", places[worst_first], marks=corners[worst_first])


def _lies_on(places: Array, neighbours: Sequence[Body]) -> Array:
    if not neighbours:
        return np.zeros(len(places), dtype=bool)
    solids = [neighbour.solid for neighbour in neighbours]
    under = manifold3d.Manifold.batch_boolean(solids, manifold3d.OpType.Add)
    return np.array(under.winding_number(places - (0, 0, 2 * TOUCH))) != 0


def _ceilings(corners: Array, areas: Array) -> Iterator[Array]:
    """The level triangles at each height where some of them hang free."""
    heights = corners[:, :, 2]
    level = np.flatnonzero(np.ptp(heights, axis=1) <= TOUCH)
    level = level[np.argsort(heights[level, 0])]
    groups = np.split(level, np.flatnonzero(np.diff(heights[level, 0]) > TOUCH) + 1)
    groups.sort(key=lambda group: -areas[group].sum())
    return (group for group in groups[:_MOST_CEILINGS] if areas[group].any())


def _left_by_bridges(corners: Array, bodies: Sequence[Body]) -> tuple[Array, Array]:
    """For each triangle of a ceiling: a place on it, and the area of it that needs support."""
    below = corners[:, :, 2].min() - 2 * TOUCH
    walls = shapely.union_all([body.section(below) for body in bodies])
    triangles = shapely.polygons(corners[:, :, :2])
    points, area = unbridged(shapely.union_all(triangles), walls)
    places = corners.mean(axis=1)
    if not len(points):
        return places, np.zeros(len(corners))
    tree = shapely.STRtree(triangles)
    point, triangle = tree.query_nearest(shapely.points(points), all_matches=False)
    places[triangle, :2] = points[point]
    return places, np.bincount(triangle, minlength=len(corners)) * area / len(points)
