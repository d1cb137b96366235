"""A set of tiles for each player, whatever game is played with it."""

from collections.abc import Iterator
from typing import get_args

from tentiles import Bars, Corner, Design, Element, Fit, Game, Picture, Piece, Pips, Text, Value

from ...pieces.elements.element import Source
from ...pieces.piece import FeltRim
from ..completion import element_of
from ..fronts import icon_paths, shown_by, values_hiding_number
from ..only import tile_called
from ..values import words_of
from .tile_notices import tile_notices

BY_INK = Fit()  # the tallest mark of the set takes over half the tile


def pieces(design: Design) -> Iterator[Piece]:
    """A tile of each value for each player. For play by touch, each player has their own rim."""
    words = words_of(design.values)
    fronts = fronts_of(design)
    for number, player in enumerate(design.players):
        for value, front in fronts.items():
            yield Piece(
                words[value],
                front=front,
                back=[element_of(player.back, "players")] if player.back else [],
                count=value.count,
                colour=player.colour,
                mark_colour=player.mark_colour,
                player=player.name,
                rim=get_args(FeltRim)[number] if design.tactile else None,
            )


def fronts_of(design: Design) -> dict[Value, list[Element]]:
    """What the tiles of each value show. A blank shows nothing."""
    pictures = icon_paths(design.values, design.icons)
    with_corner = values_hiding_number(design) if design.corner_value else []
    fronts: dict[Value, list[Element]] = {}
    for row, (value, shown) in enumerate(shown_by(design).items()):
        front = fronts[value] = []
        if shown == "picture":
            front.append(Picture(pictures[value], source=Source("icons", row)))
        elif shown == "count":
            counted = Pips if design.marks == "pips" else Bars
            front.append(counted(value.number, source=Source("marks", row)))
        elif shown == "text":
            on_baseline = design.baseline and bool(value.label)
            source = Source("font", row)
            front.append(
                Text(value.text, on_baseline=on_baseline, icons=False, fit=BY_INK, source=source)
            )
        if value in with_corner:
            source = Source("corner_value", row)
            number = str(value.number)
            front.append(
                Text(number, at=Corner(), underline=False, on_baseline=False, source=source)
            )
    return fronts


TILES = Game(
    "tiles",
    pieces,
    notices=tile_notices,
    singular="tile",
    plural="tiles",
    naming="tile {}",
    players=None,
    parameters=("values",),
    has_distinct_fronts=True,
    spare_called=tile_called,
)
