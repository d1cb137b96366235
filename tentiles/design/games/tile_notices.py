"""What is unwise in a set of tiles, though it prints."""

from collections.abc import Iterator

from ...colours import hex_of
from ...errors import Message, quoted
from ...pieces.elements.pen import Pen
from ..declare import AUTO
from ..design import Design
from ..fronts import STYLES, values_showing
from ..needs import is_two_sided, texts_of
from ..notices import idle_notice
from ..values import BLANK, THE_WORD_BLANK, Value

_LABEL_HIDDEN = (
    "A tile with a picture does not show its label. For a picture over its name, "
    "build a table with the columns text and picture."
)


def tile_notices(design: Design, pen: Pen, *, may_be_suits: bool = True) -> Iterator[Message]:
    """Notices on the fonts, the tiles' shapes, and then their colours."""
    yield from _fallback_notices(design, pen)
    if not design.rim and not STYLES[design.style].has_surround:
        text = "With no rim a face-down tile rocks on its mark, which may betray its value."
        yield Message(text, field="rim")
    for text in _label_cautions(design):
        yield Message(text, field="values")
    if design.back and design.back.casefold() in ("none", "no", "off", AUTO):
        text = f"The backs show the word {quoted(design.back)}. For plain ones,"
        yield Message(text, f"give --back {AUTO}.", "leave this field empty.", "back")
    if any(value.label for value in values_showing(design, "picture")):
        yield Message(_LABEL_HIDDEN, field="icons")
    for text in _colour_cautions(design, may_be_suits=may_be_suits):
        yield Message(text, field="players")


def _fallback_notices(design: Design, pen: Pen) -> Iterator[Message]:
    texts = texts_of(design)
    if pen.fallbacks and texts and pen.needs_no_fallback(texts):
        yield idle_notice("fallback_font", f"{pen.font.name} has every character")


def _label_cautions(design: Design) -> Iterator[str]:
    if any(value.label for value in values_showing(design, "count")):
        yield f"Labels are not shown with {design.marks}. Use numerals to see them."
    for value in values_showing(design, "text"):
        if value.text.casefold() == BLANK:
            yield _word_blank_caution(value)


def _word_blank_caution(value: Value) -> str:
    remedy = f"write exactly 0:{value.count}:{BLANK}"
    if value.label == THE_WORD_BLANK:
        remedy += ", and in a design file of version 1, change the version to 2"
    return (
        f"The tiles worth {value.number} show the word {quoted(value.text)}. "
        f"For tiles with nothing on them, {remedy}."
    )


def _colour_cautions(design: Design, *, may_be_suits: bool) -> Iterator[str]:
    players = design.players
    looks: set[object] = {hex_of(player.colour) for player in players}
    if may_be_suits:  # only their marks tell those apart
        looks = {(hex_of(player.colour), hex_of(player.mark_colour)) for player in players}
    if len(looks) < len(players):
        yield "Two players have tiles of the same colour."
    mark_colours = {hex_of(player.mark_colour) for player in players}
    if not (STYLES[design.style].has_marks or is_two_sided(design)):
        cause = f"A {design.style} tile's back has the mark colour, so"
        if len(mark_colours) < len(players):
            yield f"{cause} some players' backs are alike."
        elif len({hex_of(player.colour) for player in players}) < len(players):
            yield f"{cause} it shows each tile's suit."
