"""The games that come with tentiles. Each gives its pieces through the public API."""

from dataclasses import replace
from functools import lru_cache

from ..game import Game
from .dominoes import DOMINOES
from .reversi import REVERSI
from .solitaire import SOLITAIRE
from .table import TABLE
from .ten import TEN
from .tiles import TILES

GAMES = {game.name: game for game in (TEN, TILES, SOLITAIRE, DOMINOES, REVERSI)}
GIVEN = Game("pieces", lambda design: design.pieces or (), players=None, is_listed=True)
__all__ = ["GAMES", "GIVEN", "TABLE", "as_given"]


@lru_cache(maxsize=16)
def as_given(game: Game) -> Game:
    """A program's own game, as it is built: just as the pieces that its folder will hold."""
    return replace(
        GIVEN,
        pieces=game.pieces,
        defaults=game.defaults,
        notices=game.notices,
        parameters=game.parameters,
    )
