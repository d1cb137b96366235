"""What one parameter may be, given the others."""

import math

from ..colours import hex_of
from ..errors import Message, curable, in_row, refused
from ..geometry.layers import LONGEST_BRIDGE, layers_in
from ..pieces.elements import Count
from .declare import AUTO
from .derived import (
    back_border,
    body_thickness,
    breadth_of,
    layers_of,
    pocket_diameter,
    recess_depth,
    recess_layers,
)
from .fronts import STYLES, fronts_of, values_showing
from .needs import (
    backs_of,
    has_faces,
    has_tiles,
    has_values,
    is_face_down,
    is_multi_material,
    is_tactile,
    is_two_sided,
)
from .only import tiles_to_make
from .parameters import Parameters
from .printer import printer_of
from .values import MOST_TILES

_MOST_MARKS = {"strokes": 10, "pips": 12}
_MOST_RIMS = 4
_SMALLEST_DETAIL = 0.05
_THINNEST_ROOF = 0.6  # mm between a recess and the marks
_ROOF_LAYERS = 3  # at least: a bridge, and two layers that even it out
_SMALLEST_MAGNET = 2.0  # mm: the least that `magnet` may be
_SMALLEST_ROOM = 12.0  # mm between the margins


def refuse_conflicts(design: Parameters) -> None:
    """Raise DesignError for parameters that cannot go together."""
    _refuse_layers(design)
    _refuse_bed(design)
    _refuse_details(design)
    _refuse_set(design)
    _refuse_blanks(design)
    if has_faces(design):
        _refuse_back(design)
    if has_values(design):
        _refuse_players(design)
        tiles_to_make(design)  # it refuses a name that is no tile's


def _at_most(design: Parameters, name: str, limit: float, why: str, other_remedy: str = "") -> None:
    value = getattr(design, name)
    if value is not None and value > limit + 1e-9:
        shown = math.floor(limit * 100 + 1e-6) / 100
        remedy = f"Use at most {shown:g} mm{other_remedy}"
        raise curable(name, f"{value:g} mm is {why}", remedy, {name: shown})


def _refuse_layers(design: Parameters) -> None:
    why = f"too thick for a {design.nozzle:g} mm nozzle"
    _at_most(design, "layer_height", 0.8 * design.nozzle, why)
    _at_most(design, "first_layer", design.nozzle, why)


def _refuse_bed(design: Parameters) -> None:
    """Only the bounds that hold on any bed of this size. Packing finds what really fits."""
    bed = printer_of(design).bed
    shorter_side = min(bed.size)
    _at_most(design, "margin", (shorter_side - _SMALLEST_ROOM) / 2, "too much of the bed")
    name = "size" if has_tiles(design) else "counter_size"
    why = f"too large for a {bed.describe()} mm bed with a {design.margin:g} mm margin"
    _at_most(design, name, shorter_side - 2 * design.margin, why, ", or a larger bed")


def _refuse_details(design: Parameters) -> None:
    why = "too round for tiles that meet edge to edge"
    _at_most(design, "corner_radius", 0.4 * breadth_of(design), why)
    foot = min(body_thickness(design) / 2, breadth_of(design) / 8)
    _at_most(design, "chamfer", foot, "more than half the body's height or an eighth of its side")
    _at_most(design, "mark_size", design.size, "larger than the tile")
    for name in ("corner_radius", "chamfer"):
        value = getattr(design, name)
        if value and value < _SMALLEST_DETAIL:
            remedy = f"Use 0, or {_SMALLEST_DETAIL} mm or more"
            raise curable(name, "too small to print", remedy, {name: 0})


def _refuse_set(design: Parameters) -> None:
    tiles = len(design.players) * sum(value.count for value in design.values)
    if tiles > MOST_TILES:
        text = f"that makes {tiles} tiles. Use at most {MOST_TILES} in all."
        raise refused(Message(text, field="values", cell="count"))
    counted = values_showing(design, Count)
    most = _MOST_MARKS.get(design.marks)
    if most and not all(1 <= value.number <= most for value in counted):
        cause = f"{design.marks} show values of 0 to {most}"
        raise curable("marks", cause, "Use numerals", {"marks": "numerals"})
    if design.box and not has_tiles(design):
        cause = f"the box holds tiles, and {design.game} has a bowl"
        raise curable("box", cause, "Leave the box out", {"box": False})


