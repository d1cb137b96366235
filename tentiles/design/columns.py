"""A table's header, and the text that was typed into the cells under it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..errors import DesignError, Message, WrongValue, one_line, quoted, refusal, refused
from ..kinds import folded
from .sheets import (
    DATE,
    ERROR_VALUE,
    MOST_BYTES,
    Cell,
    Sheet,
    Spoilt,
    column_letters,
    error_value,
    read_sheets,
)

MOST_SORTS = 500
_MOST_FAULTS = 50
_HEADER_WITHIN = 20  # rows that hold anything

_OTHER_HEADERS = {
    "name": "id, piece name, file name",
    "text": "label, word, caption, front, front text, face",
    "picture": "image, icon, svg, art, symbol, front picture, front image, front icon",
    "corner": "corner text, corner value",
    "back": "back text, back label, reverse",
    "back picture": "back image, back icon, back svg, back art, back symbol",
    "count": "qty, quantity, copies, amount, number of copies",
    "colour": "piece colour, tile colour, body colour, base colour",
    "mark colour": "marks colour, text colour, ink colour",
    "shape": "outline",
    "size": "size mm, size in mm, diameter",
}
_COLUMNS = {
    word.replace(" ", ""): column
    for column, others in _OTHER_HEADERS.items()
    for word in (column, *others.split(","))
}
COLUMNS = tuple(_OTHER_HEADERS)

_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DAY_OF_MONTH = rf"\d\d?(?:-|\. ){_MONTH}(?:-\d+)?"
_ANY_DATE = rf"{_DAY_OF_MONTH}|{_MONTH}-\d\d|\d+[/.-]\d\d?[/.-]\d\d+(?: .*)?|\d+:\d\d:\d\d.*"
_DATE_FORMS = {
    **dict.fromkeys(("text", "back"), _DAY_OF_MONTH),
    **dict.fromkeys(("count", "size", "corner"), _ANY_DATE),
}
# What a spreadsheet would run or rewrite. An apostrophe before it means that it is plain text.
_FRAGILE = re.compile(
    rf"'*(?:[=+@-].*|0\d+|\d+[.,/:%-][\d.,/:%-]*|{_ANY_DATE}|{ERROR_VALUE})", re.DOTALL
)

Fault = tuple[int, str, str | Message]  # a row's number, a column, and the cause with its remedy
Texts = dict[str, str]  # the filled cells of a row as they were typed, by column


class Records(NamedTuple):
    """What stands under a table's header."""

    rows: dict[int, dict[str, Cell]]  # the filled cells by column, under each row's number
    is_csv: bool
    faults: list[Fault]  # cells that lie beyond the header
    ignored: tuple[str, ...]  # columns and sheets


def read_records(data: bytes, *, keeps_unused: bool = False) -> Records:
    """From the sheet that has a header. Raises WrongValue."""
    sheets = read_sheets(data, merit=lambda sheet: len(_known(_header(sheet)[1])))
    headed = [sheet for sheet in sheets if not sheet.is_hidden and _header(sheet)[1]]
    if not headed:
        raise WrongValue(
            "has no header. Name its columns in the first row, such as text, picture and count."
        )
    sheet = max(headed, key=lambda own: is_header(_header(own)[1]))
    start, header = _header(sheet)
    lines = {number: sheet.rows[number] for number in sorted(sheet.rows) if number > start}
    other_sheets = [one_line(f"sheet {own.name}") for own in sheets if own is not sheet]
    return Records(
        rows=_records(lines, _columns(header), keeps_unused=keeps_unused),
        is_csv=sheet.is_csv,
        faults=_overlong(lines, len(header)) if sheet.is_csv else [],
        ignored=(*_other_columns(header, lines), *other_sheets),
    )


def is_header(cells: list[Cell]) -> bool:
    """Whether a row surely is one: it names two columns or more."""
    return len(_known(cells)) > 1


def meant(cell: Cell, column: str, is_csv: bool) -> str:
    """The text that was typed into a cell."""
    if isinstance(cell, Spoilt):
        raise WrongValue(cell.cause)
    if "\ufffd" in cell:
        raise WrongValue(f"{quoted(cell)} has lost a letter. Type it again, and save as UTF-8.")
    if re.fullmatch(ERROR_VALUE, cell):
        raise WrongValue(error_value(cell).cause)
    if is_csv and column in _DATE_FORMS and re.fullmatch(_DATE_FORMS[column], cell):
        raise WrongValue(f"{DATE} If {quoted(cell)} is meant, put an apostrophe before it.")
    if is_csv and re.fullmatch(r"-?\d+\.0", cell):
        return cell.removesuffix(".0")
    is_guarded = cell.startswith("'") and _FRAGILE.fullmatch(cell)
    return cell[1:] if is_guarded else cell


