"""What follows from a design: its layers, and the details that scale with the tile."""

import math
from dataclasses import dataclass, replace

from ..geometry.layers import Layers, layers_in
from ..pieces.stack import Band, Side, Stack
from .fronts import STYLES
from .needs import (
    backs_of,
    game_of,
    has_faces,
    is_face_down,
    is_inlay,
    is_multi_material,
    is_tactile,
    is_two_sided,
)
from .parameters import Parameters

_BACK_DEPTH = 0.45  # mm, at least: a bridge sags into a groove that is shallower
_FELT_WIDTH = 1.2  # mm: the narrowest rim that a fingertip reads
_BREADTHS = {"circle": 1, "hexagon": 1, "triangle": 1 / math.sqrt(3)}  # over the size
_OF_A_DRAWING = 0.7


@dataclass(frozen=True)
class Details:
    """The small measures of a tile, in millimetres."""

    corner_radius: float
    chamfer: float
    rim_inset: float
    rim_width: float
    border: float  # from the edge to where marks may stand


def depth_of(design: Parameters) -> float:
    """The other side of a square or an oblong."""
    return design.depth or design.size / (2 if game_of(design) == "dominoes" else 1)


def breadth_of(design: Parameters) -> float:
    """About the diameter of the largest circle in a tile, by which its details are sized."""
    if design.shape == "square" or game_of(design) == "dominoes":
        return min(design.size, depth_of(design))
    return design.size * _BREADTHS.get(design.shape, _OF_A_DRAWING)


def details(design: Parameters) -> Details:
    """The design's own measures, or those that suit its size and nozzle."""
    breadth = breadth_of(design)
    radius = design.corner_radius
    if radius is None:
        radius = 0.1 * breadth
    chamfer = design.chamfer
    if chamfer is None:
        chamfer = min(0.025 * breadth, body_thickness(design) / 4)
    two_lines = 2.25 * design.nozzle  # slicers lay lines about an eighth wider than the nozzle
    rim_inset = max(0.04 * breadth, 1.5 * design.nozzle)
    if is_face_down(design) or is_two_sided(design):
        # The face loses its chamfer, and then what a slicer shaves off the first layer's outline.
        rim_inset = chamfer + max(rim_inset, two_lines)
    rim_inset = round(rim_inset, 3)
    rim_width = round(max(0.04 * breadth, two_lines), 3)
    if is_tactile(design):
        rim_width = max(rim_width, _FELT_WIDTH)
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
    if is_two_sided(design) and is_inlay(design):
        bands[0] = replace(back, marks=1)
    elif is_two_sided(design):  # face, core, face: the core shows through both
        bands = [back, replace(body, surround=1), replace(back, side=Side.FRONT)]
    if is_face_down(design):
        bands.reverse()
    return Stack.of(layers, *bands, is_multi_material=is_multi_material(design))


def back_border(design: Parameters) -> float:
    """From a tile's edge to where its back may be sunk: the chamfer, and a wall of three lines."""
    if is_two_sided(design):
        return details(design).border
    return details(design).chamfer + 3 * design.nozzle


def pocket_diameter(design: Parameters, magnet: tuple[float, float]) -> float:
    """With the clearance on each side of the magnet."""
    return round(magnet[0] + 2 * design.clearance, 4)


def recess_depth(design: Parameters) -> float:
    """How deep a tile's back is sunk, before that is rounded up to whole layers; 0 if it is not."""
    if design.magnet and has_faces(design):
        return round(design.magnet[1] + design.clearance, 4)
    return _BACK_DEPTH if backs_of(design) else 0


def recess_layers(design: Parameters) -> int:
    """The fewest layers that make the recess."""
    depth = recess_depth(design)
    if not depth or is_face_down(design):
        return layers_in(depth, design.layer_height)
    if not is_two_sided(design):
        return layers_of(design).first_ending_above(depth)
    if is_inlay(design):
        return design.mark_layers
    return max(design.mark_layers, layers_of(design).first_ending_above(depth))
