"""How often a printer changes filament by itself during a plate."""

from collections.abc import Iterable
from itertools import pairwise

from ..pieces.inventory import Colours
from .plate import MeshedPiece, Plate


def tool_changes(plate: Plate) -> int:
    """As slicers order it: a layer starts with the filament in use, and ends on one of the next."""
    if plate.is_by_object:
        layers = []
        for group in plate.groups:
            layers += _filaments_by_layer(plate, [(own.piece, own.colours) for own in group])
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
    plate: Plate, pieces: Iterable[tuple[MeshedPiece, Colours]]
) -> list[set[int]]:
    stack = plate.stack
    cuts = [stack.layers.middle_of(layer) for layer in range(1, stack.count + 1)]
    filaments: list[set[int]] = [set() for _ in cuts]
    for piece, colours in pieces:
        for part, mesh in piece.parts.items():
            low, high = mesh.bounds[:, 2]
            for z, numbers in zip(cuts, filaments, strict=True):
                if low < z < high:
                    numbers.add(plate.filament_of(colours, part).number)
    return filaments