def cells_csv(rows: Sequence[Texts]) -> bytes:
    """A file that reads back as these cells, and in which a spreadsheet finds no formula."""
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in rows:
        texts = [row.get(column, "") for column in COLUMNS]
        writer.writerow(f"'{text}" if _FRAGILE.fullmatch(text) else text for text in texts)
    return stream.getvalue().encode("utf-8-sig")  # without the mark, Excel takes a code page


def bytes_of(path: Path) -> bytes:
    """No more than a byte past the limit. Raises WrongValue."""
    try:
        if not path.is_file():
            raise WrongValue("is not a file. Check the path.")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WrongValue(
            f"cannot be read: {error.strerror}. Check the path, and close programs that hold it."
        ) from None


@contextmanager
def named_in_refusals(path: Path) -> Iterator[None]:
    """Turn a WrongValue into a refusal that begins with the table's path."""
    try:
        yield
    except WrongValue as error:
        raise refusal("table", one_line(f"{path} {error}")) from None


def faulty_cells(path: Path, faults: Sequence[Fault]) -> DesignError:
    """One refusal, with a line for each fault in the order of the rows."""
    shown = sorted(faults, key=lambda fault: fault[0])[:_MOST_FAULTS]
    lines = [f"{path} has {len(faults)} faulty cell{'' if len(faults) == 1 else 's'}:"]
    lines += [f"  row {number}, {column}: {cause}" for number, column, cause in shown]
    if len(faults) > len(shown):
        lines.append(f"  and {len(faults) - len(shown)} more")
    parts = tuple(
        replace(own if isinstance(own, Message) else Message(own), row=number, cell=column)
        for number, column, own in shown
    )
    return refused(Message("\n".join(map(one_line, lines)), field="table", parts=parts))


def _column_of(cell: Cell) -> str | None:
    if isinstance(cell, Spoilt):
        return None
    return _COLUMNS.get(re.sub(r"[\s_.:*()\[\]-]", "", folded(cell)).replace("color", "colour"))


def _known(cells: list[Cell]) -> set[str]:
    return set(filter(None, map(_column_of, cells)))


def _header(sheet: Sheet) -> tuple[int, list[Cell]]:
    """The first row that names a column, unless it is a title above a wider and better one."""
    start = 0
    header: list[Cell] = []
    for number in sorted(sheet.rows)[:_HEADER_WITHIN]:
        cells = sheet.rows[number]
        is_wider = sum(map(bool, cells)) > sum(map(bool, header))
        if is_wider and len(_known(cells)) > len(_known(header)):
            start, header = number, cells
    return start, header


def _columns(header: list[Cell]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        if (column := _column_of(cell)) and columns.setdefault(column, index) != index:
            raise WrongValue(
                f"has two columns for the {column}: {quoted(header[columns[column]])} and "
                f"{quoted(cell)}. Delete one, or give it another header."
            )
    return columns


def _other_columns(header: list[Cell], lines: dict[int, list[Cell]]) -> list[str]:
    titles = {index: cell for index, cell in enumerate(header) if cell and isinstance(cell, str)}
    filled = {index for line in lines.values() for index, cell in enumerate(line) if cell}
    names = [
        titles.get(index, f"column {column_letters(index)}") for index in sorted({*filled, *titles})
    ]
    return [one_line(" ".join(name.split())) for name in names if not _column_of(name)]


def _records(
    lines: dict[int, list[Cell]], columns: dict[str, int], *, keeps_unused: bool
) -> dict[int, dict[str, Cell]]:
    """The filled cells of each row, by column. A row with a count of 0 is unused."""
    records = {}
    for number, line in lines.items():
        cells = {column: line[index] for column, index in columns.items() if index < len(line)}
        record = {column: cell for column, cell in cells.items() if cell}
        is_left_out = re.fullmatch(r"0(?:[.,]00?)?", str(record.get("count")))
        if record and (keeps_unused or not is_left_out):
            records[number] = record
        if len(records) > MOST_SORTS:
            raise WrongValue(f"has over {MOST_SORTS} rows of pieces. Split it up.")
    return records


def _overlong(lines: dict[int, list[Cell]], width: int) -> list[Fault]:
    cause = "it lies beyond the header. Put quotation marks round a cell with the separator in it."
    column = f"column {column_letters(width)}"
    return [(number, column, cause) for number, line in lines.items() if any(line[width:])]
