"""A table of pieces: one row for each sort, under a header."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import merge
from pathlib import Path
from typing import Any

from ..disk import is_file
from ..errors import DesignError, Message, WrongValue, message_of, quoted
from ..ink.inline import icons_in, spelled, with_icons
from ..ink.paths import is_packaged, is_picture_file, is_picture_path, read_picture_path
from ..ink.pictures.packaged import packaged
from ..pieces.checked import MOST_PIECES
from ..text import expand_home, require_writable, safe_name
from .cells import with_pictures
from .columns import MOST_SORTS, Texts, cells_csv, meant
from .given import GivenRows
from .parameters import Parameters, keeps
from .sheets import Cell
from .tables.faults import Fault, faulty_cells, named_in_refusals
from .tables.files import bytes_of
from .tables.headers import columns_flag, listing
from .tables.meanings import TableOptions
from .tables.records import Records, read_records
from .tables.row import DECLARED, SIDE
from .tables.row import TableRow as TableRow

_LONGEST_MADE_NAME = 60  # bytes, before its number
_COPY_HAS_HEADERS = Message(
    "This table is a copy with the headers that tentiles gives it, and they keep their meaning.",
    "For another --columns to count, build your own table again.",
    field="columns",
)
FILE_FIELDS = tuple(column.field for column in DECLARED.values() if column.may_name_file)
TEXT_FIELDS = tuple(column.field for column in DECLARED.values() if column.is_text)


@dataclass(frozen=True)
class Table:
    """The rows that have pieces, and what their user should know of how they were read."""

    rows: tuple[TableRow, ...]
    notices: tuple[Message, ...] = ()
    remarks: tuple[Message, ...] = ()  # for the summary alone: they change no file of a build
    faults: tuple[Fault, ...] = ()  # the cells that could not be read, which their rows lack
    advice: str = ""  # on those
    unprinted: tuple[tuple[int, Texts], ...] = ()  # the rows with a count of 0, by their numbers


def table_options(design: Parameters) -> TableOptions:
    """How a design has its table read."""
    guesses = not keeps(design, "unguessed-table")
    return TableOptions(design.columns or (), guesses, keeps(design, "earlier-faces"))


def table_of(design: Parameters) -> Table:
    """The design's table. A refusal names all the cells that cannot be read."""
    table = table_with_faults(design)
    if table.faults:
        raise faulty_table(design, ())
    return table


def table_with_faults(design: Parameters) -> Table:
    """What can be read of the design's table, so that its other faults are found too."""
    if isinstance(design.table, GivenRows):
        table = _read(design.table.csv, _path_of(design), table_options(design))
    else:
        table = _read_file(_path_of(design), table_options(design))
    oblongs = [
        row for row in table.rows if row.size[1:] and (row.shape or design.shape) != "square"
    ]
    faults = [
        (row.number, "size", "only a square can be oblong. Give one length.") for row in oblongs
    ]
    return replace(table, faults=(*table.faults, *faults))


def faulty_table(design: Parameters, more: Sequence[Fault]) -> DesignError:
    """One refusal of the cells that cannot be read, and of some more."""
    table = table_with_faults(design)
    return faulty_cells(_path_of(design), [*table.faults, *more], table.advice)


def _path_of(design: Parameters) -> Path:
    return Path(expand_home(str(design.table)))


def _read_file(path: Path, options: TableOptions) -> Table:
    require_writable(str(path), "table")
    with named_in_refusals(path):
        data = bytes_of(path)
    return _read(data, path, options)


def _read(data: bytes, path: Path, options: TableOptions) -> Table:
    """The table in a CSV file or a workbook, whose pictures are found from the path's folder."""
    with named_in_refusals(path):
        arguments = data, path.absolute().parent, options
        table = _table(*arguments)
        files = {getattr(row, name) for row in table.rows for name in FILE_FIELDS}
        texts = {getattr(row, name) for row in table.rows for name in TEXT_FIELDS}
        files |= set() if options.has_earlier_faces else set(icons_in("\n".join(texts)))
        has_all = all(Path(file).exists() for file in files if is_picture_file(file))
        if has_all and not table.faults:
            return table
        return _table.__wrapped__(*arguments)  # a picture may have come or gone since


def has_same_rows(path: Path, data: bytes, options: TableOptions) -> bool:
    """Whether a table on disk gives the pieces that `data` would give in its place."""
    try:
        tables = _read_file(path, options), _read(data, path, options)
    except DesignError:
        return False
    are_sound = not any(table.faults for table in tables)
    return are_sound and len({table_csv(table.rows) for table in tables}) == 1


def table_csv(rows: Sequence[TableRow], unprinted: Sequence[tuple[int, Texts]] = ()) -> bytes:
    """A file that reads back as these rows, whatever a design says of its columns.

    Each of the `unprinted` rows stands before the first row that has a higher number.
    """
    lines = ((row.number, {name: _typed(row.cell(name)) for name in DECLARED}) for row in rows)
    return cells_csv([texts for _, texts in merge(lines, unprinted, key=lambda line: line[0])])


def _typed(value: str | float | tuple[float, ...] | None) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "x".join(str(SIDE.write(side)) for side in value)
    return str(value)


