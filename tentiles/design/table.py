"""A table of pieces: one row for each sort, under a header."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..colours import read_colour
from ..disk import is_file
from ..errors import DesignError, WrongValue, did_you_mean, message_of, quoted
from ..ink.paths import is_picture_path
from ..kinds import Length, OneLine, Whole, folded
from ..text import expand_home, file_stem, require_writable
from .columns import (
    COLUMNS,
    MOST_SORTS,
    Fault,
    bytes_of,
    cells_csv,
    faulty_cells,
    meant,
    named_in_refusals,
    read_records,
)
from .kinds import PATH, TwoLengths
from .sheets import Cell

MOST_PIECES = 5000

_LONGEST_TEXT = 200
_LONGEST_NAME = 100  # bytes
_LONGEST_MADE_NAME = 60  # bytes, before its number
_CORNER = OneLine(8)
_COUNT = Whole(0, MOST_PIECES)
_SIDE = Length(8, 200)
_OBLONG = TwoLengths(("width", "height"), (_SIDE, _SIDE), f"48x24, each {_SIDE.allowed}")

_OTHER_SHAPES = {
    "square": "rectangle rectangular rect oblong",
    "circle": "round circular disc disk",
    "hexagon": "hex hexagonal",
    "triangle": "tri triangular",
}
_SHAPES = {
    word: shape for shape, others in _OTHER_SHAPES.items() for word in (shape, *others.split())
}

_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"  # no file on Windows may have these names


@dataclass(frozen=True)
class TableRow:
    """One sort of piece. What is empty is left to the design."""

    number: int  # as the spreadsheet shows it, from 1
    name: str  # unique in the table, and safe as a file name
    text: str = ""
    picture: str = ""  # an absolute path, as `back_picture` is
    corner: str = ""
    back: str = ""
    back_picture: str = ""
    count: int = 1
    colour: str = ""
    mark_colour: str = ""
    shape: str = ""  # square, circle, hexagon, triangle, or the absolute path of an SVG
    size: tuple[float, ...] = ()  # one length, or an oblong's two


@dataclass(frozen=True)
class Table:
    """The rows that have pieces, and the columns and sheets that were not used."""

    rows: tuple[TableRow, ...]
    ignored: tuple[str, ...]


def read_table(path: Path) -> Table:
    """The table in a CSV file or a workbook. A refusal names all of its faulty cells."""
    require_writable(str(path), "table")
    with named_in_refusals(path):
        data = bytes_of(path)
        table = _table(data, path, path.absolute().parent)
        files = {own for row in table.rows for own in (row.picture, row.back_picture, row.shape)}
        if all(Path(file).exists() for file in files if is_picture_path(file)):
            return table
        return _table.__wrapped__(data, path, path.absolute().parent)  # a picture has gone since


def has_same_rows(path: Path, data: bytes) -> bool:
    """Whether a table on disk gives the pieces that `data` would give in its place."""
    try:
        tables = read_table(path), _table(data, path, path.absolute().parent)
    except (DesignError, WrongValue):
        return False
    return len({table_csv(table.rows) for table in tables}) == 1


def table_csv(rows: Sequence[TableRow]) -> bytes:
    """A file that reads back as these rows."""
    return cells_csv([{own: _typed(getattr(row, _field(own))) for own in COLUMNS} for row in rows])


def _typed(value: str | int | tuple[float, ...]) -> str:
    if isinstance(value, tuple):
        return "x".join(str(_SIDE.write(side)) for side in value)
    return str(value)


def _field(column: str) -> str:
    return column.replace(" ", "_")


@lru_cache(maxsize=4)
def _table(data: bytes, path: Path, folder: Path) -> Table:
    records, is_csv, faults, ignored = read_records(data)
    rows = [_row(number, own, folder, is_csv, faults) for number, own in records.items()]
    faults += _repeated_names(rows) + _total(rows)
    if faults:
        raise faulty_cells(path, faults)
    if not rows:
        raise WrongValue("has no pieces. Add a row under the header, with a count of 1 or more.")
    if (pieces := sum(row.count for row in rows)) > MOST_PIECES:
        raise WrongValue(f"has {pieces:,} pieces, and the most is {MOST_PIECES:,}. Split it up.")
    return Table(_named(rows), ignored)


def _row(
    number: int, record: dict[str, Cell], folder: Path, is_csv: bool, faults: list[Fault]
) -> TableRow:
    """What can be read of a row. The rest is added to `faults`."""
    readers: dict[str, Callable[[str], object]] = {
        "name": _given_name,
        "text": _text,
        "picture": lambda text: _svg(text, folder),
        "corner": lambda text: _CORNER.read(_text(text)),
        "back": _text,
        "back picture": lambda text: _svg(text, folder),
        "count": _COUNT.read,
        "colour": _colour,
        "mark colour": _colour,
        "shape": lambda text: _svg(text, folder) if is_picture_path(text) else _shape(text),
        "size": _size,
    }
    values: dict[str, Any] = {"name": ""}
    for column, cell in record.items():
        try:
            text = meant(cell, column, is_csv)
            meaning = "back picture" if column == "back" and is_picture_path(text) else column
            if meaning != column and meaning in record:
                raise WrongValue("the row has a back picture already. Keep one of the two.")
            values[_field(meaning)] = readers[meaning](text)
        except WrongValue as error:
            faults.append((number, column, message_of(error)))
    return TableRow(number, **values)


def _text(cell: str) -> str:
    lines = cell.replace("\\n", "\n").replace("\t", " ").splitlines()
    text = unicodedata.normalize("NFC", "\n".join(map(str.strip, lines)).strip())
    if len(text) > _LONGEST_TEXT:
        raise WrongValue(f"it has {len(text)} characters. Use up to {_LONGEST_TEXT}.")
    if re.search("[\0-\t\v-\x1f\x7f-\x9f\ufffe\uffff]", text):
        raise WrongValue(f"{quoted(text)} holds a control character. Type it again.")
    return text


def _svg(cell: str, folder: Path) -> str:
    portable = PATH.read(cell).replace("\\", "/")
    if not portable.lower().endswith(".svg"):
        raise WrongValue(f"{quoted(cell)} is not an SVG file. Name a file that ends in .svg.")
    path = str(folder / expand_home(portable))
    if not is_file(path):
        raise WrongValue(f"there is no file {path}. Give its path from the table's folder.")
    return path


def _colour(cell: str) -> str:
    try:
        return read_colour(cell)
    except WrongValue as error:
        raise WrongValue(message_of(error).text) from None  # the rest is about players


def _shape(cell: str) -> str:
    if folded(cell) not in _SHAPES:
        raise WrongValue(
            f"{quoted(cell)} is not a shape.{did_you_mean(cell, _OTHER_SHAPES)} "
            f"Use {', '.join(_OTHER_SHAPES)}, or a file that ends in .svg."
        )
    return _SHAPES[folded(cell)]


def _size(cell: str) -> tuple[float, ...]:
    is_oblong = re.search("[x×*]", folded(cell))
    return _OBLONG.read(cell) if is_oblong else (_SIDE.read(cell),)


def _stem(text: str) -> str:
    parts = (file_stem(part, with_signs=True) for part in text.split("-"))
    stem = "-".join(filter(None, parts))
    stem = re.sub("-marks$", "_marks", stem)  # that ending is for the STL of a piece's marks
    return f"{stem}_piece" if re.fullmatch(_DEVICE, stem) else stem


def _given_name(cell: str) -> str:
    name = _stem(cell)
    if not name:
        raise WrongValue(f"{quoted(cell)} has no letter or digit. Add one, or empty the cell.")
    if len(name.encode()) > _LONGEST_NAME:
        raise WrongValue(f"{quoted(cell)} is too long for a file's name. Shorten it.")
    return name


def _repeated_names(rows: list[TableRow]) -> list[Fault]:
    first = {row.name: row.number for row in reversed(rows)}
    return [
        (row.number, "name", f"row {first[row.name]} is named {quoted(row.name)} too. Change one.")
        for row in rows
        if row.name and first[row.name] != row.number
    ]


def _total(rows: list[TableRow]) -> list[Fault]:
    """A last row that adds up the counts would double the set."""
    if len(rows) < 3:
        return []
    *others, last = rows
    is_sum = last.count == sum(row.count for row in others)
    is_labelled = file_stem(last.name or last.text) in ("total", "totals", "sum")
    is_bare = last == TableRow(last.number, "", count=last.count)
    if is_sum and (is_labelled or is_bare):
        return [
            (last.number, "count", "it is the total of the others. Delete the row, or name it.")
        ]
    return []


def _named(rows: list[TableRow]) -> tuple[TableRow, ...]:
    taken = {row.name for row in rows}
    named = []
    for row in rows:
        name = row.name or next(own for own in _names_for(row) if own not in taken)
        require_writable(name, "table")
        taken.add(name)
        named.append(replace(row, name=name))
    return tuple(named)


def _names_for(row: TableRow) -> Iterator[str]:
    whole = _stem(row.text) or _stem(Path(row.picture).stem) or "piece"
    stem = _stem(whole.encode()[:_LONGEST_MADE_NAME].decode(errors="ignore"))
    yield stem
    yield from (f"{stem}-{repeat}" for repeat in range(2, MOST_SORTS + 1))
