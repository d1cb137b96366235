"""A table of pieces: one row for each sort, under a header."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..colours import read_colour
from ..errors import (
    DesignError,
    Message,
    WrongValue,
    did_you_mean,
    message_of,
    one_line,
    quoted,
    refusal,
    refused,
)
from ..ink.paths import is_picture_path
from ..kinds import Length, OneLine, Whole, folded
from ..text import expand_home, file_stem, require_writable
from .kinds import PATH, TwoLengths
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
    tidied,
)

MOST_SORTS = 500
MOST_PIECES = 5000

_MOST_FAULTS = 50
_HEADER_WITHIN = 20  # rows that hold anything
_LONGEST_TEXT = 200
_LONGEST_NAME = 100  # bytes
_LONGEST_MADE_NAME = 60  # bytes, before its number
_CORNER = OneLine(8)
_COUNT = Whole(0, MOST_PIECES)
_SIDE = Length(8, 200)
_OBLONG = TwoLengths(("width", "height"), (_SIDE, _SIDE), f"48x24, each {_SIDE.allowed}")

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
_OTHER_SHAPES = {
    "square": "rectangle rectangular rect oblong",
    "circle": "round circular disc disk",
    "hexagon": "hex hexagonal",
    "triangle": "tri triangular",
}
_SHAPES = {
    word: shape for shape, others in _OTHER_SHAPES.items() for word in (shape, *others.split())
}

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
_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"  # no file on Windows may have these names

COLUMNS = tuple(_OTHER_HEADERS)
_MAY_BE_PICTURES = ("picture", "back", "back picture", "shape")

Fault = tuple[int, str, str | Message]  # a row's number, a column, and the cause with its remedy
Texts = dict[str, str]  # the filled cells of a row as they were typed, by column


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


@dataclass(frozen=True)
class Cells:
    """A table that is not judged yet, and the columns and sheets that were not used."""

    rows: list[Texts]
    ignored: tuple[str, ...] = ()


def read_table(path: Path) -> Table:
    """The table in a CSV file or a workbook. A refusal names all of its faulty cells."""
    require_writable(str(path), "table")
    with _named_in_refusals(path):
        data = _bytes_of(path)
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


def cells_of_file(path: Path) -> Cells:
    """See `cells_in`."""
    with _named_in_refusals(path):
        return cells_in(_bytes_of(path), path)


def cells_in(data: bytes, name: Path) -> Cells:
    """A table to be edited. Only what a spreadsheet has spoilt is refused, and no file is read."""
    with _named_in_refusals(name):
        sheet, header, lines, ignored = _headed(data)
        faults = _overlong(lines, len(header)) if sheet.is_csv else []
        rows = []
        for number, record in _records(lines, _columns(header), keeps_unused=True).items():
            row = {}
            for column, cell in record.items():
                try:
                    row[column] = _meant(cell, column, sheet.is_csv)
                except WrongValue as error:
                    faults.append((number, column, str(error)))
            rows.append(row)
    if faults:
        raise faulty_cells(name, faults)
    return Cells(rows, ignored)


def pasted_cells(text: str, columns: Sequence[str]) -> tuple[Cells, bool]:
    """Cells from a spreadsheet's clipboard, and whether they have a header. If not, `columns`."""
    name = Path("What you pasted")
    first_line = text.strip().partition("\n")[0].split("\t")
    has_header = not columns or len(_known(list(first_line))) > 1
    header = "" if has_header else "\t".join(columns) + "\n"
    if not has_header and len(first_line) > len(columns):
        raise refusal("table", f"{name} is too wide. Add columns, or copy its header too.")
    separator = "sep=\t\n" if "\t" in text or not has_header else ""
    return cells_in(f"{separator}{header}{text}".encode(), name), has_header


def pictures_in(rows: Iterable[Texts]) -> list[str]:
    """The paths of the SVG files that some rows name, each once."""
    paths = (row[column] for row in rows for column in row if _is_svg(column, row[column]))
    return list(dict.fromkeys(map(tidied, paths)))