@lru_cache(maxsize=4)
def _table(data: bytes, folder: Path, options: TableOptions) -> Table:
    records = read_records(data, options)
    faults = list(records.faults)
    rows = [
        _row(number, record, folder, records.is_csv, options, faults)
        for number, record in records.rows.items()
    ]
    faults += _repeated_names(rows)
    if faults:
        advice = _advice_on_columns(records, faults, options)
        return Table(_named(_each_name_once(rows), options), faults=tuple(faults), advice=advice)
    if not rows:
        left_out = "".join(f" {notice.text}" for notice in records.notices)
        raise WrongValue(
            f"has no pieces. Add a row under the header, with a count of 1 or more.{left_out}"
        )
    if (pieces := sum(row.count for row in rows)) > MOST_PIECES:
        raise WrongValue(f"has {pieces:,} pieces, and the most is {MOST_PIECES:,}. Split it up.")
    remarks = (_COPY_HAS_HEADERS,) if records.is_copy and options.meanings else ()
    unprinted = tuple(_unprinted(records, folder))
    return Table(_named(rows, options), records.notices, remarks, unprinted=unprinted)


def _unprinted(records: Records, folder: Path) -> Iterator[tuple[int, Texts]]:
    """Nothing in such a row is judged. It loses only the cells that a spreadsheet has spoilt."""
    if len(records.rows) + len(records.unprinted) > MOST_SORTS:  # too many to be edited again
        return
    for number, record in records.unprinted.items():
        texts = {}
        for column, cell in record.items():
            with suppress(WrongValue):
                texts[column] = meant(cell, column, records.is_csv)
        yield number, with_pictures([texts], lambda path: str(folder / expand_home(path)))[0]


def _advice_on_columns(records: Records, faults: list[Fault], options: TableOptions) -> str:
    """A column of which every cell is wrong, as a Size of "Large" is, may mean something else."""
    filled = Counter(column for record in records.rows.values() for column in record)
    wrong = Counter(column for _, column, _ in faults)
    all_wrong = [column for column, cells in filled.items() if wrong[column] >= cells > 1]
    titles = [records.headers[column] for column in all_wrong if column != "text"]
    if not titles or records.is_copy:
        return ""
    flag = columns_flag(options, *((title, "") for title in titles))
    return f"To build the pieces without {listing(titles)}, give: {flag}"


def _row(
    number: int,
    record: dict[str, Cell],
    folder: Path,
    is_csv: bool,
    options: TableOptions,
    faults: list[Fault],
) -> TableRow:
    """What can be read of a row. The rest is added to `faults`."""
    values: dict[str, Any] = {}
    for name, cell in record.items():
        try:
            text = meant(cell, name, is_csv)
            meaning = "back picture" if name == "back" and is_picture_path(text) else name
            if meaning != name and meaning in record:
                raise WrongValue("the row has a back picture already. Keep one of the two.")
            column = DECLARED[meaning]
            value = column.read(text)
            if column.is_text and not options.has_earlier_faces:
                value = with_icons(value, lambda icon: _found_icon(icon, folder))
            is_path = column.may_name_file and is_picture_file(value)
            values[column.field] = _found(value, folder) if is_path else value
        except WrongValue as error:
            faults.append((number, name, message_of(error)))
    return TableRow(number, **values)


def _found(path: str, folder: Path) -> str:
    absolute = str(folder / expand_home(path))
    if not is_file(absolute):
        raise WrongValue(f"there is no file {absolute}. Give its path from the table's folder.")
    return absolute


def _found_icon(icon: str, folder: Path) -> str:
    if is_packaged(icon):
        return icon
    found = _found(read_picture_path(icon), folder)
    if "{" in found or "}" in found:
        raise WrongValue(f"the path {found} has a brace in it. Rename its folder.")
    return found


def _repeated_names(rows: list[TableRow]) -> list[Fault]:
    first = {row.name: row.number for row in reversed(rows)}
    return [
        (row.number, "name", f"row {first[row.name]} is named {quoted(row.name)} too. Change one.")
        for row in rows
        if row.name and first[row.name] != row.number
    ]


def _each_name_once(rows: list[TableRow]) -> list[TableRow]:
    first = {row.name: row.number for row in reversed(rows)}
    return [row if first[row.name] == row.number else replace(row, name="") for row in rows]


def _named(rows: list[TableRow], options: TableOptions) -> tuple[TableRow, ...]:
    taken = {row.name for row in rows}
    named = []
    for row in rows:
        name = row.name or next(name for name in _names_for(row, options) if name not in taken)
        require_writable(name, "table")
        taken.add(name)
        named.append(replace(row, name=name))
    return tuple(named)


def _names_for(row: TableRow, options: TableOptions) -> Iterator[str]:
    text = row.text if options.has_earlier_faces else spelled(row.text, _name_of_picture)
    whole = _name_of(text) or safe_name(_name_of_picture(row.picture)) or "piece"
    stem = safe_name(whole.encode()[:_LONGEST_MADE_NAME].decode(errors="ignore"))
    yield stem
    yield from (f"{stem}-{repeat}" for repeat in range(2, MOST_SORTS + 1))


def _name_of_picture(picture: str) -> str:
    with suppress(WrongValue):  # an unknown one is refused when it is drawn
        return packaged(picture).name if is_packaged(picture) else Path(picture).stem
    return ""


def _name_of(text: str) -> str:
    """A text as a name. One that is all signs has their names, such as plus_sign."""
    return safe_name(text) or safe_name(" ".join(unicodedata.name(sign, "") for sign in text))
