"""The values that follow from a design's game, and those that one of its switches implies."""

from typing import Any

from ..geometry.layers import layers_in
from .needs import is_multi_material, is_tactile, is_two_sided
from .parameters import Parameters
from .players import Player

_RAISED_FOR_TOUCH = 1.0  # mm
USUAL: dict[str, dict[str, Any]] = {  # by game, unless the design says
    "tiles": {"title": ""},
    "table": {"title": ""},
    "dominoes": {
        "title": "",
        "size": 48.0,
        "thickness": 7.4,
        "mark_layers": 4,
        "players": (Player("white", "black", "white"),),
    },
    "reversi": {"title": "", "shape": "circle", "size": 35.0, "thickness": 4.85},
}


def usual_values(game: str) -> dict[str, Any]:
    """Of every parameter that some game has its own usual value of."""
    defaults = {name: getattr(Parameters, name) for own in USUAL.values() for name in own}
    return defaults | USUAL.get(game, {})


def implied_values(design: Parameters, spools: str | None) -> dict[str, Any]:
    """Those that a switch sets, whatever the design says. `spools` is its printer's."""
    if is_tactile(design):
        layers = max(design.mark_layers, layers_in(_RAISED_FOR_TOUCH, design.layer_height))
        return {"marks": "pips", "style": "raised", "rim": True, "mark_layers": layers}
    if is_two_sided(design):
        is_flush = is_multi_material(design) or spools == "several"
        return {"style": "inlay" if is_flush else "cutout", "face_down": False}
    return {}
