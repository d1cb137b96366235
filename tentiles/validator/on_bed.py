"""The rules that need a printer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ..geometry.area import Area
from ..geometry.bed import SLACK, Bed, Misfit
from ..geometry.mesh import Array
from ..geometry.regions import from_section
from ..geometry.widths import thin_strokes
from . import overhangs
from .bodies import TOUCH, Body
from .findings import Finding, found

MOST_SECTIONS = 24
_THINNEST_LAYER = 0.03  # mm


def off_bed(boxes: Sequence[Array], bed: Bed) -> Iterator[Finding]:
    """A finding for the boxes that reach outside the build volume."""
    least = np.array([bed.area.x0, bed.area.y0, 0]) - TOUCH
    most = np.array([bed.area.x1, bed.area.y1, bed.height]) + TOUCH
    places = []
    for low, high in boxes:
        footprint = Area(low[0], low[1], high[0], high[1])
        misfit = bed.misfit(footprint, high[2] - TOUCH, margin=SLACK - TOUCH)
        if misfit in (Misfit.OFF_BED, Misfit.TOO_TALL) or low[2] < -TOUCH:
            place = np.where(high > most, high, (low + high) / 2)
            places.append(np.where(low < least, low, place))
    return found("off-bed", places)


def excluded_area(bodies: Sequence[Body], bed: Bed) -> Iterator[Finding]:
    """A finding for the bodies whose shadow falls on an excluded area."""
    places = []
    for body in bodies:
        for area in bed.excluded:
            if area.overlaps(Area(*body.box[:, :2].ravel())):
                inside = from_section(body.solid.project()).intersection(shapely.box(*area))
                if inside.area > 1e-6:
                    places.append((*inside.point_on_surface().coords[0], body.box[0, 2]))
                    break
    return found("excluded-area", places)


def resting(bodies: Sequence[Body], near: Sequence[tuple[Body, Body]]) -> list[Body]:
    """The bodies that stand on the bed, or touch one that rests."""
    neighbours = defaultdict(list)
    for one, other in near:
        neighbours[one].append(other)
        neighbours[other].append(one)
    reached = [body for body in bodies if body.box[0, 2] <= TOUCH]
    seen = set(reached)
    for body in reached:
        for other in neighbours[body]:
            if other not in seen and body.solid.min_gap(other.solid, 2 * TOUCH) <= TOUCH:
                seen.add(other)
                reached.append(other)
    return reached


def floating(bodies: Sequence[Body], rested: Sequence[Body]) -> Iterator[Finding]:
    """A finding for the bodies that are not among the `rested`."""
    held = set(rested)
    boxes = [body.box for body in bodies if body not in held]
    return found("floating", [(*box.mean(axis=0)[:2], box[0, 2]) for box in boxes])


def overhang(rested: Sequence[Body], near: Sequence[tuple[Body, Body]]) -> Iterator[Finding]:
    """A finding for each body with surface that faces down and lies on nothing."""
    neighbours = defaultdict(list)
    for one, other in near:
        neighbours[one].append(other)
        neighbours[other].append(one)
    for body in rested:
        yield from overhangs.overhang(body, neighbours[body])


def thin_feature(bodies: Sequence[Body], nozzle: float) -> Iterator[Finding]:
    """Measured as a tile's marks are, in sections between the heights at which a body changes."""
    known: dict[tuple[float, ...], list[Array]] = {}
    for body in bodies:
        middle = body.mesh.vertices.mean(axis=0) - body.box[0]
        shape = np.round(
            [*np.ptp(body.box, axis=0), *middle, body.solid.volume(), body.solid.num_tri()], 2
        )
        key = tuple(shape)
        if key not in known:
            known[key] = [place - body.box[0] for place in _thin_places(body, nozzle)]
        yield from found("thin-feature", [place + body.box[0] for place in known[key]])


def _thin_places(body: Body, nozzle: float) -> list[Array]:
    levels = np.unique(body.mesh.vertices[:, 2].round(3))
    heights = ((levels[1:] + levels[:-1]) / 2)[np.diff(levels) > _THINNEST_LAYER]
    if not 0 < len(heights) <= MOST_SECTIONS or np.diff(levels).min() <= _THINNEST_LAYER:
        even = np.linspace(levels[0], levels[-1], MOST_SECTIONS + 1)[1::2]
        gaps = np.diff(levels)[np.diff(levels) > _THINNEST_LAYER]
        heights = np.union1d(heights[np.argsort(-gaps)[: MOST_SECTIONS // 2]], even)
    worst: list[Array] = []
    for z in heights:  # a thin wall shows in many sections, so count the worst one only
        strokes = thin_strokes(body.section(z).simplify(0.002), nozzle - TOUCH)
        if len(strokes) > len(worst):
            worst = [np.array([*stroke.point_on_surface().coords[0], z]) for stroke in strokes]
    return worst
