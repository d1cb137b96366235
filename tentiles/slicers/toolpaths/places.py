"""Whether the nozzle and its plastic stay on the bed, and out of the pieces."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely import affinity

from ...geometry.area import Area
from ...geometry.bed import Bed, Misfit
from ...geometry.mesh import Array
from ...geometry.regions import Region, islands
from ...plates.plate import MeshedPiece, Placement
from .gcode import CUSTOM, SKIRTS, TOWER
from .job import SAME_HEIGHT, Cure, Fault, Job, Strokes, section

_LONGEST = 2.0  # mm: a slanting stroke is judged in lengths of this
_PARKING = 25.0  # mm beside the bed where a printer may park its head
_HALF_A_LINE = 0.3  # mm
_MORE_ROOM = "Build again with a larger margin, or for this printer's bed."
_CHECK_MOVES = "Check the moves in the custom G-code of the printer's settings."


def bed_faults(job: Job) -> Iterator[Fault]:
    """Pieces, tower and skirt, in that order. The printer's own purge line may lie anywhere."""
    for placement, strokes in job.strokes_on.items():
        if not len(strokes):
            yield Fault(f"does not print {placement.piece.name} in its place", _MORE_ROOM)
    claimed = sum(len(strokes) for strokes in job.strokes_on.values())
    if claimed < len(job.piece_strokes):
        yield Fault("prints something where the plate has no piece", "Check the config's scripts.")
    for placement, strokes in job.strokes_on.items():
        xs, ys = strokes.ends.reshape(-1, 2).T
        bounds = Area(xs.min(), ys.min(), xs.max(), ys.max()).moved(placement.x, placement.y)
        misfit = _misfit(job.printer.bed, [bounds])
        if misfit:
            yield Fault(f"has a piece that {misfit.value}", _MORE_ROOM)
    misfit = _misfit(job.printer.bed, _footprints(job.strokes_of(TOWER)))
    if misfit:
        yield Fault(f"has a wipe tower that {misfit.value}", _smaller_tower(job), Cure.ANOTHER_RUN)
    misfit = _misfit(job.printer.bed, _footprints(job.strokes_of(*SKIRTS)))
    if misfit:
        yield Fault(f"has a skirt or brim that {misfit.value}", _MORE_ROOM, Cure.NO_SKIRT)


def tower_faults(job: Job) -> Iterator[Fault]:
    """The tower, with its own brim, touches neither a piece nor the skirt or brim round them."""
    tower = job.strokes_of(TOWER)
    if not len(tower):
        return
    base = shapely.MultiPoint(tower.ends.reshape(-1, 2)).convex_hull.buffer(tower.widths.max() / 2)
    for placement in job.plate.placements:
        if base.intersects(shapely.box(*placement.footprint)):
            cause = f"has a wipe tower that runs into {placement.piece.name}"
            yield Fault(cause, _smaller_tower(job), Cure.ANOTHER_RUN)
    if shapely.intersects(base, job.strokes_of(*SKIRTS).paths).any():
        cause = "has a skirt or brim that runs into the wipe tower"
        yield Fault(cause, "Turn them off in the config.", Cure.NO_SKIRT)


def crossing_faults(job: Job) -> Iterator[Fault]:
    """Whatever role the slicer gives a line, it must not run through a piece."""
    for placement in _crossed(job, job.strokes_of(CUSTOM).ends, _HALF_A_LINE):
        yield Fault(
            f"draws a purge line through {placement.piece.name}",
            "Move that line in the printer's G-code, or build again and keep its place clear with "
            "a larger margin or an excluded area.",
        )
    for placement in _crossed(job, job.strokes_of(*SKIRTS).ends, -_HALF_A_LINE):
        cause = f"has a skirt or brim that runs into {placement.piece.name}"
        yield Fault(cause, "Turn them off in the config.", Cure.NO_SKIRT)


def travel_faults(job: Job) -> Iterator[Fault]:
    """The nozzle stays over what is printed, and within what the start and end G-code reach."""
    moves = job.gcode.moves
    is_in_print = job.is_in_print(moves.lines)
    targets = moves.ends[:, 1, :2]
    reached = np.vstack([targets[~is_in_print], job.printer.bed.area.grown(_PARKING).corners])
    is_beyond = (targets < reached.min(axis=0)) | (targets > reached.max(axis=0))
    for x, y in targets[is_beyond.any(axis=1)][:1]:
        yield Fault(f"moves off the bed, to X{x:g} Y{y:g}", _CHECK_MOVES)

    strokes = job.piece_strokes
    printed = np.concatenate([[-np.inf], np.maximum.accumulate(strokes.heights)])
    dip = job.plate.layers.height + SAME_HEIGHT
    floor = printed[strokes.lines.searchsorted(moves.lines)] - dip
    starts_low, ends_low = moves.ends[:, :, 2].T - job.z_offset < floor
    low_parts = moves.ends[ends_low, :, :2]
    is_sinking = ~starts_low[ends_low]
    low_parts[is_sinking, 0] = low_parts[is_sinking, 1]
    for placement in _crossed(job, low_parts, 0):
        yield Fault(f"drives the nozzle into {placement.piece.name}", _CHECK_MOVES)


def _crossed(job: Job, ends: Array, reach: float) -> Iterator[Placement]:
    """The pieces whose feet, grown by `reach`, some of these lines meet."""
    if not len(ends):
        return
    tree = shapely.STRtree(shapely.convex_hull(shapely.linestrings(ends)))  # a point, if no line
    for placement in job.plate.placements:
        foot = _foot(placement.piece, reach)
        if len(tree.query(affinity.translate(foot, placement.x, placement.y), "intersects")):
            yield placement


@lru_cache(maxsize=256)
def _foot(piece: MeshedPiece, reach: float) -> Region:
    """The first layer's outline, with its holes filled."""
    parts = islands(section(piece.whole, piece.stack.layers.middle_of(1)))
    return shapely.union_all(shapely.polygons([part.exterior for part in parts])).buffer(reach)


def _smaller_tower(job: Job) -> str:
    remedy = "Lower the purging volumes or the tower's width in the config"
    if job.plate.tower:
        return f"{remedy}, so that it stays within {job.plate.tower.describe()} mm."
    return f"{remedy}, or turn it off."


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
