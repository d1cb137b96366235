"""A new game, in a file of its own."""

from tentiles import Game, Piece

from .star import Star


def pieces(design):
    for player in design.players:
        colours = {"colour": player.colour, "mark_colour": player.mark_colour}
        yield Piece("man", dished=True, count=3, player=player.name, **colours)
        yield Piece("king", front=[Star(6)], player=player.name, **colours)


DRAUGHTS = Game("draughts", pieces, defaults={"shape": "circle", "size": 32, "thickness": 5})
