"""The pieces of a table. What a row leaves empty comes from the design."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...colours import hex_of, mark_colour_for
from ...errors import DesignError, Message, curable, message_of, refusal, refused
from ...pieces.elements import TABLE, Element, Picture, Place, Text
from ...pieces.faces.drawing import Drawing, draw_side
from ...pieces.faces.inks import Pen, ink_errors
from ...pieces.faces.marks import Mark
from ...pieces.piece import Batch, Category, Colours, Lot, Piece
from ...pieces.stack import Side
from ...text import expand_home, file_stem
from ...workshop import Workshop
from ..artwork import with_cautions
from ..design import Design
from ..fronts import STYLES, element_of
from ..kit import Game, Kit
from ..needs import is_multi_material, is_two_sided
from ..table import Table, TableRow, read_table, table_options
from ..tables.faults import faulty_cells
from .common import blank_of, chosen, coloured, face_tips, showing

_PIECES = Category("pieces", "piece", "pieces", sized_by="size", is_played=True)
_SHORT = 2  # characters: such texts get one size, as the letters of a set should
_SHORTER = "Use a shorter text, a larger size, or a finer nozzle."
_PLAINER = "Use a plainer picture, a larger size, or a finer nozzle."
_OF_VALUES = ("values", "icons", "marks", "tactile", "only", "box")


def table_of(design: Design) -> Table:
    """The rows of the design's table."""
    return read_table(Path(expand_home(design.table or "")), table_options(design))


def table_artwork(
    design: Design, pen: Pen, pieces: Sequence[Piece], workshop: Workshop
) -> list[Drawing]:
    """The fronts and the backs. Refuses all the cells that would not print at once."""
    workshop.progress(f"Drawing the marks of {len(pieces)} sorts of piece")
    faults = []
    drawings = []
    for side in Side:
        elements = [own for piece in pieces for own in piece.face(side).elements]
        errors = ink_errors([own for own in elements if own.field == TABLE], pen)
        faults += [(own, side, message_of(error)) for own, error in errors.items()]
        sound = [own for own in pieces if errors.keys().isdisjoint(own.face(side).elements)]
        drawing = draw_side(sound, side, pen)
        tasks = {number: (mark, pen.nozzle) for number, mark in enumerate(_unnumbered(drawing))}
        verdicts = [json.loads(own) for own in workshop.each(_verdict, tasks).values()]
        for mark, (cause, _) in zip(drawing.marks, verdicts, strict=True):
            if cause:
                remedy = _PLAINER if isinstance(mark.element, Picture) else _SHORTER
                faults.append((mark.element, side, Message(f"{cause}. {remedy}")))
        drawings.append(with_cautions(drawing, [cautions for _, cautions in verdicts]))
    for element, _, cause in faults:
        if element.row is None:
            raise refused(replace(cause, field=element.field))
    if faults:
        cells = [(own.row or 0, _column_of(own, side), cause) for own, side, cause in faults]
        raise faulty_cells(Path(design.table or ""), sorted(cells, key=lambda cell: cell[:2]))
    return drawings


def _unnumbered(drawing: Drawing) -> list[Mark]:
    """Its marks without their rows, so that the cache knows them again after a row is added."""
    return [replace(own, element=replace(own.element, row=None)) for own in drawing.marks]


def _verdict(mark: Mark, nozzle: float) -> bytes:
    """Why it would not print, or else its cautions."""
    defect = mark.defect(nozzle)
    return json.dumps([defect.cause, {}] if defect else ["", mark.cautions(nozzle)]).encode()


def _column_of(element: Element, side: Side) -> str:
    if element.place is Place.CORNER:
        return "corner"
    if isinstance(element, Picture):
        return "back picture" if side is Side.BACK else "picture"
    return "back" if side is Side.BACK else "text"


def _pieces(design: Design) -> list[Piece]:
    return [piece for piece, _ in _coloured_pieces(design, table_of(design))]


@lru_cache(maxsize=2)
def _coloured_pieces(design: Design, table: Table) -> list[tuple[Piece, Colours]]:
    """One for each row. Refuses all the rows that give none at once."""
    has_backs = any(row.back or row.back_picture for row in table.rows)
    if design.two_sided and not (has_backs or design.back):
        cause = "no row of the table has a back"
        raise curable(
            "two_sided", cause, "Add a back column, or print one side", {"two_sided": False}
        )
    # As a plain set it is held against the same limits. Any text gives it a band for its backs.
    plain = design.replace(
        **{name: getattr(Design, name) for name in _OF_VALUES},
        table=None,
        game="tiles",
        players="black",
        style=design.style,
        back=design.back or ("-" if has_backs else None),
    )
    blanks: dict[object, Piece] = {("", ()): blank_of(plain)}
    pieces = []
    faults = []
    for row in table.rows:
        try:
            if (row.shape, row.size) not in blanks:
                blanks[row.shape, row.size] = blank_of(_sized(plain, row))
            pieces.append(_piece(design, blanks[row.shape, row.size], row))
        except DesignError as error:
            message = message_of(error)
            column = message.field if message.field in ("shape", "text", "mark colour") else "size"
            faults.append((row.number, column, message))
    if faults:
        raise faulty_cells(Path(design.table or ""), faults)
    return pieces


