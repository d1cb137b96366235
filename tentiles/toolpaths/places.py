"""Whether all the plastic lands on the bed, and the wipe tower stands by itself."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from ..geometry.area import Area
from ..geometry.bed import Bed, Misfit
from .job import SKIRTS, TOWER, Cure, Fault, Job, Strokes

_LONGEST = 2.0  # mm: a slanting stroke is judged in lengths of this
_MORE_ROOM = "Build again with a larger --margin, or for this printer's bed."


def bed_faults(job: Job) -> Iterator[Fault]:
    """Pieces, tower and skirt, in that order. Any of them may cross the printer's purge line."""
    for placement, strokes in job.strokes_on.items():
        if not len(strokes):
            yield Fault(f"does not print {placement.piece.name} in its place", _MORE_ROOM)
    claimed = sum(len(strokes) for strokes in job.strokes_on.values())
    if claimed < len(job.piece_strokes):
        yield Fault("prints something where the plate has no piece", "Check the config's scripts.")
    for placement, strokes in job.strokes_on.items():
        corners = strokes.ends.reshape(-1, 2) + np.array([placement.x, placement.y])
        misfit = _misfit(job.bed, [Area(*corners.min(axis=0), *corners.max(axis=0))])
        if misfit:
            yield Fault(f"has a piece that {misfit.value}", _MORE_ROOM)
    misfit = _misfit(job.bed, _footprints(_with_feature(job, TOWER)))
    if misfit:
        yield Fault(f"has a wipe tower that {misfit.value}", _smaller_tower(job))
    misfit = _misfit(job.bed, _footprints(_with_feature(job, *SKIRTS)))
    if misfit:
        yield Fault(f"has a skirt or brim that {misfit.value}", _MORE_ROOM, Cure.NO_SKIRT)


def tower_faults(job: Job) -> Iterator[Fault]:
    """The tower, with its own brim, touches neither a piece nor the skirt or brim round them."""
    tower = _with_feature(job, TOWER)
    if not len(tower):
        return
    base = shapely.MultiPoint(tower.ends.reshape(-1, 2)).convex_hull.buffer(tower.widths.max() / 2)
    for placement in job.plate.placements:
        if base.intersects(shapely.box(*placement.footprint)):
            cause = f"has a wipe tower that runs into {placement.piece.name}"
            yield Fault(cause, _smaller_tower(job))
    if shapely.intersects(base, _with_feature(job, *SKIRTS).paths).any():
        cause = "has a skirt or brim that runs into the wipe tower"
        yield Fault(cause, "Turn them off in the config.", Cure.NO_SKIRT)


def _smaller_tower(job: Job) -> str:
    remedy = "Lower the purging volumes or the tower's width in the config"
    if job.plate.tower:
        return f"{remedy}, so that it stays within {job.plate.tower.describe()} mm."
    return f"{remedy}, or turn it off."


def _with_feature(job: Job, *features: str) -> Strokes:
    return job.strokes.only(job.strokes.has_feature(*features))


def _footprints(strokes: Strokes) -> list[Area]:
    """Small rectangles that together hold the strokes' plastic."""
    rows = np.column_stack([strokes.ends.reshape(-1, 4), strokes.widths])
    footprints = []
    for x0, y0, x1, y1, width in np.unique(rows, axis=0).tolist():  # a tower repeats its layers
        is_slanting = x0 != x1 and y0 != y1
        steps = int(np.hypot(x1 - x0, y1 - y0) / _LONGEST) if is_slanting else 0
        points = np.linspace((x0, y0), (x1, y1), steps + 2).tolist()
        footprints += [Area.around(ends).grown(width / 2) for ends in pairwise(points)]
    return footprints


def _misfit(bed: Bed, footprints: list[Area]) -> Misfit | None:
    misfits = (bed.misfit(footprint) for footprint in footprints)
    return next((own for own in misfits if own in (Misfit.OFF_BED, Misfit.EXCLUDED)), None)
