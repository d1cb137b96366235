"""Which strokes of a flat shape are too thin to print. `build` and `validate` share this measure.

Roll a disc of the nozzle's width through the shape. What it cannot reach is either a tip (a serif,
a sharp corner), which nobody misses, or a stroke.
"""

from .regions import Region, islands

_LONGEST_NECK = 2.0  # in disc widths: a thin link up to this long is only a pinch
_LONGEST_TIP = 6.0  # in disc widths: a thin end, up to this long, is a tip
_LARGEST_TIP = 0.15  # of its island's area
_TOUCH = 0.01  # mm


def thin_strokes(region: Region, width: float) -> list[Region]:
    """The strokes that are narrower than `width`."""
    return [stroke for island in islands(region) for stroke in _lost(island, width, ends=True)]


def thin_gaps(region: Region, width: float) -> list[Region]:
    """The counters, and the gaps between strokes, that are narrower than `width`."""
    around = region.envelope.buffer(2 * width, join_style="mitre").difference(region)
    return [gap for island in islands(around) for gap in _lost(island, width, ends=False)]


def narrowest_stroke(region: Region, width: float) -> float:
    """The width of the thinnest stroke, given that it is below `width`."""
    low = 0.0
    high = width
    while high - low > 0.004:
        middle = (low + high) / 2
        if thin_strokes(region, middle):
            high = middle
        else:
            low = middle
    return low


def _lost(island: Region, width: float, *, ends: bool) -> list[Region]:
    reached = island.buffer(-width / 2).buffer(width / 2 + _TOUCH)
    if reached.is_empty:
        return [island]
    lost = []
    for piece in islands(island.difference(reached)):
        if piece.length < width:
            continue
        roots = islands(piece.buffer(_TOUCH).intersection(reached))
        if len(roots) > 1:
            if piece.length / 2 > (_LONGEST_NECK + 1) * width:
                lost.append(piece)
        elif ends and (
            piece.area > _LARGEST_TIP * island.area
            or not reached.buffer(_LONGEST_TIP * width).covers(piece)
        ):
            lost.append(piece)
    return lost
