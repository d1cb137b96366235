"""Which boxes meet, without comparing all with all."""

from collections.abc import Iterator

import numpy as np

from ..geometry.mesh import Array


class TooManyPairs(Exception):
    """The work would no longer grow in step with the input."""


def meeting_pairs(lows: Array, highs: Array) -> Iterator[Array]:
    """Batches of (i, j) with i < j, for boxes that touch or overlap."""
    from rtree import index

    if len(lows) < 2:
        return
    tree = index.Index((np.arange(len(lows)), lows, highs), properties=index.Property(dimension=3))
    step = max(16, min(1024, 20_000_000 // len(lows)))
    for start in range(0, len(lows), step):
        others, counts = tree.intersection_v(
            lows[start : start + step], highs[start : start + step]
        )
        own = np.repeat(np.arange(start, start + len(counts)), counts.astype(int))
        pairs = np.column_stack([own, others])[own < others]
        for batch in range(0, len(pairs), 100_000):
            yield pairs[batch : batch + 100_000]