def _sized(plain: Design, row: TableRow) -> Design:
    changes: dict[str, object] = {"shape": row.shape or plain.shape}
    if row.size:
        size, *depth = row.size
        changes |= {"size": size, "depth": depth[0] if depth else None}
        if depth and changes["shape"] != "square":
            raise refusal("size", "only a square can be oblong. Give one length.")
    return plain.replace(**changes)


def _piece(design: Design, blank: Piece, row: TableRow) -> tuple[Piece, Colours]:
    front = _elements(row.text, row.picture, row.number)
    if row.corner:
        front.append(Text(row.corner, place=Place.CORNER, field=TABLE, row=row.number))
    if not (front or design.rim or not STYLES[design.style].has_marks):
        raise refusal("text", "with no rim it has nothing in its second colour. Give it a text.")
    back = _elements(row.back, row.back_picture, row.number)
    if design.back and not back:
        back = [element_of(design.back, "back")]
    if back or not design.magnet:
        blank = replace(blank, back=replace(blank.back, elements=tuple(back)))

    owner = design.players[0]
    colour = row.colour or owner.colour
    mark_colour = row.mark_colour or (mark_colour_for(colour) if row.colour else owner.mark_colour)
    if is_multi_material(design) and hex_of(colour) == hex_of(mark_colour):
        raise refusal("mark colour", "it is the piece's own. Choose another, or use one spool.")
    return coloured(design, showing(blank, f"piece {row.name}", front), colour, mark_colour)


def _elements(text: str, picture: str, row: int) -> list[Element]:
    """A picture stands over a text."""
    upper, lower = (Place.UPPER, Place.LOWER) if text and picture else (Place.MIDDLE,) * 2
    elements: list[Element] = []
    if picture:
        elements.append(Picture(picture, place=upper, field=TABLE, row=row, has_own_size=True))
    if text:
        elements.append(
            Text(
                text,
                is_underlined=text in ("6", "9"),
                is_on_baseline=True,
                place=lower,
                field=TABLE,
                row=row,
                has_own_size=len(text) > _SHORT,
            )
        )
    return elements


def _batches(design: Design, pieces: Sequence[Piece]) -> list[Batch]:
    """Rows share plates if they share their colours, shape and size."""
    table = table_of(design)
    groups: dict[tuple[Piece, tuple[str, ...]], list[Lot]] = defaultdict(list)
    spellings: dict[tuple[str, ...], Colours] = {}
    for row, (piece, colours) in zip(table.rows, _coloured_pieces(design, table), strict=True):
        codes = tuple(map(hex_of, colours))
        spellings.setdefault(codes, colours)
        groups[piece.blank, codes].append(Lot(piece, row.count, spare=row.name))
    has_several_outlines = len({blank.outline for blank, _ in groups}) > 1
    batches: list[Batch] = []
    for (blank, codes), lots in groups.items():
        colours = spellings[codes]
        name = "_".join(map(file_stem, colours))
        if has_several_outlines:
            name += f"_{max(blank.outline.extent):.0f}mm"
        taken = [batch.name for batch in batches]
        name = next(
            own
            for own in (name, *(f"{name}_{n}" for n in range(2, len(groups) + 2)))
            if own not in taken
        )
        batches.append(Batch(name, _PIECES, tuple(lots), colours))
    return chosen(design, batches)


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    yield from table_of(design).notices
    if len(design.players) > 1 and design.players != Design.players:
        text = "A table is one set, so a row with no colour takes only the first player's."
        yield Message(text, field="players")
    if not any(row.text or row.picture or row.corner for row in table_of(design).rows):
        text = "No row has a text or a picture, so every front is blank. A name is not printed."
        yield Message(text, field=TABLE)
    if design.one_job:
        text = "A table's pieces get a plate for each pair of colours, and are not one job."
        yield Message(text, field="one_job")


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    table = table_of(design)
    count = sum(row.count for row in table.rows)
    headline = f"{count} pieces of {len(table.rows)} sorts, {design.style}"
    if is_two_sided(design):
        headline += ", two-sided"
    remarks = (*table.remarks, *kit.remarks)
    return replace(kit, headline=headline, tips=tuple(face_tips(design)), remarks=remarks)


FROM_TABLE = Game(_pieces, _batches, _notices, _finish)
