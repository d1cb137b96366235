"""Judge marks against the nozzle."""

from dataclasses import dataclass

import shapely

from ..regions import Region, holes
from .widths import narrowest_stroke, thin_gaps, thin_strokes


@dataclass(frozen=True)
class Fault:
    cause: str
    width: float  # of the stroke or the gap
    is_stroke: bool


def fault_in(name: str, mark: Region, nozzle: float, *, gaps_print: bool) -> Fault | None:
    """Why a mark would not print. With `gaps_print` the top layer has plastic around the mark too."""
    if thin_strokes(mark, nozzle):
        width = narrowest_stroke(mark, nozzle)
        cause = f"{name} has a stroke of {width:.2f} mm, which a {nozzle:g} mm nozzle cannot print"
        return Fault(cause, width, is_stroke=True)
    # An open gap needs no line of its own, only room for its neighbours to spread.
    needed = nozzle if gaps_print else nozzle / 2
    for counter in holes(mark):
        width = 2 * shapely.maximum_inscribed_circle(counter, 0.002).length
        if width < needed:
            cause = f"{name} has a counter of {width:.2f} mm, which a {nozzle:g} mm nozzle would close"
            return Fault(cause, width, is_stroke=False)
    if gaps_print and (gaps := thin_gaps(mark, nozzle)):
        width = min(narrowest_stroke(gap, nozzle) for gap in gaps)
        cause = f"{name} has a gap of {width:.2f} mm, which a {nozzle:g} mm nozzle cannot fill"
        return Fault(cause, width, is_stroke=False)
    return None
