"""The small numeral in a tile's corner, beside a label or a picture."""

from dataclasses import dataclass

import shapely
from shapely import affinity

from ...design.design import Design
from ...design.shown import Shown, values_showing
from ...design.values import Value
from ...errors import quoted
from ...geometry.regions import Region, centred, extent, scaled
from .face import Face
from .layout import require_undrowned
from .lettering import lettering_of
from .marks import Mark

_HEIGHT = 0.2  # of the tile's side
_MARGIN = 0.015  # of the tile's side, inside the mark area
_BULGE = 0.3  # of a corner's radius: how far inside its square the middle of the arc lies


@dataclass(frozen=True)
class Corners:
    """The numerals, and what they leave for the marks above them."""

    numerals: dict[Value, Mark]
    area: Region  # about the origin
    rise: float = 0  # how far a mark moves up from there, if it has a numeral


def corners_of(design: Design, face: Face) -> Corners:
    """At the lower right of each tile whose mark hides its number, if the design asks for that."""
    values = values_showing(design, Shown.LABEL, Shown.ICON)
    if not (design.corner_value and values):
        return Corners({}, face.mark_area)
    height = _HEIGHT * design.size
    require_undrowned(height, design.thicken)
    radius = max(face.corner_radius - face.border, 0)
    edge = face.size / 2 - face.border - _BULGE * radius - _MARGIN * design.size
    numerals = {}
    for value, numeral in zip(values, _numerals(design, values, height), strict=True):
        numerals[value] = numeral.moved(edge - extent(numeral.region)[0] / 2, height / 2 - edge)
    floor = height - edge + design.nozzle
    rise = (floor + face.size / 2 - face.border) / 2
    above = face.mark_area.intersection(shapely.box(-face.size, floor, face.size, face.size))
    return Corners(numerals, affinity.translate(above, 0, -rise) & face.mark_area, rise)


def _numerals(design: Design, values: list[Value], height: float) -> list[Mark]:
    lettering = lettering_of(design)
    font = lettering.font
    inks = lettering.inks([str(value.number) for value in values], "font")
    scale = (height - design.thicken) / max(extent(ink)[1] for ink in inks)
    numerals = []
    for value, ink in zip(values, inks, strict=True):
        name = f"the small {quoted(value.number)} in {font.name}"
        small = scaled(centred(ink), scale)
        numerals.append(Mark.of(name, "corner_value", small, design.thicken, font))
    return numerals
