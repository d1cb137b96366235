"""What is unwise in a set of tiles, though it prints."""

from collections.abc import Iterator

from ..design.design import Design
from ..design.styles import STYLES
from ..errors import Notice
from ..inputs.colours import contrast, hex_of

_LEAST_CONTRAST = 1.5


def tile_notices(design: Design) -> Iterator[Notice]:
    """About the tiles' shapes, then their colours."""
    if not design.rim and not STYLES[design.style].has_surround:
        text = "With no rim a face-down tile rocks on its mark, which may betray its value."
        yield Notice("rim", text)
    if design.marks != "numerals" and any(value.label for value in design.values):
        text = f"Labels are not shown with {design.marks}. Use numerals to see them."
        yield Notice("values", text)
    if design.sample and design.box:
        yield Notice("box", "A sample is one tile, so the box is left out.")
    for text in _colour_cautions(design):
        yield Notice("players", text)


def _colour_cautions(design: Design) -> Iterator[str]:
    players = design.players
    if len({hex_of(player.colour) for player in players}) < len(players):
        yield "Two players have tiles of the same colour."
    mark_colours = {hex_of(player.mark_colour) for player in players}
    if not STYLES[design.style].has_marks and len(mark_colours) < len(players):
        yield f"A {design.style} tile's back has the mark colour, so some players' backs are alike."
    for player in players:
        if contrast(player.colour, player.mark_colour) < _LEAST_CONTRAST:
            yield f"{player.mark_colour} marks on {player.colour} will be hard to read."
