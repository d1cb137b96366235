"""Whether the printed backs and sides say nothing of the value."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import shapely

from ...geometry.mesh import Array
from ...pieces.stack import Stack
from ...plates.plate import MeshedPiece
from .gcode import OUTER_WALLS
from .job import Fault, Job, Strokes

_SAME_SEAM = 0.5  # mm
_SAME_LINE = 0.1  # mm


@dataclass(frozen=True)
class Outside:
    """All that the toolpaths leave to see on a playing piece that lies face down."""

    piece: str
    look: object
    seams: Array  # a point for each layer without marks, about the piece's centre
    back: Array  # the ends of the strokes of the back's own layer


def outsides(job: Job) -> list[Outside]:
    """One for each playing piece that has marks."""
    if not job.plate.category.is_played:
        return []
    marked = (pair for pair in job.distinct.items() if pair[0].piece.stack.marked)
    return [_outside(placement.piece, strokes) for placement, strokes in marked]


def _outside(piece: MeshedPiece, strokes: Strokes) -> Outside:
    stack = piece.stack
    back_layer = stack.count if stack.is_face_down else 1
    return Outside(
        piece=piece.name,
        look=piece.look,
        seams=np.array(list(_seams(strokes, stack))),
        back=strokes.in_layer(stack.layers.top_of(back_layer)).ends,
    )


def fairness_faults(of_plate: list[Outside], firsts: dict[object, Outside]) -> Iterator[Fault]:
    """Hold each piece against the first that must look like it, which may be from another plate."""
    for outside in of_plate:
        usual = firsts.setdefault(outside.look, outside)
        pair = f"{outside.piece} and {usual.piece}"
        if outside.piece == usual.piece:
            pair = f"two copies of {usual.piece}"
        if not _are_close(outside.seams, usual.seams, _SAME_SEAM):
            yield Fault(
                f"gives {pair} different seams, which shows when they lie face down",
                "Before 2.9, PrusaSlicer can do that to very round tiles: use a later one, or a "
                "smaller corner radius. Otherwise take out any script that moves seams.",
            )
        if not _are_same_lines(outside.back, usual.back):
            yield Fault(
                f"gives {pair} different lines on their backs",
                "Build the plates again, and take any script that changes lines out of the config.",
            )


def _seams(strokes: Strokes, stack: Stack) -> Iterator[Array]:
    """Where the outermost loop of each layer starts."""
    walls = strokes.only(strokes.has_role(*OUTER_WALLS))
    unmarked = [band.layers for band in stack.bands if band not in stack.marked]
    for layer in chain(*unmarked):
        ends = walls.in_layer(stack.layers.top_of(layer)).ends
        if not len(ends):
            continue
        outermost = np.abs(ends).max(axis=(1, 2)).argmax()
        is_after_jump = (ends[1 : outermost + 1, 0] != ends[:outermost, 1]).any(axis=1)
        loop_starts = [0, *(np.flatnonzero(is_after_jump) + 1)]
        yield ends[loop_starts[-1], 0]


def _are_close(one: Array, other: Array, tolerance: float) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=0, atol=tolerance)


def _are_same_lines(one: Array, other: Array) -> bool:
    """In whatever order and direction they are laid."""
    if _are_close(one, other, _SAME_LINE):
        return True
    return shapely.hausdorff_distance(*map(shapely.multilinestrings, (one, other))) <= _SAME_LINE
