"""Each game has choices of its own. A draft holds those of the games that the user has left."""

from typing import get_args

from ..design.design import Design
from ..design.parameters import GameName
from .draft import PIECES, Entries, entries_of
from .form import printer_fields

LEFT_GAMES = "games"  # the entry that holds, by game, its `entries` and its `files`
GAMES = (*get_args(GameName), "table")
_OF_EVERY_GAME = ("version", "format", "sample")
# Print settings that shape the pieces. A game begins with the last one's, and then keeps its own.
_INHERITED = ("layer_height", "first_layer", "one_job")
_FIRST_TABLE = [{"text": "A", "count": "2"}]


def game_in(entries: Entries) -> str:
    """The game of a draft's entries. A table takes the place of any game."""
    return "table" if entries.get("table") else entries.get("game", Design.game)


def default_entries(game: str) -> Entries:
    """All the entries of a design that chooses nothing but its game."""
    choice = {"table": "pieces.csv"} if game == "table" else {"game": game}
    return entries_of(Design().replace(**choice))


def game_fields() -> list[str]:
    """The entries that each game has for itself."""
    shared = {*printer_fields(), *_OF_EVERY_GAME} - {*_INHERITED}
    return [name for name in entries_of(Design()) if name not in shared]


def first_entries() -> dict[str, Entries]:
    """By game, the entries that it begins with when it is first chosen."""
    names = [name for name in game_fields() if name not in _INHERITED]
    defaults = {game: default_entries(game) for game in GAMES}
    defaults["table"][PIECES] = _FIRST_TABLE
    return {game: {name: defaults[game][name] for name in names} for game in GAMES}