def _refuse_players(design: Parameters) -> None:
    if is_tactile(design) and len(design.players) > _MOST_RIMS:
        cause = f"a fingertip tells {_MOST_RIMS} rims apart, and there are more players"
        raise curable("tactile", cause, "Use fewer players")
    if is_tactile(design) and (design.icons or is_two_sided(design)):
        cause = "its tiles have pips and one coloured side"
        raise curable(
            "tactile", cause, "Leave out the pictures and the second side", {"tactile": False}
        )
    for row, player in enumerate(design.players):
        if is_multi_material(design) and hex_of(player.colour) == hex_of(player.mark_colour):
            cause = f"{player.mark_colour} marks on {player.colour} tiles need no second filament"
            with in_row(row):
                raise curable("players", cause, "Choose another mark colour, or use one spool")


def _refuse_blanks(design: Parameters) -> None:
    """A blank's top layers hold only the rim, or only the surround."""
    has_blanks = not all(fronts_of(design).values())
    if has_blanks and has_values(design) and not design.rim and STYLES[design.style].has_marks:
        cause = "a blank tile with no rim has nothing in its second colour"
        advice = "Use the rim, or the cutout style"
        raise curable("rim", cause, advice, {"rim": True}, {"style": "cutout"})


def _refuse_back(design: Parameters) -> None:
    if backs_of(design) and design.magnet:
        cause = "a magnet's pocket takes the middle of the back, where the text or picture would be"
        raise curable("back", cause, "Leave one of them out", {"back": AUTO}, {"magnet": AUTO})
    if design.magnet:
        _refuse_thin_wall(design, design.magnet)
    if backs_of(design) or design.magnet:
        _refuse_thin_roof(design)


def _refuse_thin_wall(design: Parameters, magnet: tuple[float, float]) -> None:
    excess = pocket_diameter(design, magnet) + 2 * back_border(design) - breadth_of(design)
    if excess <= 1e-9:
        return
    cause = f"its pocket leaves too thin a wall in a {design.size:g} mm tile"
    if not is_face_down(design):  # or the pocket that fits might be too wide to roof
        excess = max(excess, pocket_diameter(design, magnet) - LONGEST_BRIDGE)
    widest = math.floor((magnet[0] - excess) * 10 + 1e-6) / 10
    if widest < _SMALLEST_MAGNET:
        raise curable("magnet", cause, "Use a larger size")
    advice = f"Use a larger size, or a magnet of at most {widest:g} mm"
    raise curable("magnet", cause, advice, {"magnet": f"{widest:g}x{magnet[1]:g}"})


def _refuse_thin_roof(design: Parameters) -> None:
    depth = recess_depth(design)
    layers = layers_of(design)
    roof = max(layers_in(_THINNEST_ROOF, layers.height), _ROOF_LAYERS)
    needed = recess_layers(design) + roof
    if layers.count_for(design.thickness) >= needed:
        return
    thickness = layers.top_of(needed)
    name = "magnet" if design.magnet else "back"
    cause = f"a recess of {depth:g} mm leaves too little of a {design.thickness:g} mm tile"
    raise curable(name, cause, f"Use --thickness {thickness:g}", {"thickness": thickness})


def refuse_wide_pocket(design: Parameters) -> None:
    """Such a design can be made and changed, and is refused only when it is built."""
    if design.magnet is None or is_face_down(design):
        return
    magnet = design.magnet
    diameter = pocket_diameter(design, magnet)
    if diameter > LONGEST_BRIDGE:
        widest = round(LONGEST_BRIDGE - (diameter - magnet[0]), 2)
        raise curable(
            "magnet",
            f"the roof of a {diameter:g} mm pocket would need support",
            f"Use a magnet of at most {widest:g} mm, or --style inlay --face-down",
            {"magnet": f"{widest:g}x{magnet[1]:g}"},
        )
