"""Which triangle each sample of a picture shows: a depth buffer in numpy."""

from typing import NamedTuple

import numpy as np

from .mesh import Array

_DEPTH_STEPS = 64  # to a sample's width


class _Spans(NamedTuple):
    """The stretches of rows that triangles cover, one entry for each."""

    triangle: Array
    row: Array
    start: Array  # the first column
    stop: Array  # the column past the last


def nearest_labels(corners: Array, labels: Array, width: int, height: int) -> Array:
    """For each sample, the label of the nearest triangle; 0 where there is none.

    `corners` are in samples: right, down and towards the eye.
    """
    spans = _spans(corners, width, height)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    slopes = (-normals[:, :2] / normals[:, 2:])[spans.triangle]
    anchors = corners[spans.triangle, 0]
    rise_across = (spans.start + 0.5 - anchors[:, 0]) * slopes[:, 0]
    rise_down = (spans.row + 0.5 - anchors[:, 1]) * slopes[:, 1]
    start_depths = anchors[:, 2] + rise_across + rise_down

    span, step = runs(spans.stop - spans.start)
    depths = ((start_depths[span] + step * slopes[span, 0]) * _DEPTH_STEPS).astype(np.int64)
    samples = (spans.row * width + spans.start)[span] + step
    # With the depth in the high bits, the largest entry is the nearest triangle's.
    buffer = np.zeros(width * height, np.int64)
    np.maximum.at(buffer, samples, depths << 32 | labels[spans.triangle][span])
    return buffer.astype(np.int32).reshape(height, width)


def runs(lengths: Array) -> tuple[Array, Array]:
    """For runs of these lengths laid end to end: each element's run, and its place in it."""
    lengths = np.maximum(lengths, 0)
    run = np.repeat(np.arange(len(lengths)), lengths)
    starts = np.cumsum(lengths) - lengths
    return run, np.arange(len(run)) - starts[run]


def _spans(corners: Array, width: int, height: int) -> _Spans:
    from_top = corners[:, :, 1].argsort(axis=1)
    corners = np.take_along_axis(corners, from_top[:, :, None], axis=1)
    first_row, stop_row = np.ceil(corners[:, [0, 2], 1] - 0.5).clip(0, height).astype(int).T
    triangle, step = runs(stop_row - first_row)
    row = first_row[triangle] + step
    top, middle, bottom = corners[triangle].transpose(1, 0, 2)

    def x_between(one: Array, other: Array) -> Array:
        share = (row + 0.5 - one[:, 1]) / np.maximum(other[:, 1] - one[:, 1], 1e-12)
        return one[:, 0] + share * (other[:, 0] - one[:, 0])

    long_side = x_between(top, bottom)
    is_above_middle = row + 0.5 < middle[:, 1]
    short_sides = np.where(is_above_middle, x_between(top, middle), x_between(middle, bottom))
    sides = np.sort([long_side, short_sides], axis=0)
    start, stop = np.ceil(sides - 0.5).clip(0, width).astype(int)
    return _Spans(triangle, row, start, stop)
