"""What is unwise in a set of tiles, though it prints."""

from collections.abc import Iterator

from ...colours import contrast, hex_of
from ...errors import Notice, quoted
from ...ink.paths import is_picture_path
from ...pieces.faces.lettering import lettering_of
from ..declare import AUTO
from ..design import Design
from ..notices import (
    change_notices,
    idle_notices,
    override_notices,
    preset_notices,
    snapping_notices,
)
from ..parameters import PARAMETERS
from ..shown import Shown, values_showing
from ..styles import STYLES
from ..values import BLANK, THE_WORD_BLANK, Value

_LEAST_CONTRAST = 1.5


def tile_notices(design: Design) -> Iterator[Notice]:
    """About the parameters, the tiles' shapes, and then their colours."""
    yield from idle_notices(design)
    yield from override_notices(design)
    yield from preset_notices(design)
    yield from snapping_notices(design, "thickness")
    yield from change_notices(design)
    yield from _fallback_notices(design)
    if not design.rim and not STYLES[design.style].has_surround:
        text = "With no rim a face-down tile rocks on its mark, which may betray its value."
        yield Notice("rim", text)
    for text in _label_cautions(design):
        yield Notice("values", text)
    if design.back and design.back.casefold() in ("none", "no", "off", AUTO):
        text = f"The backs show the word {quoted(design.back)}. For plain ones, give --back {AUTO}."
        yield Notice("back", text)
    if design.sample and design.box:
        yield Notice("box", "A sample is one tile, so the box is left out.")
    elif design.only and design.box:
        yield Notice("only", "Only the tiles that you named are made, so the box is left out.")
    for text in _colour_cautions(design):
        yield Notice("players", text)


def _fallback_notices(design: Design) -> Iterator[Notice]:
    if not design.fallback_font or PARAMETERS["fallback_font"].unmet_need(design):
        return
    lettering = lettering_of(design)
    texts = [value.text for value in values_showing(design, Shown.NUMERAL, Shown.LABEL)]
    if design.corner_value:
        texts += [str(value.number) for value in design.values]
    if design.box and design.title:
        texts.append(design.title)
    if design.back and not is_picture_path(design.back):
        texts.append(design.back)
    if not lettering.needs_fallbacks(texts):
        text = f"--fallback-font has no effect, since {lettering.font.name} has every character."
        yield Notice("fallback_font", text)


def _label_cautions(design: Design) -> Iterator[str]:
    if any(value.label for value in values_showing(design, Shown.COUNT)):
        yield f"Labels are not shown with {design.marks}. Use numerals to see them."
    for value in values_showing(design, Shown.LABEL):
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


def _colour_cautions(design: Design) -> Iterator[str]:
    players = design.players
    looks: set[object] = {hex_of(player.colour) for player in players}
    if design.game == "tiles":  # its players may be suits, which only their marks tell apart
        looks = {(hex_of(player.colour), hex_of(player.mark_colour)) for player in players}
    if len(looks) < len(players):
        yield "Two players have tiles of the same colour."
    mark_colours = {hex_of(player.mark_colour) for player in players}
    if not STYLES[design.style].has_marks and len(mark_colours) < len(players):
        yield f"A {design.style} tile's back has the mark colour, so some players' backs are alike."
    for player in players:
        if contrast(player.colour, player.mark_colour) < _LEAST_CONTRAST:
            yield f"{player.mark_colour} marks on {player.colour} will be hard to read."
