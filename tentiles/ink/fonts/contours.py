"""A glyph's curves as polygons, and the ink that they enclose."""

import math
from typing import Any, TypeAlias

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from manifold3d import CrossSection

from ...geometry.regions import Region, from_section

Contour: TypeAlias = list[Any]  # points, in ems

_FLATNESS = 1e-4  # of the em
_SHORTEST_LINE = 0.4  # ems, there and back
_NO_WIDTH = 1e-5  # ems
_LEAST_UNCANCELLED = 0.8  # of a contour's ink


class PolygonPen(BasePen):
    """A fontTools pen that gathers `contours`, with curves cut into straight pieces."""

    def __init__(self, glyph_set: Any) -> None:
        super().__init__(glyph_set)
        self.skipMissingComponents = False
        self.contours: list[Contour] = []

    def _moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *points: Any) -> None:
        control = np.array([self._getCurrentPoint(), *points])
        bend = np.linalg.norm(np.diff(control, 2, axis=0), axis=1).max()
        steps = min(100, max(1, math.ceil(math.sqrt(0.75 * bend / _FLATNESS))))
        t = np.linspace(0, 1, steps + 1)[1:, None]
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        self.contours[-1].extend((weights @ control).tolist())


def filled(contours: list[Contour]) -> Region:
    """The ink inside the contours by the non-zero rule, with overlaps merged."""
    polygons = [np.array(contour, dtype=float) for contour in contours if len(contour) > 2]
    return from_section(CrossSection.non_zero(polygons))


def is_pen_path(contour: Contour) -> bool:
    """Whether a contour is a line for a plotter's pen to follow, and not the edge of some ink.

    Font formats close every contour, so such a line shows in one of two ways. It goes back over
    itself and encloses nothing. Or the way back crosses it, as in an S, and the loops so made
    wind opposite ways, so that their areas cancel.
    """
    if len(contour) < 2:
        return False
    ring = shapely.Polygon([*contour, contour[0], contour[0]])
    if ring.length < _SHORTEST_LINE or ring.is_valid:
        return False
    ink_area = filled([contour]).area
    if ink_area < _NO_WIDTH * ring.length:
        return True
    return bool(ring.area < _LEAST_UNCANCELLED * ink_area)
