"""How much filament a plate takes, with no slicer: a solid shell round sparse infill."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..colours import hex_of
from ..geometry.mesh import Mesh
from ..pieces.stack import Part, Stack
from ..validator.topology import solid_of
from ..workshop import Workshop
from .plate import MeshedPiece, Plate
from .settings import PrintSettings, Shell

PLA = 1.24e-3  # grams in a cubic millimetre
_LINE = 1.05  # nozzles that a wall's line takes up
_BRIDGE = 0.35  # nozzles by which the layer that spans the infill is thicker than the rest
_SECTIONS = 6
_BEHIND_GROOVES = 0.8  # the share of a two-sided face that PrusaSlicer backs with solid layers
Volumes = list[float]  # mm³ of plastic, by slot


def volumes_of(
    pieces: Iterable[MeshedPiece], settings: PrintSettings, workshop: Workshop
) -> dict[MeshedPiece, Volumes]:
    """The plastic in each piece of a build. A body is weighed once, and marks by their areas."""
    printing = (settings.shell, settings.nozzle, settings.infill)
    drawn = {piece: piece.drawn for piece in pieces if piece.drawn}
    tasks = {drawn[piece].body: (piece.bare, piece.stack, *printing) for piece in drawn}
    of_bodies = workshop.each(_body_volumes, tasks)
    volumes = {piece: json.loads(of_bodies[drawn[piece].body]) for piece in drawn}
    for piece, by_slot in volumes.items():
        for prism in drawn[piece].prisms:
            by_slot[prism.slot] += prism.volume
    return volumes


def grams_of(plate: Plate, volumes: Mapping[MeshedPiece, Volumes]) -> dict[str, float]:
    """The weight of each colour in one copy of a plate. Purging and the wipe tower come on top."""
    grams: dict[str, float] = defaultdict(float)
    names = {hex_of(colour): colour for colour in plate.spools}  # a colour may have two spellings
    for (piece, colours), count in plate.coloured_pieces.items():
        for colour, volume in zip(colours, volumes[piece], strict=True):
            grams[names[hex_of(colour)]] += count * volume * PLA
    return {colour: float(f"{weight:.3g}") for colour, weight in grams.items()}


def _body_volumes(
    parts: Mapping[Part, Mesh], stack: Stack, shell: Shell, nozzle: float, infill: int
) -> bytes:
    whole = solid_of(Mesh.joined(list(parts.values())))
    floor, ceiling, area = _infilled(whole, stack, shell, nozzle)

    def air(low: float, high: float) -> float:
        return (1 - infill / 100) * area * max(min(high, ceiling) - max(low, floor), 0)

    volumes = [0.0] * (1 + max(max(band.slots) for band in stack.bands))
    for band in stack.bands:
        low, high = stack.model_span(band)
        for slot in filter(None, band.slots):
            if mesh := parts.get(stack.part_of(slot)):
                volumes[slot] += solid_of(mesh).slice((low + high) / 2).area() * (high - low)
            if band.side is None:
                volumes[slot] -= air(low, high)
    volumes[0] = whole.volume() - air(floor, ceiling) - sum(volumes)
    return json.dumps(volumes).encode()


def _roof(solid: Any, stack: Stack) -> float:
    """The height of most of a body's top, under its marks: grooves get a solid floor too."""
    is_flush = any(band.has_marks and band.has_surround for band in stack.marked)
    if stack.marked and not is_flush:
        return stack.layers.bottom_of(stack.marked[0].first)
    return solid.bounding_box()[5]


def _infilled(solid: Any, stack: Stack, shell: Shell, nozzle: float) -> tuple[float, ...]:
    """The floor, ceiling and mean area of all that lies deeper than the shell reaches."""
    layers = stack.layers
    below = layers.top_of(shell.bottom)
    above = layers.top_of(shell.top + 1) - layers.first + _BRIDGE * nozzle
    floor = below
    ceiling = _roof(solid, stack) - above
    if stack.is_two_sided:
        low, high = stack.model_span(stack.core)
        top = solid.bounding_box()[5]
        floor = _BEHIND_GROOVES * low + below
        ceiling = top - _BEHIND_GROOVES * (top - high) - above
    if ceiling <= floor:
        return 0, 0, 0
    areas = []
    for z in np.linspace(floor, ceiling, 2 * _SECTIONS + 1)[1::2]:
        inside_walls = solid.slice(z).offset(-shell.walls * _LINE * nozzle)
        areas.append((inside_walls ^ solid.slice(z - below) ^ solid.slice(z + above)).area())
    return floor, ceiling, float(np.mean(areas))
