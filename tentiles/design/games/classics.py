"""Dominoes and reversi."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from ...colours import hex_of
from ...errors import Message, curable
from ...pieces.elements import Bars, Pips, Place
from ...pieces.faces.inks import Pen
from ...pieces.piece import Batch, Category, Lot, Piece
from ...pieces.stack import Band, Stack
from ..derived import body_thickness, details, layers_of
from ..design import Design
from ..kit import Game, Kit
from ..needs import game_of, has_faces, is_multi_material
from .common import blank_of, chosen, coloured, face_tips, measures_of, outline_of, showing

_DOMINOES = Category("dominoes", "domino", "dominoes", sized_by="size", is_played=True)
_DISCS = Category("discs", "disc", "discs", sized_by="size", is_played=True)
_SQUARES = 64  # of a reversi board


def _dominoes(design: Design) -> list[Piece]:
    """Every pair once, with a bar between its halves."""
    owner = design.players[0]
    blank, _ = coloured(design, blank_of(design), owner.colour, owner.mark_colour)
    pieces = []
    for left, right in combinations_with_replacement(range(design.up_to + 1), 2):
        halves = (Pips(left, place=Place.LEFT), Pips(right, place=Place.RIGHT))
        front = [Bars(1), *(pips for pips in halves if pips.number)]
        pieces.append(showing(blank, f"domino {left}-{right}", front))
    return pieces


def _domino_batches(design: Design, pieces: Sequence[Piece]) -> list[Batch]:
    owner = design.players[0]
    _, colours = coloured(design, pieces[0], owner.colour, owner.mark_colour)
    lots = tuple(Lot(piece, 1, spare=piece.name.replace(" ", "-")) for piece in pieces)
    return chosen(design, [Batch("dominoes", _DOMINOES, lots, colours)])


def _discs(design: Design) -> list[Piece]:
    """Two halves, each of one colour, and the same whichever way up."""
    layers = layers_of(design)
    lower = layers.count_for(body_thickness(design) / 2)
    upper = layers.count_for(design.thickness) - lower
    halves = (Band(lower), Band(upper, surround=1))
    stack = Stack.of(layers, *halves, is_multi_material=is_multi_material(design))
    chamfer = min(details(design).chamfer, stack.height / 4)
    hole = design.hole or 0
    return [
        Piece("disc", outline_of(design), stack, chamfer=chamfer, top_chamfer=chamfer, hole=hole)
    ]


def _disc_batches(design: Design, pieces: Sequence[Piece]) -> list[Batch]:
    first, *others = design.players
    colours = (first.colour, others[0].colour if others else first.mark_colour)
    if hex_of(colours[0]) == hex_of(colours[1]):
        raise curable(
            "players", "a disc needs two colours", "Give two players, such as black,white"
        )
    return chosen(design, [Batch("discs", _DISCS, (Lot(pieces[0], _SQUARES, "disc"),), colours)])


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    most = 1 if game_of(design) == "dominoes" else 2
    if len(design.players) > most and design.players != Design.players:
        used = "first player's colours are" if most == 1 else "first two players' colours are"
        yield Message(f"There is one set for all, so only the {used} used.", field="players")


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    batch = kit.inventory[0]
    headline = f"{measures_of(design, batch.lots[0].piece)} {batch.category.plural}"
    tips = tuple(face_tips(design)) if has_faces(design) else ()
    return replace(kit, headline=headline, tips=tips)


DOMINO_SET = Game(_dominoes, _domino_batches, _notices, _finish)
REVERSI = Game(_discs, _disc_batches, _notices, _finish)
