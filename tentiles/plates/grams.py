"""How much filament a plate takes, with no slicer: a solid shell round sparse infill."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..colours import hex_of
from ..pieces.stack import MARKS
from ..validator.topology import solid_of
from ..workshop import Workshop
from .plate import MeshedPiece, Plate
from .settings import PrintSettings, Shell

PLA = 1.24e-3  # grams in a cubic millimetre
_LINE = 1.05  # nozzles that a wall's line takes up
_BRIDGE = 0.35  # nozzles by which the layer that spans the infill is thicker than the rest
_SECTIONS = 6
Volumes = list[float]  # of the first colour and of the second


def volumes_of(
    pieces: Iterable[MeshedPiece], settings: PrintSettings, workshop: Workshop
) -> dict[MeshedPiece, Volumes]:
    """Of the plastic in each piece."""
    tasks = {piece: (piece, settings.shell, settings.nozzle, settings.infill) for piece in pieces}
    return {piece: json.loads(own) for piece, own in workshop.each(_volumes, tasks).items()}


def grams_of(plate: Plate, volumes: Mapping[MeshedPiece, Volumes]) -> dict[str, float]:
    """Of each colour, in the pieces of one copy. Purging and the wipe tower come on top."""
    grams: dict[str, float] = defaultdict(float)
    names = {hex_of(colour): colour for colour in plate.spools}  # a colour may have two spellings
    for (piece, colours), count in plate.coloured_pieces.items():
        for colour, volume in zip(colours, volumes[piece], strict=False):
            grams[names[hex_of(colour)]] += count * volume * PLA
    return {colour: float(f"{own:.3g}") for colour, own in grams.items()}


def _volumes(piece: MeshedPiece, shell: Shell, nozzle: float, infill: int) -> bytes:
    stack = piece.stack
    solid = solid_of(piece.whole)
    floor, ceiling, area = _core(piece, solid, shell, nozzle)

    def air(low: float, high: float) -> float:
        return (1 - infill / 100) * area * max(min(high, ceiling) - max(low, floor), 0)

    coloured = solid_of(piece.parts[MARKS]) if stack.is_multi_material else solid
    second = 0.0
    for band in stack.bands:
        if MARKS.slot in band.slots:
            low, high = stack.model_span(band)
            second += coloured.slice((low + high) / 2).area() * (high - low)
            if band.side is None:
                second -= air(low, high)
    return json.dumps([solid.volume() - second - air(floor, ceiling), second]).encode()


def _roof(piece: MeshedPiece, solid: Any) -> float:
    """The height of most of the piece's top: under raised marks, and over sunken ones."""
    stack = piece.stack
    if stack.marked is None or stack.is_face_down:
        return piece.height
    layers = stack.layers
    first = stack.marked.first
    body = solid.slice(layers.middle_of(first - 1)).area()
    is_mostly_covered = solid.slice(layers.plane_in(first)).area() > body / 2
    return stack.height if is_mostly_covered else layers.bottom_of(first)


def _core(piece: MeshedPiece, solid: Any, shell: Shell, nozzle: float) -> tuple[float, ...]:
    """The floor, ceiling and mean area of all that lies deeper than the shell reaches."""
    layers = piece.stack.layers
    below = layers.top_of(shell.bottom)
    above = layers.top_of(shell.top + 1) - layers.first + _BRIDGE * nozzle
    floor = below
    ceiling = _roof(piece, solid) - above
    if piece.stack.is_two_sided:  # the solid layers behind each face's grooves run together
        low, high = piece.stack.model_span(piece.stack.bands[1])
        floor = low + below
        ceiling = high - above
    if ceiling <= floor:
        return 0, 0, 0
    areas = []
    for z in np.linspace(floor, ceiling, 2 * _SECTIONS + 1)[1::2]:
        inside_walls = solid.slice(z).offset(-shell.walls * _LINE * nozzle)
        areas.append((inside_walls ^ solid.slice(z - below) ^ solid.slice(z + above)).area())
    return floor, ceiling, float(np.mean(areas))
