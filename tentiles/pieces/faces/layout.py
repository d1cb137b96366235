"""Scale a set's marks to the tile, and centre each by its ink."""

import math

import shapely

from ...design.declare import AUTO
from ...design.design import Design
from ...errors import DesignError, curable
from ...geometry.regions import Region, centred, extent, scaled
from .finish import TOLERANCE

_AUTO_ROOM = 0.92  # of the mark area, which keeps wide marks off the rim
_SMALLEST_ROOM = 2.0  # mm
_SMALLEST_MARK = 2.0  # mm: the least that `mark_size` may be


def lay_out(
    design: Design, inks: list[Region], area: Region, share: float, thicken: float
) -> list[Region]:
    """The inks in millimetres, about the origin, all at one scale.

    They fit `area` once they are thickened. Unless the design says, the tallest is `share` of the
    tile's side.
    """
    inks = [centred(ink) for ink in inks]
    tallest = max(extent(ink)[1] for ink in inks)
    room = room_within(design, area, thicken)
    height = design.mark_size
    if height is None:
        roomy = largest_scale(inks, scaled(room, _AUTO_ROOM)) * tallest + thicken
        height = min(share * design.size, roomy)
    else:
        _require_height(height, most=largest_scale(inks, room) * tallest + thicken)
    require_undrowned(height, thicken)
    return [scaled(ink, (height - thicken) / tallest) for ink in inks]


def room_within(design: Design, area: Region, thicken: float) -> Region:
    """Where ink may lie before it is thickened."""
    room = area.buffer(-thicken / 2 - TOLERANCE)
    if room.is_empty or min(extent(room)) < _SMALLEST_ROOM:
        remedy = "a larger size or a finer nozzle"
        if design.rim:
            remedy += ", or no rim"
        cause = f"a {design.size:g} mm tile has no room for a mark"
        raise DesignError(f"size: {cause}. Use {remedy}.", "size")
    return room


def require_undrowned(height: float, thicken: float) -> None:
    """Refuse to thicken marks by more than half their height."""
    if thicken > height / 2:
        remedy = f"Use under {height / 2:.1f} mm."
        raise DesignError(f"thicken: it would drown the marks. {remedy}", "thicken")


def _require_height(height: float, most: float) -> None:
    if height <= most:
        return
    cause = f"{height:g} mm marks do not fit this tile"
    shown = math.floor(most * 10) / 10
    advice = f"Use at most {shown:g} mm, or a larger size"
    if shown < _SMALLEST_MARK:
        raise curable("mark_size", cause, "Use auto, or a larger size", {"mark_size": AUTO})
    raise curable("mark_size", cause, advice, {"mark_size": shown})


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
