"""Reversi: discs with one player's colour on each side."""

from tentiles import Design, Game, Piece

from ...colours import hex_of
from ...errors import curable

SQUARES = 64  # of the board


def pieces(design: Design) -> list[Piece]:
    """A disc for each square. With one player, the other side has the colour of their marks."""
    first, *others = design.players
    second = others[0].colour if others else first.mark_colour
    if hex_of(first.colour) == hex_of(second):
        cause = "a disc needs two colours"
        raise curable("players", cause, "Give two players, such as black,white")
    return [Piece("disc", colour=second, back_colour=first.colour, count=SQUARES)]


REVERSI = Game(
    "reversi",
    pieces,
    defaults={"shape": "circle", "size": 35.0, "thickness": 4.85},
    singular="disc",
    plural="discs",
    players=2,
    has_faces=False,
)
