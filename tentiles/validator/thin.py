"""Features that are thinner than the nozzle."""

from collections.abc import Iterator

import numpy as np
import shapely

from ..geometry.mesh import Array
from ..geometry.regions import Region, thin_strokes
from .bodies import TOUCH, Body
from .findings import Finding, found, moved
from .narrows import may_be_narrow

MOST_SECTIONS = 24
_THINNEST_LAYER = 0.03  # mm


class ThinFeatures:
    """Measures bodies as a tile's marks are measured. Copies of one body are measured once."""

    def __init__(self, nozzle: float) -> None:
        self._nozzle = nozzle
        self._measured: dict[tuple[float, ...], tuple[Body, list[Finding]]] = {}

    def findings(self, body: Body) -> Iterator[Finding]:
        """A thin wall shows in many sections, so only the worst one counts."""
        size = np.ptp(body.box, axis=0)
        middle = [values.mean() for values in body.mesh.vertices.T] - body.box[0]
        key = tuple(np.round([*size, *middle, body.mesh.areas.sum(), len(body.mesh.faces)], 2))
        if key not in self._measured:
            self._measured[key] = (body, list(self._measure(body)))
        original, findings = self._measured[key]
        shift = np.eye(4)
        shift[:3, 3] = body.box[0] - original.box[0]
        return (moved(finding, shift) for finding in findings)

    def _measure(self, body: Body) -> Iterator[Finding]:
        worst: list[Region] = []
        worst_z = 0.0
        heights = _heights(body)
        for z in heights[may_be_narrow(body.mesh, heights, self._nozzle)]:
            strokes = thin_strokes(body.section(z).simplify(0.002), self._nozzle - TOUCH)
            if len(strokes) > len(worst):
                worst = strokes
                worst_z = z
        if worst:
            places = [(*stroke.point_on_surface().coords[0], worst_z) for stroke in worst]
            marks = np.concatenate([_outline(stroke, worst_z) for stroke in worst])
            yield from found("thin-feature", places, marks=marks)


def _heights(body: Body) -> Array:
    """Between the heights at which a body changes; if those are many, some evenly spaced."""
    levels = np.unique(body.mesh.vertices[:, 2].round(3))
    gaps = np.diff(levels)
    is_layer = gaps > _THINNEST_LAYER
    heights = (levels[:-1] + gaps / 2)[is_layer]
    if is_layer.all() and 0 < len(heights) <= MOST_SECTIONS:
        return heights
    even = np.linspace(levels[0], levels[-1], MOST_SECTIONS + 1)[1::2]
    return np.union1d(heights[np.argsort(-gaps[is_layer])[: MOST_SECTIONS // 2]], even)


def _outline(stroke: Region, z: float) -> Array:
    ring = shapely.get_coordinates(shapely.force_3d(stroke.exterior, z), include_z=True)
    return np.stack([ring[:-1], ring[1:], ring[1:]], axis=1)
