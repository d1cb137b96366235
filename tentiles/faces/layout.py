"""Scale a set's marks to the tile, and centre each by its ink."""

import math

import shapely

from ..design.design import Design
from ..errors import DesignError, curable
from ..geometry.regions import Region, centred, extent, islands, scaled
from .face import blank_face

TOLERANCE = 0.01  # mm between a curve and its polygon
_AUTO_HEIGHT = 0.55  # of the tile's side
_AUTO_ROOM = 0.92  # of the mark area, which keeps wide marks off the rim
_SMALLEST_ROOM = 2.0  # mm
_PINCH = 0.004  # mm
_MOST_CORNERS = 4000


def lay_out(design: Design, inks: list[Region], thicken: float) -> list[Region]:
    """The marks in millimetres, about the tile's centre, all at one scale."""
    inks = [centred(ink) for ink in inks]
    tallest = max(extent(ink)[1] for ink in inks)
    room = _room(design, thicken)
    height = design.mark_size
    if height is None:
        roomy = largest_scale(inks, scaled(room, _AUTO_ROOM)) * tallest + thicken
        height = min(_AUTO_HEIGHT * design.size, roomy)
    else:
        _require_height(height, most=largest_scale(inks, room) * tallest + thicken)
    if thicken > height / 2:
        remedy = f"Use under {height / 2:.1f} mm."
        raise DesignError(f"thicken: it would drown the marks. {remedy}", "thicken")
    scale = (height - thicken) / tallest
    return [finished(scaled(ink, scale), thicken) for ink in inks]


def _room(design: Design, thicken: float) -> Region:
    """Where the ink may lie before it is thickened."""
    room = blank_face(design).mark_area.buffer(-thicken / 2 - TOLERANCE)
    if room.is_empty or extent(room)[0] < _SMALLEST_ROOM:
        remedy = "a larger size or a finer nozzle"
        if design.rim:
            remedy += ", or no rim"
        cause = f"a {design.size:g} mm tile has no room for a mark"
        raise DesignError(f"size: {cause}. Use {remedy}.", "size")
    return room


def _require_height(height: float, most: float) -> None:
    if height <= most:
        return
    cause = f"{height:g} mm marks do not fit this tile"
    shown = math.floor(most * 10) / 10
    remedy = f"Use at most {shown:g} mm, or a larger size."
    raise curable("mark_size", f"{cause}. {remedy}", {"mark_size": shown})


def largest_scale(inks: list[Region], room: Region) -> float:
    """The scale at which the centred inks just fit a convex room."""
    hull = shapely.GeometryCollection(inks).convex_hull
    fits = 0.0
    too_large = 2 * max(extent(room)) / max(extent(hull))
    for _ in range(20):
        middle = (fits + too_large) / 2
        if room.covers(scaled(hull, middle)):
            fits = middle
        else:
            too_large = middle
    return fits


def finished(ink: Region, thicken: float) -> Region:
    """Ready to model: thickened, with few corners, and no two outlines meeting in a point."""
    ink = ink.buffer(thicken / 2 + _PINCH, quad_segs=8).buffer(-_PINCH, join_style="mitre")
    ink = shapely.set_precision(ink.simplify(TOLERANCE), 0.001)
    ink = shapely.MultiPolygon([_without_specks(island) for island in islands(ink)])
    if ink.is_empty:
        raise DesignError("size: the marks are too small to print. Use a larger size.", "size")
    if shapely.get_num_coordinates(ink) > _MOST_CORNERS:
        cause = "its outlines are too intricate to model"
        raise DesignError(f"font: {cause}. Use a plainer font.", "font")
    return shapely.normalize(ink)


def _without_specks(island: Region) -> Region:
    """Overlapping strokes leave holes of no width where they almost meet."""
    rings = [ring for ring in island.interiors if not _is_speck(ring)]
    return shapely.Polygon(island.exterior, rings)


def _is_speck(ring: Region) -> bool:
    return shapely.Polygon(ring).buffer(-TOLERANCE).is_empty
