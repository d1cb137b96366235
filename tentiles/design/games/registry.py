"""The games, by name."""

from dataclasses import replace

from ...pieces.inventory import Inventory
from ..design import Design
from ..filaments import loaded_colours
from ..parameters import GameName
from .game import Game
from .plain import PLAIN_SET
from .solitaire import SOLITAIRE
from .ten import TEN

GAMES: dict[GameName, Game] = {"ten": TEN, "tiles": PLAIN_SET, "solitaire": SOLITAIRE}


def game_of(design: Design) -> Game:
    """The game that a design is for."""
    return GAMES[design.game]


def inventory_of(design: Design) -> Inventory:
    """The game's inventory, with its filaments numbered."""
    loaded = loaded_colours(design)
    return tuple(replace(batch, loaded=loaded) for batch in game_of(design).inventory(design))
