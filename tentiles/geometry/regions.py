"""Flat shapes, in shapely: the few operations that marks, models and checks share.

Thin strokes are found by rolling a disc of the nozzle's width through a shape. What it cannot reach
is either a tip (a serif, a sharp corner), which nobody misses, or a stroke.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely
from shapely import affinity

Region: TypeAlias = shapely.Geometry
_CONVEX = 0.98  # of its hull
SAME = 0.03  # mm between outlines that count as the same
_LONGEST_NECK = 2.0  # in disc widths: a thin link up to this long is only a pinch
_LONGEST_TIP = 6.0  # in disc widths: a thin end, up to this long, is a tip
_LARGEST_TIP = 0.15  # of its island's area
_TOUCH = 0.01  # mm
_DOUBT = 0.003  # mm: more than a buffer is off by
_MARGIN = 0.1  # of a length, since part of a shape can have a longer outline than the whole


def islands(region: Region) -> list[Region]:
    """The separate polygons of a region."""
    members = shapely.get_parts(region)
    is_polygon = shapely.get_type_id(members) == shapely.GeometryType.POLYGON
    return list(members[is_polygon & ~shapely.is_empty(members)])


def joined(regions: Sequence[Region]) -> Region:
    """The union of some regions. It is quick if none touches another, as with most letters."""
    parts = shapely.get_parts(np.array(regions, dtype=object))
    parts = parts[~shapely.is_empty(parts)]
    one, other = shapely.STRtree(parts).query(parts)
    if shapely.intersects(parts[one[one < other]], parts[other[one < other]]).any():
        return shapely.union_all(parts)
    return shapely.MultiPolygon(list(parts))


def holes(region: Region) -> list[Region]:
    """What each island of a region encloses."""
    return [shapely.Polygon(ring) for island in islands(region) for ring in island.interiors]


def extent(region: Region) -> tuple[float, float]:
    """The width and the height of its bounds."""
    x0, y0, x1, y1 = region.bounds
    return x1 - x0, y1 - y0


def centred(region: Region) -> Region:
    """Moved so that the middle of its bounds is the origin."""
    x0, y0, x1, y1 = region.bounds
    return affinity.translate(region, -(x0 + x1) / 2, -(y0 + y1) / 2)


def middle_of(region: Region) -> tuple[float, float]:
    """Where a mark looks centred: the centroid, or in a shape with bays its roomiest place."""
    middle = region.centroid
    if region.area < _CONVEX * region.convex_hull.area:
        middle = shapely.get_point(shapely.maximum_inscribed_circle(region, 0.01), 0)
    return round(middle.x, 3) + 0.0, round(middle.y, 3) + 0.0


def scaled(region: Region, factor: float) -> Region:
    """About the origin."""
    return affinity.scale(region, factor, factor, origin=(0, 0))


def rounded_rectangle(width: float, depth: float, radius: float) -> Region:
    """About the origin."""
    x = width / 2 - radius
    y = depth / 2 - radius
    return shapely.box(-x, -y, x, y).buffer(radius)


def from_section(section: Any) -> Region:
    """A manifold3d cross-section as a region."""
    polygons = []
    for island in section.decompose():
        rings = [shapely.linearrings(np.asarray(ring)) for ring in island.to_polygons()]
        rings.sort(key=lambda ring: -shapely.polygons(ring).area)  # the outer one first
        if rings:
            polygons.append(shapely.Polygon(rings[0], rings[1:]))
    return shapely.union_all(shapely.make_valid(polygons, method="structure", keep_collapsed=False))


def turned_over(region: Region) -> Region:
    """A shape on a piece, after the piece is turned over as a book's page is."""
    return affinity.scale(region, -1, 1, origin=(0, 0))


def are_alike(one: Region, other: Region) -> bool:
    """Whether two outlines are the same, as far as meshes keep them."""
    return one.symmetric_difference(other).buffer(-SAME).is_empty


def thin_strokes(region: Region, width: float) -> list[Region]:
    """The strokes that are narrower than `width`."""
    return _lost(islands(region), width, ends=True)


def thin_gaps(region: Region, width: float) -> list[Region]:
    """The counters, and the gaps between strokes, that are narrower than `width`."""
    around = region.envelope.buffer(2 * width, join_style="mitre").difference(region)
    return _lost(islands(around), width, ends=False)


def narrowest_stroke(region: Region, width: float) -> float:
    """The width of the thinnest stroke, given that it is below `width`."""
    low = 0.0
    high = width
    while high - low > 0.004:
        middle = (low + high) / 2
        if thin_strokes(region, middle):
            high = middle
        else:
            low = middle
    return low


def _lost(shapes: list[Region], width: float, *, ends: bool) -> list[Region]:
    """What a rolling disc cannot reach: a whole island, a long link, or with `ends` a long end.

    The rest are tips, such as serifs and sharp corners, and are ignored.
    """
    doubtful = _doubtful(np.array(shapes, dtype=object), width)
    return [piece for island in doubtful for piece in _lost_of(island, width, ends=ends)]


def _doubtful(shapes: Any, width: float) -> list[Region]:
    """The islands in which a disc may miss more than tips.

    This disc is a little too wide, and has corners. It is quicker, and never reaches further.
    """
    centres = shapely.buffer(shapes, -width / 2 - _DOUBT, join_style="mitre", mitre_limit=1.5)
    reached = shapely.buffer(centres, width / 2 + _TOUCH, quad_segs=3)
    missed, island_of = shapely.get_parts(shapely.difference(shapes, reached), return_index=True)
    is_large = _may_be_lost(missed, shapely.area(shapes)[island_of], (1 - _MARGIN) * width)
    return list(shapes[np.unique(island_of[is_large])])


def _may_be_lost(pieces: Any, island_areas: Any, width: float) -> Any:
    """For each piece that a disc missed, whether it is too long or too large to be a mere tip."""
    is_long = shapely.length(pieces) / 2 > (_LONGEST_NECK + 1) * width
    return is_long | (shapely.area(pieces) > _LARGEST_TIP * island_areas)


def _lost_of(island: Region, width: float, *, ends: bool) -> list[Region]:
    reached = island.buffer(-width / 2).buffer(width / 2 + _TOUCH)
    if reached.is_empty:
        return [island]
    missed = np.array(islands(island.difference(reached)), dtype=object)
    lost = []
    for piece in missed[_may_be_lost(missed, island.area, width)]:
        if piece.length < width:
            continue
        roots = islands(piece.buffer(_TOUCH).intersection(reached))
        if len(roots) > 1:
            if piece.length / 2 > (_LONGEST_NECK + 1) * width:
                lost.append(piece)
        elif ends and (
            piece.area > _LARGEST_TIP * island.area
            or not reached.buffer(_LONGEST_TIP * width).covers(piece)
        ):
            lost.append(piece)
    return lost
