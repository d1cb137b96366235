"""Whether each piece gets all its layers, at their true heights, and nothing else."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely

from ...geometry.regions import Region
from ...plates.plate import MeshedPiece
from .job import ASTRAY, SAME_HEIGHT, Fault, Job, Strokes, section

_LEAST_PATH = 0.25  # of a layer's outline: a wall of one line is half as long as its outline
_CHECK_HEIGHTS = "Check that no script in the config moves the nozzle up or down."


def height_faults(job: Job) -> Iterator[Fault]:
    """Each piece is printed from the bed up, and no higher than it is."""
    for placement, strokes in job.distinct.items():
        piece = placement.piece
        top = piece.stack.layers.top_of(_layer_count(piece))
        is_inside = (strokes.heights > 0) & (strokes.heights < top + SAME_HEIGHT)
        for height in strokes.heights[~is_inside][:1]:
            where = "at an unknown height" if np.isnan(height) else f"at {height:g} mm"
            yield Fault(
                f"lays plastic {where} on {piece.name}, which is {top:g} mm high", _CHECK_HEIGHTS
            )
        sinking = np.maximum.accumulate(strokes.heights) - strokes.heights
        if (sinking > piece.stack.layers.height + SAME_HEIGHT).any():  # a scarf seam dips by less
            yield Fault(f"prints the layers of {piece.name} out of order", _CHECK_HEIGHTS)


def layer_faults(job: Job) -> Iterator[Fault]:
    """Each layer goes round the piece, and stays inside it. The marks have checks of their own."""
    copies = defaultdict(list)
    for placement, strokes in job.distinct.items():
        copies[placement.piece].append(strokes)
    for piece, printed in copies.items():
        layers = piece.stack.layers
        of_marks = {layer for band in piece.stack.coloured_sides for layer in band.layers}
        for layer in range(1, _layer_count(piece) + 1):
            shape = section(piece.whole, layers.middle_of(layer))
            in_layer = [strokes.in_layer(layers.top_of(layer)) for strokes in printed]
            if layer not in of_marks:
                yield from _body_faults(piece, layer, shape, in_layer)
            elif not all(map(len, in_layer)):
                yield _missing(piece, layer)


def _body_faults(
    piece: MeshedPiece, layer: int, shape: Region, copies: list[Strokes]
) -> Iterator[Fault]:
    if any(strokes.lengths.sum() < _LEAST_PATH * shape.length for strokes in copies):
        yield _missing(piece, layer)
    middles = np.concatenate([strokes.middles for strokes in copies])
    shapely.prepare(shape)
    outside = shapely.points(middles[~shapely.contains_xy(shape, middles)])
    if not shapely.dwithin(shape, outside, ASTRAY).all():
        yield Fault(
            f"lays plastic in layer {layer} of {piece.name} where the preview has none",
            "Check the scripts in the config.",
        )


def _missing(piece: MeshedPiece, layer: int) -> Fault:
    cause = f"lacks layer {layer} of {piece.name}, at {piece.stack.layers.top_of(layer):g} mm"
    return Fault(cause, _CHECK_HEIGHTS)


def _layer_count(piece: MeshedPiece) -> int:
    return piece.stack.layers.first_cut_above(piece.height) - 1
