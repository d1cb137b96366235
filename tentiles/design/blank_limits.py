"""What a piece's measures may be, given its design. They hold for a tile and for a row alike."""

import math

from ..errors import curable
from ..geometry.layers import LONGEST_BRIDGE, layers_in
from .blanks import Make
from .declare import AUTO
from .needs import sized_by
from .printer import printer_of

_THINNEST_ROOF = 0.6  # mm between a recess and the marks
_ROOF_LAYERS = 3  # at least: a bridge, and two layers that even it out
_SMALLEST_MAGNET = 2.0  # mm: the least that `magnet` may be


def at_most(name: str, value: float | None, limit: float, why: str, other_remedy: str = "") -> None:
    """Refuse a parameter's length if it is over a limit, and offer the limit."""
    if value is not None and value > limit + 1e-9:
        shown = math.floor(limit * 100 + 1e-6) / 100
        remedy = f"Use at most {shown:g} mm{other_remedy}"
        raise curable(name, f"{value:g} mm is {why}", remedy, {name: shown})


def refuse_unfit(make: Make) -> None:
    """Raise DesignError for a piece that its design's other choices do not suit."""
    _refuse_too_large(make)
    if not make.is_dished:
        _refuse_details(make)
    if make.has_back and make.magnet:
        cause = "a magnet's pocket takes the middle of the back, where the text or picture would be"
        raise curable("back", cause, "Leave one of them out", {"back": AUTO}, {"magnet": AUTO})
    if make.magnet:
        _refuse_thin_wall(make, make.magnet)
    if make.has_back or make.magnet:
        _refuse_thin_roof(make)


def _refuse_too_large(make: Make) -> None:
    """Only the bound that holds on any bed of this size. Packing finds what really fits."""
    design = make.design
    bed = printer_of(design).bed
    why = f"too large for a {bed.describe()} mm bed with a {design.margin:g} mm margin"
    room = min(bed.size) - 2 * design.margin
    at_most(sized_by(design), make.shape.size, room, why, ", or a larger bed")


def _refuse_details(make: Make) -> None:
    design = make.design
    breadth = make.shape.breadth
    why = "too round for tiles that meet edge to edge"
    at_most("corner_radius", design.corner_radius, 0.4 * breadth, why)
    why = "more than half the body's height or an eighth of its side"
    at_most("chamfer", design.chamfer, min(make.body_thickness / 2, breadth / 8), why)
    at_most("mark_size", design.mark_size, make.shape.size, "larger than the tile")


def _refuse_thin_wall(make: Make, magnet: tuple[float, float]) -> None:
    excess = make.pocket + 2 * make.back_border - make.shape.breadth
    if excess <= 1e-9:
        return
    cause = f"its pocket leaves too thin a wall in a {make.shape.size:g} mm tile"
    if not make.is_face_down:  # or the pocket that fits might be too wide to roof
        excess = max(excess, make.pocket - LONGEST_BRIDGE)
    widest = math.floor((magnet[0] - excess) * 10 + 1e-6) / 10
    if widest < _SMALLEST_MAGNET:
        raise curable("magnet", cause, "Use a larger size")
    advice = f"Use a larger size, or a magnet of at most {widest:g} mm"
    raise curable("magnet", cause, advice, {"magnet": f"{widest:g}x{magnet[1]:g}"})


def _refuse_thin_roof(make: Make) -> None:
    layers = make.layers
    needed = make.recess_layers + max(layers_in(_THINNEST_ROOF, layers.height), _ROOF_LAYERS)
    if layers.count_for(make.thickness) >= needed:
        return
    thickness = layers.top_of(needed)
    name = "magnet" if make.magnet else "back"
    cause = (
        f"a recess of {make.recess_depth:g} mm leaves too little of a {make.thickness:g} mm tile"
    )
    raise curable(name, cause, f"Use --thickness {thickness:g}", {"thickness": thickness})


def refuse_wide_pocket(make: Make) -> None:
    """Such a design can be made and changed, and is refused only when it is built."""
    if make.magnet is None or make.is_face_down or make.pocket <= LONGEST_BRIDGE:
        return
    diameter, height = make.magnet
    widest = round(LONGEST_BRIDGE - (make.pocket - diameter), 2)
    raise curable(
        "magnet",
        f"the roof of a {make.pocket:g} mm pocket would need support",
        f"Use a magnet of at most {widest:g} mm, or --style inlay --face-down",
        {"magnet": f"{widest:g}x{height:g}"},
    )
