"""The order of plates and colours that takes the fewest changes of spool, and their number."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import TypeVar

from ..colours import hex_of
from ..pieces.batch import Colours
from .plate import MeshedPiece, Plate

T = TypeVar("T")
_ANY_SPOOL = ""
# A thing's index, and the spool that it ends on. A swap of spools has no index.
_Step = tuple[int | None, str]


def in_printing_order(plates: Sequence[Plate]) -> list[Plate]:
    """With the fewest swaps of spools by hand between them."""
    if any(plate.loaded for plate in plates):  # their slots were chosen for this order
        return list(plates)
    return with_fewest_swaps(plates, lambda plate: plate.spools)


def swaps_between(plates: Sequence[Plate]) -> int:
    """How often a plate starts with another spool than the one before it ended on."""
    ends = [(before.spools[-1], after.spools[0]) for before, after in pairwise(plates)]
    return sum(hex_of(last) != hex_of(first) for last, first in ends)


def swaps_by_hand(plates: Sequence[Plate]) -> int:
    """How often someone swaps a spool after the first are loaded, for plates in this order."""
    if any(plate.loaded for plate in plates):
        slots = (zip(one.loaded, other.loaded, strict=True) for one, other in pairwise(plates))
        return sum(old != new for pairs in slots for old, new in pairs)
    prints = [plate for plate in plates for _ in range(plate.copies)]
    return swaps_between(prints) + sum(len(plate.changes) for plate in prints)


def with_fewest_swaps(things: Sequence[T], spools_of: Callable[[T], Sequence[str]]) -> list[T]:
    """Euler's walk, in which spools are the places and each thing leads from its first to its last.

    Where more things start on a spool than end on it, or fewer, swaps make up the difference.
    """
    steps_from: dict[str, list[_Step]] = defaultdict(list)
    surplus: Counter[str] = Counter()
    for index, thing in enumerate(things):
        first = hex_of(spools_of(thing)[0])
        last = hex_of(spools_of(thing)[-1])
        steps_from[first].append((index, last))
        surplus[first] += 1
        surplus[last] -= 1
    for spool, extra in surplus.items():
        if extra > 0:
            steps_from[_ANY_SPOOL] += [(None, spool)] * extra
        else:
            steps_from[spool] += [(None, _ANY_SPOOL)] * -extra
    order = []
    for start in (_ANY_SPOOL, *surplus):
        order += _walk(steps_from, start)
    return [things[index] for index in order]


def _walk(steps_from: dict[str, list[_Step]], start: str) -> list[int]:
    """Use up every step that can be reached from `start`, by Hierholzer's method."""
    path: list[_Step] = [(None, start)]
    backwards = []
    while path:
        _, spool = path[-1]
        if steps_from[spool]:
            path.append(steps_from[spool].pop(0))
        else:
            backwards.append(path.pop()[0])
    return [index for index in reversed(backwards) if index is not None]


def tool_changes(plate: Plate) -> int:
    """As slicers order it: a layer starts with the filament in use, and ends on one of the next."""
    if plate.is_by_object:
        layers = []
        for group in plate.groups:
            layers += _filaments_by_layer(plate, {placed[:2] for placed in group})
    else:
        layers = _filaments_by_layer(plate, plate.coloured_pieces)
    changes = 0
    in_use = min(layers[0])
    for needed, next_needed in pairwise([*layers, set()]):
        others = needed - {in_use}
        changes += len(others)
        if others:
            in_use = min(others & next_needed or others)
    return changes


def _filaments_by_layer(
    plate: Plate, pieces: Collection[tuple[MeshedPiece, Colours]]
) -> list[set[int]]:
    count = max(piece.stack.count for piece, _ in pieces)
    cuts = [plate.layers.middle_of(layer) for layer in range(1, count + 1)]
    filaments: list[set[int]] = [set() for _ in cuts]
    for piece, colours in pieces:
        for part, mesh in piece.parts.items():
            low, high = mesh.bounds[:, 2]
            for z, numbers in zip(cuts, filaments, strict=True):
                if low < z < high:
                    numbers.add(plate.filament_of(colours, part).number)
    return [numbers for numbers in filaments if numbers]
