"""How much work a picture's outlines would be, known before it is done.

Areas are combined by a sweep up the page, which nothing can interrupt. It spends a little on each
pair of edges that are level with each other, and much more on each pair that cross. Both grow with
the square of the number of points, so a limit on points does not bound the time.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from manifold3d import CrossSection
from numpy.typing import NDArray

from .refusals import MOST_CORNERS, MOST_CROSSINGS, require_at_most
from .shapes import FLATNESS, Points

_LEVEL_PAIRS = 499  # take as long as one crossing; a prime, so as not to keep step with a pattern
_FEW_CORNERS = 64  # are quicker to combine than to count

Places = NDArray[np.complex128]


class Effort:
    """The work on one picture so far, in crossings of two edges."""

    def __init__(self) -> None:
        self._crossings = 0

    def allow_outlines(self, outlines: Sequence[Points]) -> None:
        """Refuse the picture, unless there is time to fill these closed outlines."""
        if sum(map(len, outlines)) <= _FEW_CORNERS:
            return
        starts, ends = _edges(outlines)
        level_with = _later_and_level(starts, ends)
        pairs = int(level_with.sum())
        self._spend(pairs // _LEVEL_PAIRS)
        one, other = _sample_of_pairs(level_with)
        parts_other = _lies_between(starts[one], ends[one], starts[other], ends[other])
        parts_one = _lies_between(starts[other], ends[other], starts[one], ends[one])
        self._spend(_LEVEL_PAIRS * int((parts_one & parts_other).sum()))

    def allow_areas(self, areas: Iterable[CrossSection]) -> None:
        """Refuse the picture, unless there is time to combine these areas."""
        self.allow_outlines([outline for area in areas for outline in area.to_polygons()])

    def _spend(self, crossings: int) -> None:
        self._crossings += crossings
        require_at_most(self._crossings, MOST_CROSSINGS, "places where lines cross or crowd")


def require_few_corners(area: CrossSection) -> None:
    """Refuse an area that is far from fit for a mark, before the slower work on its polygons."""
    if area.num_vert() > MOST_CORNERS:
        require_at_most(area.simplify(hair_of(area)).num_vert(), MOST_CORNERS, "corners")


def hair_of(area: CrossSection) -> float:
    """The width below which a part of an area is only an error of flattening its curves."""
    left, bottom, right, top = area.bounds()
    return float(FLATNESS * max(right - left, top - bottom))


def _edges(outlines: Sequence[Points]) -> tuple[Places, Places]:
    """Where each edge starts and ends, in the order of their lowest points."""
    starts = np.concatenate(outlines) @ np.array([1, 1j])
    lengths = np.array([len(outline) for outline in outlines])
    lasts = lengths.cumsum() - 1
    ends = np.roll(starts, -1)
    ends[lasts] = starts[lasts + 1 - lengths]
    order = np.argsort(np.minimum(starts.imag, ends.imag), kind="stable")
    return starts[order], ends[order]


def _later_and_level(starts: Places, ends: Places) -> NDArray[np.intp]:
    """For each edge, how many of those that follow it begin below its top."""
    bottoms = np.minimum(starts.imag, ends.imag)
    tops = np.maximum(starts.imag, ends.imag)
    below_top = np.searchsorted(bottoms, tops)
    return np.maximum(below_top - np.arange(len(starts)) - 1, 0)


def _sample_of_pairs(level_with: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One in every _LEVEL_PAIRS of the pairs of level edges, as the indices of both."""
    totals = level_with.cumsum()
    picks = np.arange(_LEVEL_PAIRS // 2, totals[-1], _LEVEL_PAIRS)
    one = np.searchsorted(totals, picks, side="right")
    return one, one + totals[one] - picks


def _lies_between(start: Places, end: Places, one: Places, other: Places) -> NDArray[np.bool_]:
    """Whether each line from `start` through `end` has the two points on opposite sides."""
    turned_flat = (end - start).conjugate()
    return ((one - start) * turned_flat).imag * ((other - start) * turned_flat).imag < 0
