"""What follows from a design: its layers, and the details that scale with the tile."""

from dataclasses import dataclass, replace

from ..geometry.layers import Layers, layers_in
from ..pieces.stack import Band, Side, Stack
from .fronts import STYLES
from .needs import is_face_down, is_multi_material
from .parameters import Parameters

_BACK_DEPTH = 0.45  # mm, at least: a bridge sags into a groove that is shallower


@dataclass(frozen=True)
class Details:
    """The small measures of a tile, in millimetres."""

    corner_radius: float
    chamfer: float
    rim_inset: float
    rim_width: float
    border: float  # from the edge to where marks may stand


def details(design: Parameters) -> Details:
    """The design's own measures, or those that suit its size and nozzle."""
    radius = design.corner_radius
    if radius is None:
        radius = 0.1 * design.size
    chamfer = design.chamfer
    if chamfer is None:
        chamfer = min(0.025 * design.size, body_thickness(design) / 4)
    two_lines = 2.25 * design.nozzle  # slicers lay lines about an eighth wider than the nozzle
    rim_inset = max(0.04 * design.size, 1.5 * design.nozzle)
    if is_face_down(design):
        # The face loses its chamfer, and then what a slicer shaves off the first layer's outline.
        rim_inset = chamfer + max(rim_inset, two_lines)
    rim_inset = round(rim_inset, 3)
    rim_width = round(max(0.04 * design.size, two_lines), 3)
    border = rim_inset
    if design.rim:
        border += rim_width + 1.5 * design.nozzle
    return Details(
        corner_radius=round(radius, 3),
        chamfer=round(chamfer, 3),
        rim_inset=rim_inset,
        rim_width=rim_width,
        border=max(border, 2 * design.nozzle),
    )


def layers_of(design: Parameters) -> Layers:
    """The heights at which the design is printed."""
    return Layers(design.first_layer, design.layer_height)


def body_thickness(design: Parameters) -> float:
    """Of a tile without its marks, in whole layers."""
    layers = layers_of(design)
    return layers.top_of(layers.count_for(design.thickness))


def tile_stack(design: Parameters) -> Stack:
    """A sunk back if it has one, the solid body, and the marks."""
    layers = layers_of(design)
    back = Band(recess_layers(design), side=Side.BACK)
    body = Band(layers.count_for(design.thickness) - back.count)
    bands = [back, body, replace(STYLES[design.style], count=design.mark_layers)]
    if is_face_down(design):
        bands.reverse()
    return Stack.of(layers, *bands, is_multi_material=is_multi_material(design))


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


def recess_layers(design: Parameters) -> int:
    """The fewest layers that make the recess."""
    depth = recess_depth(design)
    if not depth or is_face_down(design):
        return layers_in(depth, design.layer_height)
    return layers_of(design).first_ending_above(depth)
