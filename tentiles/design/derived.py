"""What follows from a design: its layers, and the details that scale with the tile."""

from dataclasses import dataclass, replace

from ..geometry.layers import Layers
from .needs import is_face_down
from .parameters import Parameters

_BACK_DEPTH = 0.45  # mm, at least: a bridge sags into a groove that is shallower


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
    rim_inset = max(0.04 * design.size, 1.5 * design.nozzle)
    if is_face_down(design):
        # The face loses its chamfer, and then what a slicer shaves off the first layer's outline.
        rim_inset = chamfer + max(rim_inset, two_lines)
    return Details(
        corner_radius=round(radius, 3),
        chamfer=round(chamfer, 3),
        rim_inset=round(rim_inset, 3),
        rim_width=round(max(0.04 * design.size, two_lines), 3),
    )


def layers_for(design: Parameters, thickness: float, *, marked: bool = False) -> Layers:
    """The layers of a body of about this thickness, with or without marks on it."""
    marks = design.mark_layers if marked else 0
    return Layers.fit(thickness, design.first_layer, design.layer_height, marks)


def tile_layers(design: Parameters) -> Layers:
    """The layers of a tile."""
    layers = layers_for(design, design.thickness, marked=True)
    return replace(layers, is_face_down=is_face_down(design))


def back_border(design: Parameters) -> float:
    """From a tile's edge to where its back may be sunk: the chamfer, and a wall of three lines."""
    return details(design).chamfer + 3 * design.nozzle


def pocket_diameter(design: Parameters, magnet: tuple[float, float]) -> float:
    """With the clearance on each side of the magnet."""
    return round(magnet[0] + 2 * design.clearance, 4)


def recess_depth(design: Parameters) -> float:
    """How deep a tile's back is sunk, before that is rounded up to whole layers; 0 if it is not."""
    if design.magnet:
        return round(design.magnet[1] + design.clearance, 4)
    return _BACK_DEPTH if design.back else 0
