"""What is said of any game's set: its headline, tips for its card, and cautions on its colours."""

from collections.abc import Iterator, Sequence

from ..colours import LEAST_CONTRAST, contrast, hex_of
from ..errors import Message
from ..pieces.batch import Batch
from ..pieces.elements.ink import ITS_OWN
from ..pieces.elements.pen import Pen
from ..pieces.piece import Piece
from .blanks import style_of
from .design import Design
from .fronts import STYLES
from .needs import game_of, has_faces, includes_rules, is_face_down, is_two_sided

_FIRST_NAMED = ("pictures", "labels", "numerals")


def headline_of(design: Design, played: Sequence[Batch], pen: Pen) -> str:
    """One line on a whole set, such as "20 x 20 x 4.1 mm tiles, raised pips"."""
    pieces = _pieces_in(played)
    words = [_what_they_are(design, played)]
    if has_faces(design):
        styles = dict.fromkeys(style_of(design, piece.two_sided) for piece in pieces)
        words.append(f"{' and '.join(styles)} {_what_they_show(pieces, pen)}")
    if any(batch.stack.is_face_down for batch in played):
        words.append("face down")
    if any(piece.two_sided for piece in pieces):
        words.append("two-sided")
    elif any(piece.back for piece in pieces):
        words.append("with sunk backs")
    if any(piece.hole for piece in pieces):
        words.append("with a hole")
    return ", ".join(words)


def _pieces_in(batches: Sequence[Batch]) -> list[Piece]:
    return [lot.sort.piece for batch in batches for lot in batch.lots if lot.sort.piece]


def _what_they_are(design: Design, played: Sequence[Batch]) -> str:
    pieces = _pieces_in(played)
    shape = pieces[0].shape
    if shape and not game_of(design).is_listed:
        return f"{shape.measures(played[0].stack.height)} {played[0].category.plural}"
    count = sum(piece.count for piece in pieces)
    if len(pieces) == 1:
        return "1 piece" if count == 1 else f"{count} pieces of one sort"
    return f"{count} pieces of {len(pieces)} sorts"


def _what_they_show(pieces: Sequence[Piece], pen: Pen) -> str:
    elements = [element for piece in pieces for element in piece.front]
    kinds = {element.plural for element in elements if element.zone.fit is None}
    named = [kind for kind in _FIRST_NAMED if kind in kinds] + sorted(kinds - {*_FIRST_NAMED})
    shown = " and ".join(named) or "blanks"
    if any("weight" in element.cures for element in elements):
        shown += " in " + " with ".join(font.name for font in (pen.font, *pen.fallbacks))
    return shown


def tips_for(design: Design) -> Iterator[str]:
    """Tips for the print card, in Markdown."""
    if has_faces(design):
        yield from _face_tips(design)
    if includes_rules(design):
        yield "`rules.pdf` is the leaflet."


def _face_tips(design: Design) -> Iterator[str]:
    if not (STYLES[design.style].has_marks or is_two_sided(design)):
        yield (
            f"In the {design.style} style the player's colour is the face, "
            "so it is the second spool."
        )
    if is_face_down(design):
        yield "The first layer is the tiles' face, so clean the bed: every fingerprint will show."
    if design.magnet:
        yield (
            "Glue a magnet into each pocket, all with the same pole outwards. **Swallowed magnets "
            "can kill**: check that none comes loose, and keep the set from small children."
        )


def colour_notices(design: Design, played: Sequence[Batch], pen: Pen) -> Iterator[Message]:
    """Notices on players whose colours are not used, and on marks that will be hard to see."""
    game = game_of(design)
    if game.players and len(design.players) > game.players and design.players != Design.players:
        whose = "first player's" if game.players == 1 else f"first {game.players} players'"
        text = f"There is one set for all, so only the {whose} colours are used."
        yield Message(text, field="players")
    cautions = {}
    for piece in _pieces_in(played):
        field = piece.source.field if game.is_listed else "players"
        for element in (element for element in piece.front if ITS_OWN in element.colours(pen)):
            marks = element.colour or piece.mark_colour
            cautions[_caution(piece.colour, marks, game.plural)] = field
    yield from (Message(text, field=field) for text, field in cautions.items() if text)


def _caution(colour: str, marks: str, plural: str) -> str:
    if hex_of(colour) == hex_of(marks):
        return (
            f"{colour} {plural} with marks of the same colour are a relief, with no change "
            "of filament. It takes about 4 layers of marks to be seen and felt."
        )
    if contrast(colour, marks) < LEAST_CONTRAST:
        return f"{marks} marks on {colour} will be hard to read."
    return ""
