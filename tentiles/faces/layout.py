"""Scale a set's marks to the tile, and centre each by its ink."""

import math

import shapely

from ..design.derived import details
from ..design.parameters import Design
from ..errors import DesignError
from ..geometry.regions import Region, centred, extent, islands, rounded_rectangle, scaled

TOLERANCE = 0.01  # mm between a curve and its polygon
_AUTO_HEIGHT = 0.55  # of the tile's side
_PINCH = 0.004  # mm
_MOST_CORNERS = 4000


def field(design: Design) -> Region:
    """The part of the face that marks may use."""
    detail = details(design)
    border = detail.rim_inset + (detail.rim_width + 1.5 * design.nozzle if design.rim else 0)
    border = max(border, 2 * design.nozzle)
    return rounded_rectangle(design.size, design.size, detail.corner_radius).buffer(-border)


def lay_out(design: Design, inks: list[Region], thicken: float) -> list[Region]:
    """The marks in millimetres, about the tile's centre, all at one scale."""
    inks = [centred(ink) for ink in inks]
    tallest = max(extent(ink)[1] for ink in inks)
    room = field(design).buffer(-thicken / 2 - TOLERANCE)
    if room.is_empty or extent(room)[0] < 2:
        remedy = "a larger size or a finer nozzle" + (", or no rim" if design.rim else "")
        raise DesignError(
            f"size: a {design.size:g} mm tile has no room for a mark. Use {remedy}.", "size"
        )
    most = largest_scale(inks, room) * tallest + thicken
    height = design.mark_size
    if height is None:
        roomy = (
            largest_scale(inks, scaled(room, 0.92)) * tallest + thicken
        )  # keeps wide marks off the rim
        height = min(_AUTO_HEIGHT * design.size, roomy)
    elif height > most:
        raise DesignError(
            f"mark_size: {height:g} mm marks do not fit this tile. "
            f"Use at most {math.floor(most * 10) / 10:g} mm, or a larger size.",
            "mark_size",
        )
    if thicken > height / 2:
        raise DesignError(
            f"thicken: it would drown the marks. Use under {height / 2:.1f} mm.", "thicken"
        )
    return [finished(scaled(ink, (height - thicken) / tallest), thicken) for ink in inks]


def largest_scale(inks: list[Region], room: Region) -> float:
    """The scale at which the centred inks just fit a convex room."""
    hull = shapely.GeometryCollection(inks).convex_hull
    low, high = 0.0, 2 * max(extent(room)) / max(extent(hull))
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if room.covers(scaled(hull, middle)) else (low, middle)
    return low


def finished(ink: Region, thicken: float) -> Region:
    """Ready to model: thickened, with few corners, and no two outlines meeting in a point."""
    ink = ink.buffer(thicken / 2 + _PINCH, quad_segs=8).buffer(-_PINCH, join_style="mitre")
    ink = shapely.set_precision(ink.simplify(TOLERANCE), 0.001)
    ink = shapely.MultiPolygon([_without_specks(part) for part in islands(ink)])
    if ink.is_empty:
        raise DesignError("size: the marks are too small to print. Use a larger size.", "size")
    if shapely.get_num_coordinates(ink) > _MOST_CORNERS:
        raise DesignError(
            "font: its outlines are too intricate to model. Use a plainer font.", "font"
        )
    return shapely.normalize(ink)


def _without_specks(polygon: Region) -> Region:
    """Overlapping strokes leave holes of no width where they almost meet."""
    rings = [
        ring for ring in polygon.interiors if not shapely.Polygon(ring).buffer(-TOLERANCE).is_empty
    ]
    return shapely.Polygon(polygon.exterior, rings)
