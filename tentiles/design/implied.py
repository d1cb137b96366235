"""The values that follow from a design's game, and those that one of its switches implies."""

from typing import Any

from ..geometry.layers import layers_in
from .game import Game
from .needs import game_of, is_multi_material, is_tactile, is_two_sided
from .parameters import PARAMETERS, Parameters, keeps, require_known

_RAISED_FOR_TOUCH = 1.0  # mm


def usual_values(game: Game) -> dict[str, Any]:
    """A game's usual value of every parameter that it or one of ours has a default for."""
    from .games import GAMES

    names = [name for other in GAMES.values() for name in other.defaults]
    usual = {name: getattr(Parameters, name) for name in names} | {"title": ""}
    for name, value in game.defaults.items():
        require_known(name)
        usual[name] = PARAMETERS[name].read(value)
    return usual


def usual_values_by_name(game: str) -> dict[str, Any]:
    """The usual values of one of our games. Any other name stands for the default game."""
    from .games import GAMES

    return usual_values(GAMES.get(game, GAMES[str(Parameters.game)]))


def decides_by_piece(design: Parameters) -> bool:
    """Whether a piece with no back stays one-sided, and one with no marks has one colour.

    A game's pieces must all be made alike, or their edges would tell them apart.
    """
    return game_of(design).is_listed and not keeps(design, "earlier-faces")


def implied_values(design: Parameters) -> dict[str, Any]:
    """The values that a switch sets, whatever the design says."""
    if is_tactile(design):
        layers = max(design.mark_layers or 0, layers_in(_RAISED_FOR_TOUCH, design.layer_height))
        return {"marks": "pips", "style": "raised", "rim": True, "mark_layers": layers}
    if is_two_sided(design):
        is_flush = is_multi_material(design)
        if decides_by_piece(design):
            return {"multi_material": True} if is_flush and design.style != "inlay" else {}
        return {"style": "inlay" if is_flush else "cutout", "face_down": False}
    return {}