def with_pictures(rows: Iterable[Texts], change: Callable[[str], str]) -> list[Texts]:
    """The same rows, with the path of each SVG file changed."""
    return [
        {own: change(tidied(text)) if _is_svg(own, text) else text for own, text in row.items()}
        for row in rows
    ]


def _is_svg(column: str, text: str) -> bool:
    return column in _MAY_BE_PICTURES and tidied(text).lower().endswith(".svg")


@contextmanager
def _named_in_refusals(path: Path) -> Iterator[None]:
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


def table_csv(rows: Sequence[TableRow]) -> bytes:
    """A file that reads back as these rows, and in which a spreadsheet finds no formula."""
    return cells_csv([{own: _typed(getattr(row, _field(own))) for own in COLUMNS} for row in rows])


def cells_csv(rows: Sequence[Texts]) -> bytes:
    """The same for rows that are not judged yet."""
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in rows:
        texts = [row.get(column, "") for column in COLUMNS]
        writer.writerow(f"'{text}" if _FRAGILE.fullmatch(text) else text for text in texts)
    return stream.getvalue().encode("utf-8-sig")  # without the mark, Excel takes a code page


def _typed(value: str | int | tuple[float, ...]) -> str:
    if isinstance(value, tuple):
        return "x".join(str(_SIDE.write(side)) for side in value)
    return str(value)


def _field(column: str) -> str:
    return column.replace(" ", "_")


def _bytes_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise WrongValue("is not a file. Check the path.")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WrongValue(
            f"cannot be read: {error.strerror}. Check the path, and close programs that hold it."
        ) from None


def _headed(data: bytes) -> tuple[Sheet, list[Cell], dict[int, list[Cell]], tuple[str, ...]]:
    """The sheet with the table, its header, the lines under that, and all that is not used."""
    sheets = read_sheets(data, merit=lambda sheet: len(_known(_header(sheet)[1])))
    headed = [sheet for sheet in sheets if not sheet.is_hidden and _header(sheet)[1]]
    if not headed:
        raise WrongValue(
            "has no header. Name its columns in the first row, such as text, picture and count."
        )
    sheet = max(headed, key=lambda own: len(_known(_header(own)[1])) > 1)
    start, header = _header(sheet)
    lines = {number: sheet.rows[number] for number in sorted(sheet.rows) if number > start}
    other_sheets = [one_line(f"sheet {own.name}") for own in sheets if own is not sheet]
    return sheet, header, lines, (*_other_columns(header, lines), *other_sheets)


@lru_cache(maxsize=4)
def _table(data: bytes, path: Path, folder: Path) -> Table:
    sheet, header, lines, ignored = _headed(data)
    records = _records(lines, _columns(header))
    faults = _overlong(lines, len(header)) if sheet.is_csv else []
    rows = [_row(number, own, folder, sheet.is_csv, faults) for number, own in records.items()]
    faults += _repeated_names(rows) + _total(rows)
    if faults:
        raise faulty_cells(path, faults)
    if not rows:
        raise WrongValue("has no pieces. Add a row under the header, with a count of 1 or more.")
    if (pieces := sum(row.count for row in rows)) > MOST_PIECES:
        raise WrongValue(f"has {pieces:,} pieces, and the most is {MOST_PIECES:,}. Split it up.")
    return Table(_named(rows), ignored)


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
    lines: dict[int, list[Cell]], columns: dict[str, int], *, keeps_unused: bool = False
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
            text = _meant(cell, column, is_csv)
            meaning = "back picture" if column == "back" and is_picture_path(text) else column
            if meaning != column and meaning in record:
                raise WrongValue("the row has a back picture already. Keep one of the two.")
            values[_field(meaning)] = readers[meaning](text)
        except WrongValue as error:
            faults.append((number, column, message_of(error)))
    return TableRow(number, **values)


def _meant(cell: Cell, column: str, is_csv: bool) -> str:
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
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises for a name that is too long)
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
