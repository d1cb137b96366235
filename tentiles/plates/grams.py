"""How much filament a plate takes, with no slicer: a solid shell round sparse infill."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np

from ..colours import hex_of
from ..design.settings import PrintSettings, Shell
from ..pieces.parts import MARKS
from ..validator.topology import solid_of
from .plate import Piece, Plate

PLA = 1.24e-3  # grams in a cubic millimetre
_LINE = 1.05  # nozzles that a wall's line takes up
_BRIDGE = 0.35  # nozzles by which the layer that spans the infill is thicker than the rest
_SECTIONS = 6


def grams_of(plate: Plate, settings: PrintSettings) -> dict[str, float]:
    """Of each colour, in the pieces of one copy. Purging and the wipe tower come on top."""
    grams: dict[str, float] = defaultdict(float)
    names = {hex_of(colour): colour for colour in plate.spools}  # a colour may have two spellings
    for (piece, colours), count in plate.coloured_pieces.items():
        first, second = _volumes(piece, settings.shell, settings.nozzle, settings.infill)
        grams[names[hex_of(colours.first)]] += count * first * PLA
        if colours.second:
            grams[names[hex_of(colours.second)]] += count * second * PLA
    return {colour: float(f"{own:.3g}") for colour, own in grams.items()}


@lru_cache(maxsize=64)
def _volumes(piece: Piece, shell: Shell, nozzle: float, infill: int) -> tuple[float, float]:
    """Of the plastic in the first colour and in the second."""
    solid = solid_of(piece.whole)
    layers = piece.layers
    in_marks = 0.0
    if layers.marks:
        low, high = layers.model_marks
        in_marks = _second_colour(piece, solid).slice((low + high) / 2).area() * (high - low)
    empty = (1 - infill / 100) * _core_volume(piece, solid, shell, nozzle)
    return solid.volume() - in_marks - empty, in_marks


def _second_colour(piece: Piece, solid: Any) -> Any:
    """A solid whose section through the marks is what the second colour prints."""
    return solid_of(piece.parts[MARKS]) if MARKS in piece.parts else solid


def _roof(piece: Piece, solid: Any) -> float:
    """The height of most of the piece's top: under raised marks, and over sunken ones."""
    layers = piece.layers
    if not layers.marks or layers.is_face_down:
        return piece.height
    body = solid.slice(layers.middle_of(layers.body)).area()
    is_mostly_covered = solid.slice(layers.change_plane).area() > body / 2
    return layers.total if is_mostly_covered else layers.thickness


def _core_volume(piece: Piece, solid: Any, shell: Shell, nozzle: float) -> float:
    """Of all that is further from the surface than the shell reaches."""
    layers = piece.layers
    below = layers.top_of(shell.bottom)
    above = layers.top_of(shell.top + 1) - layers.first + _BRIDGE * nozzle
    ceiling = _roof(piece, solid) - above
    if ceiling <= below:
        return 0
    areas = []
    for z in np.linspace(below, ceiling, 2 * _SECTIONS + 1)[1::2]:
        inside_walls = solid.slice(z).offset(-shell.walls * _LINE * nozzle)
        areas.append((inside_walls ^ solid.slice(z - below) ^ solid.slice(z + above)).area())
    return float(np.mean(areas)) * (ceiling - below)
