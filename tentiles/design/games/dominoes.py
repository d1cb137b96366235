"""Dominoes: every pair of numbers once, with a bar between the halves."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from tentiles import Bars, Design, Fit, Game, Piece, Pips, Player, Rectangle

HALF = Fit(part="half")  # the pips of both halves get one size


def pieces(design: Design) -> Iterator[Piece]:
    """From the double blank up to the design's highest double."""
    shape = Rectangle(design.size, design.depth or design.size / 2)
    middles = (-design.size / 4, design.size / 4)
    for left, right in combinations_with_replacement(range(design.up_to + 1), 2):
        halves = zip((left, right), middles, strict=True)
        pips = [Pips(number, at=(x, 0), fit=HALF) for number, x in halves if number]
        yield Piece(f"domino {left}-{right}", shape, front=[Bars(1), *pips])


DOMINOES = Game(
    "dominoes",
    pieces,
    defaults={
        "size": 48.0,
        "thickness": 7.4,
        "mark_layers": 4,
        "players": (Player("white", "black", "white"),),
    },
    singular="domino",
    plural="dominoes",
    parameters=("up_to",),
    has_own_shape=True,
)
