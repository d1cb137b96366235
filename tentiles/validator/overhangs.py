"""Surface that faces down and lies on nothing, unless a printer can span it with straight lines."""

from collections.abc import Iterator, Sequence

import manifold3d
import numpy as np
import shapely

from ..geometry.layers import LONGEST_BRIDGE
from ..geometry.mesh import Array
from ..geometry.regions import Region, islands
from .bodies import TOUCH, Body
from .findings import Finding, found

_ANCHOR = 0.1  # mm: an edge of a ceiling this near to a wall rests on it
_EDGE_STEP = 1.0  # mm: edges are judged in lengths of at most this
_SAMPLES = 300  # points of one ceiling, roughly
_ANGLES = np.radians(np.arange(0, 180, 15))
_STEEPEST = np.sin(np.radians(50))
_LEAST_OVERHANG = 1.0  # mm² on one body
_FIRST_LAYER = 0.2  # mm: what is this near the bed is printed on it
_MOST_CEILINGS = 50  # heights of one body at which bridges are looked for, the largest first


def unbridged(ceiling: Region, walls: Region) -> tuple[Array, float]:
    """Points of a flat ceiling that no bridge covers, and the area that they stand for.

    `walls` is the material just below the ceiling. A point is covered if it lies on a straight
    line, no longer than LONGEST_BRIDGE, that rests on a wall at both ends.
    """
    anchors = walls.buffer(_ANCHOR, quad_segs=2)
    shapely.prepare(anchors)
    places = [np.zeros((0, 2))]
    area = 0.0
    for island in islands(ceiling.difference(walls)):
        if _is_narrow_pocket(island, anchors):
            continue
        points = _samples(island)
        uncovered = _uncovered(points, island, anchors)
        places.append(uncovered)
        area += island.area * len(uncovered) / len(points)
    return np.concatenate(places), area


def _is_narrow_pocket(island: Region, anchors: Region) -> bool:
    """The usual case, answered at once: walls all round, and narrow enough one way."""
    if not anchors.covers(island.boundary):
        return False
    corners = shapely.get_coordinates(shapely.oriented_envelope(island))
    return bool(np.linalg.norm(np.diff(corners, axis=0), axis=1).min() <= LONGEST_BRIDGE)


def _samples(island: Region) -> Array:
    """Points spread evenly over it, of which the first is well inside."""
    x0, y0, x1, y1 = island.bounds
    step = max(np.sqrt(island.area / _SAMPLES), (x1 - x0) / _SAMPLES, (y1 - y0) / _SAMPLES)
    x, y = np.meshgrid(np.arange(x0 + step / 2, x1, step), np.arange(y0 + step / 2, y1, step))
    is_inside = shapely.contains_xy(island, x, y)
    grid = np.column_stack([x[is_inside], y[is_inside]])
    return np.concatenate([shapely.get_coordinates(island.point_on_surface()), grid])


def _uncovered(points: Array, island: Region, anchors: Region) -> Array:
    outline = island.simplify(0.01)
    edges = _edges(outline.segmentize(_EDGE_STEP))
    rests = shapely.contains_xy(anchors, *edges.mean(axis=1).T)
    if not rests.any():
        return points
    for angle in _directions(outline):
        along = np.array([np.cos(angle), np.sin(angle)])
        points = points[~_is_spanned(points, along, edges, rests)]
    return points


def _edges(outline: Region) -> Array:
    """The (n, 2, 2) ends of the edges of all its rings."""
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(outline)]
    return np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])


def _directions(outline: Region) -> Array:
    """All round, and along its longest edges, which a bridge with open sides has to follow."""
    steps = np.diff(_edges(outline), axis=1)[:, 0]
    longest = steps[np.argsort(-np.linalg.norm(steps, axis=1))[:4]]
    return np.concatenate([np.arctan2(longest[:, 1], longest[:, 0]), _ANGLES])


def _is_spanned(points: Array, along: Array, edges: Array, rests: Array) -> Array:
    """For each point, whether the line through it soon meets an edge that rests, both ways."""
    point, edge, distances = _meetings(points, along, edges)
    length = np.zeros(len(points))
    both_rest = np.ones(len(points), dtype=bool)
    for reaches in (distances, -distances):
        nearest = np.full(len(points), np.inf)
        np.minimum.at(nearest, point, np.where(reaches >= 0, reaches, np.inf))
        length += nearest
        both_rest[point[(reaches == nearest[point]) & ~rests[edge]]] = False
    return both_rest & (length <= LONGEST_BRIDGE)


def _meetings(points: Array, along: Array, edges: Array) -> tuple[Array, Array, Array]:
    """Wherever the line through a point meets an edge: the two, and the distance along it."""
    across = np.array([-along[1], along[0]])
    offsets = points @ across
    order = np.argsort(offsets)
    start, end = (edges @ across).T
    first = np.searchsorted(offsets[order], np.minimum(start, end))
    counts = np.searchsorted(offsets[order], np.maximum(start, end)) - first
    edge = np.repeat(np.arange(len(edges)), counts)
    step = np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    point = order[first[edge] + step]
    share = (offsets[point] - start[edge]) / (end - start)[edge]
    near, far = (edges @ along)[edge].T
    return point, edge, near + share * (far - near) - (points @ along)[point]


def overhang(body: Body, neighbours: Sequence[Body], floor: float) -> Iterator[Finding]:
    """A finding if a body needs support. It may lie on its `neighbours`; the bed is at `floor`."""
    mesh = body.mesh
    faces_down = mesh.area_vectors[:, 2] < -_STEEPEST * mesh.areas
    is_raised = mesh.along(2).max(axis=0) > floor + _FIRST_LAYER + TOUCH
    underside = mesh.where(faces_down & is_raised)
    areas = underside.areas.copy()
    if areas.sum() < _LEAST_OVERHANG:
        return
    corners = underside.corners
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
