"""The columns of a table: the headers that name them, and the text that is typed under them."""

import csv
import io
import re
from collections.abc import Container, Iterable, Mapping, Sequence

from ..errors import WrongValue, quoted
from ..kinds import folded
from .sheets import DATE, ERROR_VALUE, Cell, Spoilt, error_value, tidied
from .tables.row import DECLARED

MOST_SORTS = 500
COLUMNS = tuple(DECLARED)
COPY_HEADER = COLUMNS[:11]  # how every release begins the header of a table that it writes
LATER_HEADER = COLUMNS[:19]  # the same for a table that uses any later column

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
_ALL_QUOTED = re.compile(r'(?:(?:"[^"]*+")++(?:,|\r?\n))++')

Texts = dict[str, str]  # the filled cells of a row as they were typed, by column


def header_key(header: Cell) -> str:
    """What is left of a header without its letter case, its spaces and its punctuation."""
    if isinstance(header, Spoilt):
        return ""
    return re.sub(r"[\s_.:*?()\[\]-]", "", folded(header)).replace("color", "colour")


_COLUMN_BY_KEY = {
    header_key(header): name
    for name, column in DECLARED.items()
    for header in (name, *column.other_headers.split(","))
}


def column_of(header: Cell) -> str | None:
    """The column that a header names by itself."""
    return _COLUMN_BY_KEY.get(header_key(header))


def is_header(cells: Iterable[Cell], known: Container[str] = COLUMNS) -> bool:
    """Whether a row surely is one: it names two or more of the known columns."""
    return len({column for column in map(column_of, cells) if column and column in known}) > 1


def meant(cell: Cell, column: str, is_csv: bool) -> str:
    """The text that was typed into a cell. Raises WrongValue if a spreadsheet has spoilt it."""
    if isinstance(cell, Spoilt):
        raise WrongValue(cell.cause)
    if "\ufffd" in cell:
        raise WrongValue(f"{quoted(cell)} has lost a letter. Type it again, and save as UTF-8.")
    if re.fullmatch(ERROR_VALUE, cell):
        raise WrongValue(error_value(cell).cause)
    if is_csv and column in _DATE_FORMS and re.fullmatch(_DATE_FORMS[column], cell):
        raise WrongValue(f"{DATE.cause} If {quoted(cell)} is meant, put an apostrophe before it.")
    is_guarded = cell.startswith("'") and _FRAGILE.fullmatch(cell)
    return cell[1:] if is_guarded else cell


def cells_csv(rows: Sequence[Texts], further: Mapping[str, str] | None = None) -> bytes:
    """A file that reads back as these cells, and in which a spreadsheet finds no formula.

    `further` has the headers of columns to add, by the key under which a row holds their cells.
    """
    has_later = any(row.get(column) for row in rows for column in COLUMNS[len(COPY_HEADER) :])
    columns = COLUMNS if has_later else COPY_HEADER  # so that a stored copy stays as it is
    headers = {column: column for column in columns} | dict(further or {})
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for row in (headers, *rows):
        writer.writerow(_guarded(row.get(key, "")) for key in headers)
    return stream.getvalue().encode("utf-8-sig")  # without the mark, Excel takes a code page


def _guarded(text: str) -> str:
    """Spaces before a formula are no guard, since a spreadsheet may trim them."""
    bare = tidied(text)
    return f"'{bare}" if _FRAGILE.fullmatch(bare) else text


def stands_as_written(text: str) -> bool:
    """Whether a file has the very form that `cells_csv` gives, so that each row is a piece."""
    header = ",".join(f'"{column}"' for column in COPY_HEADER)
    return text.startswith(header) and bool(_ALL_QUOTED.fullmatch(text))
