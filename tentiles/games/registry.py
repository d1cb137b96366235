"""The games, by name."""

from ..design.design import Design
from ..design.parameters import GameName
from .game import Game
from .plain import PLAIN_SET
from .solitaire import SOLITAIRE
from .ten import TEN

GAMES: dict[GameName, Game] = {"ten": TEN, "tiles": PLAIN_SET, "solitaire": SOLITAIRE}


def game_of(design: Design) -> Game:
    """The game that a design is for."""
    return GAMES[design.game]
