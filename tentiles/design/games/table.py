"""The pieces of a table. What a row leaves empty comes from the design."""

from collections.abc import Iterator
from dataclasses import replace

from tentiles import (
    Corner,
    Design,
    Element,
    Fit,
    Game,
    Pen,
    Picture,
    Piece,
    RimText,
    SmallText,
    Text,
)

from ...errors import Message
from ...ink.inline import sole_icon
from ...pieces.elements.element import Source
from ...pieces.elements.picture import PICTURE_HEIGHT
from ...pieces.elements.text import CAPITALS
from ...pieces.shapes import Shape, shape_called
from ..parameters import keeps
from ..table import TableRow, table_with_faults

_FIELD = "table"


def pieces(design: Design) -> Iterator[Piece]:
    """A piece for each row. One whose shape or size is unreadable waits until that is put right."""
    table = table_with_faults(design)
    shapeless = {number for number, column, _ in table.faults if column in ("shape", "size")}
    for row in table.rows:
        if row.number not in shapeless:
            yield Piece(
                row.name,
                _shape(design, row),
                front=list(_front(design, row)),
                back=list(_side(design, row, "back picture", "back")),
                count=row.count,
                colour=row.colour,
                mark_colour=row.mark_colour,
                group=row.group,
                thickness=row.thickness,
                rim=row.rim,
                hole=row.hole,
                two_sided=row.two_sided,
                source=Source(_FIELD, row.number),
            )


def _shape(design: Design, row: TableRow) -> Shape | None:
    if not (row.shape or row.size):
        return None
    size = row.size or (design.size, design.depth or design.size)
    return shape_called(row.shape or design.shape, *size)


def _front(design: Design, row: TableRow) -> Iterator[Element]:
    yield from _side(design, row, "picture", "text")
    if row.small_text:
        yield SmallText(row.small_text, source=Source(_FIELD, row.number, "small text"))
    if row.rim_text:
        yield RimText(row.rim_text, source=Source(_FIELD, row.number, "rim text"))
    if row.corner:
        source = Source(_FIELD, row.number, "corner")
        corner = Text(row.corner, at=Corner(), underline=False, on_baseline=False, source=source)
        yield replace(corner, icons=not keeps(design, "earlier-faces"))


def _side(
    design: Design, row: TableRow, picture_column: str, text_column: str
) -> Iterator[Element]:
    """A picture over a text. A text that is only an icon is that picture."""
    is_earlier = keeps(design, "earlier-faces")
    colour = row.picture_colour if picture_column == "picture" else ""
    fit = Fit(PICTURE_HEIGHT, is_matched=False) if is_earlier else None
    if picture := row.cell(picture_column):
        source = Source(_FIELD, row.number, picture_column)
        yield Picture(picture, colour=colour, fit=fit, source=source)
    if text := row.cell(text_column):
        source = Source(_FIELD, row.number, text_column)
        if is_earlier:
            yield _earlier_text(text, source)
        elif icon := sole_icon(text):
            yield Picture(icon, colour=colour, source=source)
        else:
            yield Text(text, source=source)


def _earlier_text(text: str, source: Source) -> Text:
    """Only texts of one or two characters were matched, and only a 6 or a 9 was underlined."""
    is_short = len(text) <= 2
    fit = Fit(CAPITALS, "capitals", is_matched=is_short, wraps=not is_short)
    return Text(text, underline=text in ("6", "9"), icons=False, fit=fit, source=source)


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    table = table_with_faults(design)
    yield from table.notices
    are_plain = all(row.rim is False for row in table.rows)
    if not (are_plain or any(any(_front(design, row)) for row in table.rows)):
        text = "No row has a text or a picture, so every front is blank. A name is not printed."
        yield Message(text, field=_FIELD)


TABLE = Game("table", pieces, notices=_notices, naming="piece {}", is_listed=True)
