"""Whether the printer stops just where the plate changes colour, and where it primes."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from ..geometry.area import Point
from ..plates.plate import Placement
from .job import SAME_HEIGHT, Cure, Fault, Job, section

_CHECK_COMMAND = "Check the custom G-code in the printer's settings, or set --change-gcode."
_AT_START = 0.15  # mm


def stop_faults(job: Job) -> Iterator[Fault]:
    """One stop for each change, between the body and the marks."""
    changes = job.plate.changes
    if len(job.stops) != len(changes):
        cause = f"has {len(job.stops)} filament changes, and the plate needs {len(changes)}"
        yield Fault(cause, _CHECK_COMMAND)
        return
    strokes = job.piece_strokes
    for line, (layers, _) in zip(job.stops, changes, strict=True):
        before = strokes.heights[strokes.lines < line].max()
        after = strokes.heights[strokes.lines > line].min()
        if max(abs(before - layers.thickness), abs(after - layers.change_z)) > SAME_HEIGHT:
            yield Fault(
                f"changes colour above {before:g} mm, and the marks begin at "
                f"{layers.thickness:g} mm",
                "Build the plates again, and check that no script in the config moves the change.",
            )


def priming_faults(job: Job) -> Iterator[Fault]:
    """After a change the nozzle is full, so whatever is fed before the first stroke comes out.

    Where that stroke starts it joins a mark. Anywhere else on a piece it spreads over the face.
    """
    strokes = job.piece_strokes
    for stop in job.stops:
        first = np.flatnonzero(strokes.lines > stop)[0]
        for blob in job.gcode.blobs:
            is_priming = stop < blob.line < strokes.lines[first]
            is_astray = is_priming and math.dist(blob.start, strokes.ends[first, 0]) > _AT_START
            if is_astray and any(_is_on(own, blob.start) for own in job.plate.placements):
                yield Fault(
                    "primes the new colour on the bare face of a piece",
                    "Take the priming move (G1 E) out of the G-code for the change, "
                    "or use PrusaSlicer 2.7.2 or later.",
                    Cure.STEP_ASIDE,
                )


def _is_on(placement: Placement, spot: Point) -> bool:
    piece = placement.piece
    face = section(piece.whole, piece.layers.middle_of(piece.layers.body))
    return bool(shapely.contains_xy(face, spot[0] - placement.x, spot[1] - placement.y))
