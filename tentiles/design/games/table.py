"""The pieces of a table. What a row leaves empty comes from the design."""

from collections.abc import Iterator

from tentiles import Corner, Design, Element, Game, Pen, Picture, Piece, Text

from ...errors import Message
from ...pieces.elements.element import Source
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
                source=Source(_FIELD, row.number),
            )


def _shape(design: Design, row: TableRow) -> Shape | None:
    if not (row.shape or row.size):
        return None
    size = row.size or (design.size, design.depth or design.size)
    return shape_called(row.shape or design.shape, *size)


def _front(design: Design, row: TableRow) -> Iterator[Element]:
    yield from _side(design, row, "picture", "text")
    if row.corner:
        source = Source(_FIELD, row.number, "corner")
        yield Text(row.corner, at=Corner(), underline=False, on_baseline=False, source=source)


def _side(
    design: Design, row: TableRow, picture_column: str, text_column: str
) -> Iterator[Element]:
    """A picture over a text."""
    if picture := row.cell(picture_column):
        colour = row.picture_colour if picture_column == "picture" else ""
        yield Picture(picture, colour=colour, source=Source(_FIELD, row.number, picture_column))
    if text := row.cell(text_column):
        underline = text in ("6", "9") if keeps(design, "earlier-faces") else None
        yield Text(text, underline=underline, source=Source(_FIELD, row.number, text_column))


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    table = table_with_faults(design)
    yield from table.notices
    if not any(row.text or row.picture or row.corner for row in table.rows):
        text = "No row has a text or a picture, so every front is blank. A name is not printed."
        yield Message(text, field=_FIELD)


TABLE = Game("table", pieces, notices=_notices, naming="piece {}", is_listed=True)
