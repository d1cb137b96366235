"""Judge marks against the nozzle.

PrusaSlicer's variable-width walls print a stroke as drawn down to the nozzle's width, print it too
wide below that, and drop it below a third of it. They often drop a dot that is too narrow for a
loop and too short for a line. tests/pieces/test_strokes.py measures this.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import shapely

from ...geometry.regions import (
    Region,
    extent,
    holes,
    islands,
    narrowest_stroke,
    thin_gaps,
    thin_strokes,
)

_VANISHING = 0.5  # of the nozzle: a thinner stroke is refused
_SHORTEST_LINE = 3  # nozzles: a thin island that is shorter gets no line at all
_LONGEST_DOT = 4  # nozzles: a longer island of even width gets a line
_LONGEST_OVAL = 8  # nozzles: the same for one that tapers
_SPECK = 0.01  # of its mark's area: a dot that is smaller is no part of the picture
_TRIANGLE = 0.55  # of the rectangle round an island: a true triangle covers half
_OVAL = 0.85  # of the rectangle round an island: one that covers less tapers


@dataclass(frozen=True)
class Defect:
    """Why a mark would not print."""

    cause: str
    width: float  # of the stroke or the gap
    is_stroke: bool
    speck: float = 0  # how long the island is, if only a speck is at fault


def dot_cautions(name: str, shapes: list[Region], nozzle: float, what: str) -> Iterator[str]:
    """For the first of a mark's islands, or of its holes, that may get no toolpath.

    Whether one is dropped depends on its exact corners, so this only warns, and the read-back of
    `slice` decides. Of 1,296 random islands for each nozzle, the widest that PrusaSlicer 2.5 or 2.9
    dropped was 0.45 mm with a 0.25 mm nozzle, 0.71 mm with 0.4, and 1.03 mm with 0.6.
    """
    needed = max(1.8 * nozzle, nozzle + 0.22)  # the width from which every dot gets one
    for shape in shapes:
        length = _length(shape)
        if length >= _LONGEST_OVAL * nozzle or _is_triangle(shape):
            continue
        width = 2 * shapely.maximum_inscribed_circle(shape, 0.002).length
        is_oval = shape.area < _OVAL * width * length
        if width < needed and (is_oval or length < _LONGEST_DOT * nozzle):
            yield (
                f"{name[0].upper()}{name[1:]} has a {what} of {width:.2f} mm, and slicers may "
                f"leave out one under {needed:.2f} mm. Look for it in your slicer's preview, or "
                "make the mark larger."
            )
            return


def _is_triangle(shape: Region) -> bool:
    """Such as the hole of a 4. Its corners are sharp enough to get lines of their own."""
    return shape.convex_hull.area < _TRIANGLE * shapely.oriented_envelope(shape).area


def _length(shape: Region) -> float:
    """The longer side of the smallest rectangle round it."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape))
    return max(math.dist(*side) for side in pairwise(corners))


def defect_in(name: str, mark: Region, nozzle: float, *, gaps_print: bool) -> Defect | None:
    """Why a mark would not print. With `gaps_print` its layers have plastic around it."""
    # A groove cannot be printed wider, and the plastic on both sides spreads into it.
    needed = nozzle if gaps_print else _VANISHING * nozzle
    tool = f"a {nozzle:g} mm nozzle"
    dots = [island for island in islands(mark) if island.length / 2 < _SHORTEST_LINE * nozzle]
    if thin_strokes(mark, needed) or any(thin_strokes(dot, nozzle) for dot in dots):
        width = narrowest_stroke(mark, nozzle)
        specks = [
            dot for dot in dots if thin_strokes(dot, nozzle) and dot.area < _SPECK * mark.area
        ]
        if specks and not thin_strokes(mark.difference(shapely.union_all(specks)), needed):
            cause = f"{name} has a speck of {width:.2f} mm {whereabouts(specks[0], mark)}"
            longest = max(max(extent(speck)) for speck in specks)
            return Defect(f"{cause}, which would vanish with {tool}", width, True, longest)
        cause = f"{name} has a stroke of {width:.2f} mm, which would vanish with {tool}"
        return Defect(cause, width, is_stroke=True)
    for counter in holes(mark):
        width = 2 * shapely.maximum_inscribed_circle(counter, 0.002).length
        if width < needed:
            cause = f"{name} has a hole of {width:.2f} mm, which {tool} would close"
            return Defect(cause, width, is_stroke=False)
    gaps = thin_gaps(mark, nozzle) if gaps_print else []
    if gaps:
        width = min(narrowest_stroke(gap, nozzle) for gap in gaps)
        cause = f"{name} has a gap of {width:.2f} mm, which {tool} cannot fill"
        return Defect(cause, width, is_stroke=False)
    return None


def whereabouts(part: Region, whole: Region) -> str:
    """Where a part of a shape lies, such as "at its top left"."""
    left, front, right, back = whole.bounds
    across = ("left", "", "right")[min(int(3 * (part.centroid.x - left) / (right - left)), 2)]
    along = ("bottom", "", "top")[min(int(3 * (part.centroid.y - front) / (back - front)), 2)]
    words = f"{along} {across}".strip()
    return f"at its {words}" if words else "in its middle"


def ridge_defect(name: str, standing: Region, nozzle: float) -> Defect | None:
    """What is left standing between grooves is measured as `validate` measures it."""
    if not thin_strokes(standing, nozzle):
        return None
    width = narrowest_stroke(standing, nozzle)
    cause = f"{name} leaves a ridge of {width:.2f} mm, too thin for a {nozzle:g} mm nozzle"
    return Defect(cause, width, is_stroke=False)


def cautions(name: str, mark: Region, nozzle: float) -> dict[str, str]:
    """By their kind: what will print, but not quite as drawn."""
    name = name[0].upper() + name[1:]
    found = {}
    if thin_strokes(mark, nozzle):
        found["stroke"] = (
            f"{name} has a stroke of {narrowest_stroke(mark, nozzle):.2f} mm, "
            f"which will print about as wide as the {nozzle:g} mm nozzle."
        )
    if thin_gaps(mark, nozzle):
        found["gap"] = f"{name} has a gap narrower than the nozzle, which may blur."
    return found
