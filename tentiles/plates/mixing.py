"""Spread a set's values over the plates and over the bed.

Squash and texture vary across a bed and between prints. If they went with the value, the backs
would betray it.
"""

from collections import Counter
from collections.abc import Sequence

from ..geometry.area import Point
from .plate import MeshedPiece

# From the plastic number. Steps of these sizes, across and along a grid, never fall into a pattern.
_STEP_ACROSS = 0.7548776662
_STEP_ALONG = 0.5698402910
_START = 0.5  # from 0, one value would get all four corners of the usual plate


def dealt(pieces: Sequence[MeshedPiece], capacity: int) -> Counter[tuple[MeshedPiece, ...]]:
    """Loads of up to `capacity`, each with its share of every piece; and how often each occurs."""
    counts = Counter(pieces)
    order = {piece: index for index, piece in enumerate(counts)}
    turns = []
    for piece, count in counts.items():
        turns += [((copy + 0.5) / count, order[piece], piece) for copy in range(count)]
    evenly = [piece for _, _, piece in sorted(turns, key=lambda turn: turn[:2])]
    loads = (evenly[start : start + capacity] for start in range(0, len(evenly), capacity))
    return Counter(tuple(sorted(load, key=order.__getitem__)) for load in loads)


def scattered(places: Sequence[Point]) -> list[Point]:
    """A grid's places, in an order in which any run of them is spread evenly over the grid."""
    columns = sorted({x for x, _ in places})
    rows = sorted({y for _, y in places}, reverse=True)

    def turn(place: Point) -> float:
        x, y = place
        return (_START + columns.index(x) * _STEP_ACROSS + rows.index(y) * _STEP_ALONG) % 1

    return sorted(places, key=turn)
