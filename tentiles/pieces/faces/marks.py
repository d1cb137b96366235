"""One element at its printed size: made ready to model, and judged against the nozzle."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from shapely import affinity

from ...errors import in_row, refusal
from ...geometry.regions import Region, extent, holes, islands
from ..elements import Element, Picture
from ..stack import Band
from .inks import Pen, name_of
from .printable import Defect, cautions, defect_in, dot_cautions, ridge_defect

TOLERANCE = 0.01  # mm between a curve and its polygon
_PINCH = 0.004  # mm: outlines that are nearer than this touch
_WELD = 0.04  # mm: the radius of the spot that joins them
_GRID = 0.001  # mm
_MOST_CORNERS = 4000


@dataclass(frozen=True)
class Mark:
    """A numeral, a label, a picture or a name, in millimetres."""

    element: Element
    name: str  # as a message calls it
    band: Band
    ink: Region  # as it was drawn
    region: Region  # as it is modelled
    thicken: float
    sunk_into: Region | None = None  # the outline, if ridges are left standing within it

    @classmethod
    def of(cls, element: Element, ink: Region, band: Band, pen: Pen, name: str = "{}") -> "Mark":
        """The mark that an element's ink becomes. `name` has a place for the element's own."""
        thicken = pen.thickening_of(element)
        if isinstance(element, Picture) and pen.smallest_speck:
            ink = _despeckled(ink, pen.smallest_speck)
        with in_row(element.row):
            region = finished(ink, thicken, element.field)
        return cls(element, name.format(name_of(element, pen)), band, ink, region, thicken)

    def moved(self, x: float, y: float) -> "Mark":
        """The same mark, elsewhere on the face."""
        x = round(x, 3)  # the grid on which its corners lie
        y = round(y, 3)
        ink = affinity.translate(self.ink, x, y)
        return replace(self, ink=ink, region=affinity.translate(self.region, x, y))

    def defect(self, nozzle: float) -> Defect | None:
        """Why it would not print."""
        if self.thicken and self._closes_counter():
            cause = f"thickening {self.name} by {self.thicken:g} mm closes a counter"
            return Defect(cause, 0, is_stroke=False)
        defect = defect_in(self.name, self.region, nozzle, gaps_print=self.band.has_surround)
        if defect or self.sunk_into is None:
            return defect
        return ridge_defect(self.name, self.sunk_into.difference(self.region), nozzle)

    @property
    def is_joined_up(self) -> bool:
        """Whether thickening has run parts of it together, such as the dot and stem of an i."""
        if not self.thicken:
            return False
        return len(islands(self.region)) < len(islands(finished(self.ink, 0, self.element.field)))

    def _closes_counter(self) -> bool:
        counters = holes(finished(self.ink, 0, self.element.field))
        return any(self.region.covers(counter) for counter in counters)

    def cautions(self, nozzle: float) -> dict[str, str]:
        """By their kind: what will print not quite as drawn, or perhaps not at all."""
        found = cautions(self.name, self.region, nozzle)
        for kind, shapes, is_printed in (
            ("dot", islands, self.band.has_marks),
            ("hole", holes, self.band.has_surround),
        ):
            if is_printed:
                for caution in dot_cautions(self.name, shapes(self.region), nozzle, kind):
                    found[kind] = caution
        return found


@lru_cache(maxsize=2048)  # the page draws a whole table again for each edit to it
def finished(ink: Region, thicken: float, field: str) -> Region:
    """An ink as it is modelled: thickened, with few corners, and no outlines that meet in a point.

    If it is too intricate, the parameter `field` is refused.
    """
    ink = ink.buffer(thicken / 2 + _PINCH, quad_segs=8).buffer(-_PINCH, join_style="mitre")
    ink = _tidy(ink.simplify(TOLERANCE))
    if ink.is_empty:
        raise refusal("size", "the marks are too small to print. Use a larger size.")
    if shapely.get_num_coordinates(ink) > _MOST_CORNERS:
        cause = "its outlines are too intricate to model"
        raise refusal(field, f"{cause}. Use a plainer font or picture.")
    return shapely.normalize(_welded(ink))


def _despeckled(ink: Region, smallest: float) -> Region:
    return shapely.MultiPolygon([own for own in islands(ink) if max(extent(own)) >= smallest])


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
