"""A set of tiles for each player, whatever game is played with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...pieces.elements import Count, Picture, Text
from ...pieces.faces.inks import Pen
from ...pieces.piece import Batch, Category, Lot, Piece
from ...text import require_writable
from ..design import Design
from ..fronts import element_of, fronts_of, values_showing
from ..kit import Game, Kit
from ..needs import is_face_down, is_tactile, is_two_sided
from ..only import tiles_to_make
from ..players import Player, stems_of
from ..values import Value, words_of
from .common import blank_of, coloured, face_tips, measures_of, showing
from .tile_notices import tile_notices

TILES = Category("tiles", "tile", "tiles", sized_by="size", is_played=True)
_SHORT_DASH = 4.0  # mm from one to the next


def _pieces(design: Design) -> list[Piece]:
    """A tile for each value; and again for each player whose tiles are unlike the others'."""
    tiles = [tile for own in _tiles_by_player(design).values() for tile in own.values()]
    return list({tile.name: tile for tile in tiles}.values())


def _tiles_by_player(design: Design) -> dict[Player, dict[Value, Piece]]:
    words = words_of(design.values)
    fronts = fronts_of(design)
    shared = blank_of(design)
    suffixes: dict[Piece, str] = {}
    tiles = {}
    for number, (player, stem) in enumerate(stems_of(design.players).items()):
        blank, _ = coloured(design, shared, player.colour, player.mark_colour)
        if player.back:
            back = (element_of(player.back, "players"),)
            blank = replace(blank, back=replace(blank.back, elements=back))
        if is_tactile(design):
            blank = _felt(blank, number)
        suffix = suffixes.setdefault(blank, f" of {stem}" if suffixes else "")
        tiles[player] = {
            value: showing(blank, f"tile {words[value]}{suffix}", front)
            for value, front in fronts.items()
        }
    return tiles


def _felt(blank: Piece, player: int) -> Piece:
    """With that player's rim: whole, in many short dashes, in four long ones, or in eight."""
    rim = blank.front.rim
    assert rim, "a tactile design implies one"
    many = max(4 * round(blank.outline.within(rim.inset).length / (4 * _SHORT_DASH)), 12)
    rim = replace(rim, dashes=(0, many, 4, 8)[player])
    return replace(blank, front=replace(blank.front, rim=rim))


def _batches(design: Design, pieces: Sequence[Piece]) -> Iterator[Batch]:
    """Each player's tiles, or the one tile of a sample."""
    tiles = _tiles_by_player(design)
    words = words_of(design.values)
    names = stems_of(design.players)
    to_make = tiles_to_make(design)
    if design.sample:
        names = {design.players[0]: "sample"}
        to_make = {design.players[0]: {design.values[-1]: 1}}
    for player, amounts in to_make.items():
        name = names[player]
        require_writable(name, "players")
        lots = []
        for value, amount in amounts.items():
            require_writable(words[value], "values")
            lots.append(Lot(tiles[player][value], amount, spare=f"{name}-{words[value]}"))
        _, colours = coloured(design, lots[0].piece, player.colour, player.mark_colour)
        yield Batch(name, TILES, tuple(lots), colours, player.name)


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    return replace(kit, headline=_headline(design, pen), tips=tuple(face_tips(design)))


def _headline(design: Design, pen: Pen) -> str:
    written = values_showing(design, Text)
    shown = {
        "pictures": values_showing(design, Picture),
        "labels": [value for value in written if value.label],
        "numerals": [value for value in written if not value.label],
    }
    marks = [name for name, values in shown.items() if values]
    if values_showing(design, Count):
        marks.append(design.marks)
    measures = measures_of(design, blank_of(design))
    headline = f"{measures} tiles, {design.style} {' and '.join(marks) or 'blanks'}"
    if written or (design.corner_value and shown["pictures"]):
        headline += " in " + " with ".join(font.name for font in (pen.font, *pen.fallbacks))
    if is_face_down(design):
        headline += ", face down"
    if is_two_sided(design):
        headline += ", two-sided"
    return headline


PLAIN_SET = Game(_pieces, _batches, tile_notices, _finish, has_distinct_fronts=True)
