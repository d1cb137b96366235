"""What one parameter may be, given the others."""

from typing import TYPE_CHECKING

from ..colours import hex_of
from ..errors import Message, curable, in_row, refused
from .blank_limits import at_most, refuse_unfit
from .completion import completed_alone, make_of
from .fronts import STYLES, values_showing
from .needs import (
    backs_of,
    game_of,
    has_tiles,
    has_values,
    is_inlay,
    is_tactile,
    is_two_sided,
)
from .only import tile_called
from .parameters import Parameters
from .printer import printer_of
from .values import MOST_TILES

if TYPE_CHECKING:
    from .design import Design

_MOST_MARKS = {"strokes": 10, "pips": 12}
_MOST_RIMS = 4
_SMALLEST_DETAIL = 0.05
_SMALLEST_ROOM = 12.0  # mm between the margins


def refuse_conflicts(design: "Design") -> None:
    """Raise DesignError for parameters that cannot go together."""
    _refuse_layers(design)
    _refuse_margin(design)
    _refuse_details(design)
    if design.box and not has_tiles(design):
        cause = f"the box holds tiles, and {game_of(design).name} has a bowl"
        raise curable("box", cause, "Leave the box out", {"box": False})
    if has_values(design):
        _refuse_values(design)
        _refuse_blanks(design)
        _refuse_players(design)
        for name in design.only or ():
            tile_called(design, name)  # it refuses a name that is no tile's
    if not game_of(design).is_listed:
        _refuse_measures(design)


def _refuse_measures(design: "Design") -> None:
    """One piece stands for a game's. Listed pieces differ, and are each judged when built."""
    piece = completed_alone(design, next(iter(game_of(design).pieces(design))))
    refuse_unfit(make_of(design, piece, set_has_backs=bool(backs_of(design))))


def _refuse_layers(design: Parameters) -> None:
    why = f"too thick for a {design.nozzle:g} mm nozzle"
    at_most("layer_height", design.layer_height, 0.8 * design.nozzle, why)
    at_most("first_layer", design.first_layer, design.nozzle, why)


def _refuse_margin(design: Parameters) -> None:
    widest = (min(printer_of(design).bed.size) - _SMALLEST_ROOM) / 2
    at_most("margin", design.margin, widest, "too much of the bed")


def _refuse_details(design: Parameters) -> None:
    for name in ("corner_radius", "chamfer"):
        value = getattr(design, name)
        if value and value < _SMALLEST_DETAIL:
            remedy = f"Use 0, or {_SMALLEST_DETAIL} mm or more"
            raise curable(name, "too small to print", remedy, {name: 0})


def _refuse_values(design: Parameters) -> None:
    tiles = len(design.players) * sum(value.count for value in design.values)
    if tiles > MOST_TILES:
        text = f"that makes {tiles} tiles. Use at most {MOST_TILES} in all."
        raise refused(Message(text, field="values", cell="count"))
    counted = values_showing(design, "count")
    most = _MOST_MARKS.get(design.marks)
    if most and not all(1 <= value.number <= most for value in counted):
        cause = f"{design.marks} show values of 0 to {most}"
        raise curable("marks", cause, "Use numerals", {"marks": "numerals"})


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
        if is_inlay(design) and hex_of(player.colour) == hex_of(player.mark_colour):
            cause = (
                f"{player.mark_colour} marks on {player.colour} tiles would not show in an inlay"
            )
            with in_row(row):
                raise curable("players", cause, "Choose another mark colour, or the raised style")


def _refuse_blanks(design: Parameters) -> None:
    """A blank's top layers hold only the rim, or only the surround."""
    if values_showing(design, "nothing") and not design.rim and STYLES[design.style].has_marks:
        cause = "a blank tile with no rim has nothing in its second colour"
        advice = "Use the rim, or the cutout style"
        raise curable("rim", cause, advice, {"rim": True}, {"style": "cutout"})
