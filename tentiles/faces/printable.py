"""Judge marks against the nozzle.

PrusaSlicer's variable-width walls print a stroke as drawn down to the nozzle's width, print it too
wide below that, and drop it below a third of it. tests/test_strokes.py measures this.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from ..geometry.regions import Region, holes, islands
from ..geometry.widths import narrowest_stroke, thin_gaps, thin_strokes

_VANISHING = 0.5  # of the nozzle: a thinner stroke is refused
_SHORTEST_LINE = 3  # nozzles: a thin island that is shorter gets no line at all


@dataclass(frozen=True)
class Fault:
    """Why a mark would not print."""

    cause: str
    width: float  # of the stroke or the gap
    is_stroke: bool


def fault_in(name: str, mark: Region, nozzle: float, *, gaps_print: bool) -> Fault | None:
    """Why a mark would not print. With `gaps_print` the top layers have plastic around it too."""
    # A groove cannot be printed wider, and the plastic on both sides spreads into it.
    needed = nozzle if gaps_print else _VANISHING * nozzle
    tool = f"a {nozzle:g} mm nozzle"
    dots = [island for island in islands(mark) if island.length / 2 < _SHORTEST_LINE * nozzle]
    if thin_strokes(mark, needed) or any(thin_strokes(dot, nozzle) for dot in dots):
        width = narrowest_stroke(mark, nozzle)
        cause = f"{name} has a stroke of {width:.2f} mm, which would vanish with {tool}"
        return Fault(cause, width, is_stroke=True)
    for counter in holes(mark):
        width = 2 * shapely.maximum_inscribed_circle(counter, 0.002).length
        if width < needed:
            cause = f"{name} has a counter of {width:.2f} mm, which {tool} would close"
            return Fault(cause, width, is_stroke=False)
    gaps = thin_gaps(mark, nozzle) if gaps_print else []
    if gaps:
        width = min(narrowest_stroke(gap, nozzle) for gap in gaps)
        cause = f"{name} has a gap of {width:.2f} mm, which {tool} cannot fill"
        return Fault(cause, width, is_stroke=False)
    return None


def cautions(name: str, mark: Region, nozzle: float) -> Iterator[str]:
    """What will print, but not quite as drawn."""
    name = name[0].upper() + name[1:]
    if thin_strokes(mark, nozzle):
        yield (
            f"{name} has a stroke of {narrowest_stroke(mark, nozzle):.2f} mm, "
            f"which will print about as wide as the {nozzle:g} mm nozzle."
        )
    if thin_gaps(mark, nozzle):
        yield f"{name} has a gap narrower than the nozzle, which may blur."
