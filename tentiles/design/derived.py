"""What follows from a design: its layers, and the details that scale with the tile."""

from dataclasses import dataclass

from ..geometry.layers import Layers
from .parameters import Parameters


@dataclass(frozen=True)
class Details:
    """The small measures of a tile, in millimetres."""

    corner_radius: float
    chamfer: float
    rim_inset: float
    rim_width: float


def details(design: Parameters) -> Details:
    """The design's own measures, or those that suit its size and nozzle."""
    radius = design.corner_radius
    if radius is None:
        radius = 0.1 * design.size
    chamfer = design.chamfer
    if chamfer is None:
        chamfer = min(0.025 * design.size, tile_layers(design).thickness / 4)
    two_lines = 2.25 * design.nozzle  # slicers lay lines about an eighth wider than the nozzle
    return Details(
        corner_radius=round(radius, 3),
        chamfer=round(chamfer, 3),
        rim_inset=round(max(0.04 * design.size, 1.5 * design.nozzle), 3),
        rim_width=round(max(0.04 * design.size, two_lines), 3),
    )


def layers_for(design: Parameters, thickness: float, *, marked: bool = False) -> Layers:
    """The layers of a body of about this thickness, with or without marks on it."""
    marks = design.mark_layers if marked else 0
    return Layers.fit(thickness, design.first_layer, design.layer_height, marks)


def tile_layers(design: Parameters) -> Layers:
    """The layers of a tile."""
    return layers_for(design, design.thickness, marked=True)
