"""A spreadsheet file as grids of cells. What a file is goes by its bytes, and not by its name."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree

from ..disk import ZIP
from ..errors import WrongValue, quoted
from ..text import decoded

MOST_BYTES = 20 * 10**6
ERROR_VALUE = r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!)|Err:\d{3}"
DATE = "the spreadsheet has turned it into a date or a time. Format it as text, and type it again."

_MOST_TEXT = 4 * 10**6  # bytes of a CSV, or characters in a workbook's cells
_MOST_XML = 10 * 10**6
_MOST_CELLS = 500_000
_SAMPLE = 50_000  # characters, in which the header shows the separator
_SEPARATORS = "\t,;"  # the first wins a tie, so that a single column keeps its commas
_LAST_LINE = "end of the table"  # added to a CSV: a quotation mark that is left open swallows it
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MEDIA = ("xl/media/", "Pictures/")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SPACES = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}c"
_UNREADABLE = "is damaged, or is not a table. Save it again as CSV, XLSX or ODS."
_TOO_LARGE = "is too large for a table of pieces. Copy the table alone into a new file."
_NO_VALUE = "its formula has no stored value. Open the file in a spreadsheet, and save it again."
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError, csv.Error),
    *(LookupError, ValueError, OverflowError, RuntimeError, EOFError, OSError),
)


@dataclass(frozen=True)
class Spoilt:
    """A cell that no longer holds what was meant."""

    cause: str  # with the remedy


Cell = str | Spoilt


class Sheet(NamedTuple):
    """The rows that hold anything, by the numbers that a spreadsheet shows."""

    name: str
    rows: dict[int, list[Cell]]
    is_csv: bool = False  # then its cells have no types, and its rows any length
    is_hidden: bool = False


class _Block(NamedTuple):
    """Equal cells, as a workbook's XML has them. Rows and columns are from 0."""

    sheet: str
    rows: range
    columns: range
    characters: int
    spoilt: Spoilt | None


def read_sheets(data: bytes, merit: Callable[[Sheet], int]) -> list[Sheet]:
    """The sheets that hold anything. Raises WrongValue, whose text follows the file's name.

    A CSV is split at the separator that gives the sheet of most `merit`.
    """
    if len(data) > MOST_BYTES:
        raise WrongValue(_TOO_LARGE)
    try:
        is_workbook = data.startswith((ZIP, _OLD_EXCEL))
        sheets = _workbook(data) if is_workbook else [_csv(data, merit)]
    except WrongValue:
        raise
    except _DAMAGE:
        raise WrongValue(_UNREADABLE) from None
    return [sheet for sheet in sheets if sheet.rows]


def error_value(shown: str) -> Spoilt:
    """A cell that shows an error such as #REF!."""
    return Spoilt(f"{quoted(shown)} is a formula's error. Mend the formula, or type the value.")


def column_letters(index: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _csv(data: bytes, merit: Callable[[Sheet], int]) -> Sheet:
    if len(data) > _MOST_TEXT:
        raise WrongValue(_TOO_LARGE)
    text = decoded(data).text
    if "\0" in text:
        raise WrongValue(_UNREADABLE)
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda own: merit(_split(text[:_SAMPLE], own)))
    sheet = _split(f"{text}\n{_LAST_LINE}", separator)
    number, last = sheet.rows.popitem()
    if last != [_LAST_LINE]:
        raise WrongValue(f"has a quotation mark in row {number} that is never closed. Close it.")
    return sheet


def _split(text: str, separator: str) -> Sheet:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: dict[int, list[Cell]] = {}
    cells = 0
    for number, line in enumerate(lines, 1):
        if "".join(line).strip():
            cells += len(line)
            if cells > _MOST_CELLS:
                raise WrongValue(_TOO_LARGE)
            rows[number] = list(map(_cell, line))
    return Sheet("", rows, is_csv=True)


def _cell(value: object) -> Cell:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Spoilt(DATE)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # a spreadsheet's own precision
    return tidied(str(value))


def tidied(text: str) -> str:
    """A cell's text without what cannot be seen in it."""
    return text.replace("\u200b", "").replace("\ufeff", "").strip()


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    spoilt = _survey(data) if data.startswith(ZIP) else []
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for own in book.sheets_metadata:
            grid = book.get_sheet_by_name(own.name)
            _require_near({own.name: grid.end or (0, 0)})
            lines = enumerate(grid.to_python(skip_empty_area=False), 1)
            rows = {number: list(map(_cell, line)) for number, line in lines}
            filled = {number: row for number, row in rows.items() if any(row)}
            is_hidden = own.visible != SheetVisibleEnum.Visible
            sheets[own.name] = Sheet(own.name, filled, is_hidden=is_hidden)
    except PasswordError:
        raise WrongValue("has a password. Save a copy without one.") from None
    except BaseException as error:
        is_panic = type(error).__name__ == "PanicException"  # Rust's, which cannot be imported
        if is_panic or isinstance(error, CalamineError):
            raise WrongValue(_UNREADABLE) from None
        raise
    for block, cell in spoilt:
        for row, column in product(block.rows, block.columns):
            cells = sheets[block.sheet].rows.setdefault(row + 1, [])
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cell
    return list(sheets.values())


def _survey(data: bytes) -> list[tuple[_Block, Spoilt]]:
    """The spoilt cells, which calamine shows as empty.

    It also holds the file to the limits, since calamine fills in every cell up to the farthest.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [own for own in archive.infolist() if not own.filename.startswith(_MEDIA)]
    if sum(member.file_size for member in members) > _MOST_XML:
        raise WrongValue(_TOO_LARGE)
    is_excel = "xl/workbook.xml" in archive.namelist()
    ends: dict[str, tuple[int, int]] = {}
    characters = 0
    spoilt = []
    for block in _xlsx_blocks(archive) if is_excel else _ods_blocks(archive):
        row, column = ends.get(block.sheet, (0, 0))
        ends[block.sheet] = (max(row, block.rows[-1]), max(column, block.columns[-1]))
        characters += block.characters * len(block.rows) * len(block.columns)
        if block.spoilt:
            spoilt.append((block, block.spoilt))
    _require_near(ends)
    if characters > _MOST_TEXT:
        raise WrongValue(_TOO_LARGE)
    return spoilt


def _require_near(ends: dict[str, tuple[int, int]]) -> None:
    areas = {name: (row + 1) * (column + 1) for name, (row, column) in ends.items()}
    if sum(areas.values()) > _MOST_CELLS:
        name = max(areas, key=areas.__getitem__)
        row, column = ends[name]
        raise WrongValue(
            f"is too large: sheet {quoted(name)} reaches to {column_letters(column)}{row + 1}. "
            "Delete the rows and columns beyond the table, or copy it into a new file."
        )


def _xml(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    with archive.open(name) as member:
        data = member.read(_MOST_XML)
    if b"<!ENTITY" in data:
        raise WrongValue(_UNREADABLE)
    return ElementTree.fromstring(data)


def _attribute(node: ElementTree.Element, name: str) -> list[str]:
    """Its values, in any namespace."""
    return [value for key, value in node.items() if key.endswith("}" + name)]


def _xlsx_blocks(archive: zipfile.ZipFile) -> Iterator[_Block]:
    links = _xml(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    shared = [name for name in archive.namelist() if name.lower() == "xl/sharedstrings.xml"]
    lengths = [len("".join(own.itertext())) for name in shared for own in _xml(archive, name)]
    for sheet in _xml(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        target = targets[_attribute(sheet, "id")[0]]
        member = "xl/" + target.removeprefix("/").removeprefix("xl/")
        for row, column, cell in _xlsx_cells(_xml(archive, member)):
            value = cell.findtext("{*}v")
            characters = lengths[int(value)] if value and cell.get("t") == "s" else 0
            rows, columns = range(row, row + 1), range(column, column + 1)
            yield _Block(sheet.attrib["name"], rows, columns, characters, _xlsx_spoilt(cell))


def _xlsx_cells(sheet: ElementTree.Element) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """Those that hold anything. A row or cell with no address follows the one before it."""
    row = -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row = int(line.get("r", row + 2)) - 1
        column = -1
        for cell in line:
            column += 1
            if address := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper()):
                row, column = int(address[2]) - 1, _column_index(address[1])
            if len(cell):
                yield row, column, cell


def _column_index(letters: str) -> int:
    before = _column_index(letters[:-1]) + 1 if letters[:-1] else 0
    return 26 * before + ord(letters[-1]) - ord("A")


def _xlsx_spoilt(cell: ElementTree.Element) -> Spoilt | None:
    value = cell.findtext("{*}v")
    if cell.get("t") == "e":
        return error_value(value or "")
    is_empty_text = value == "" and cell.get("t") == "str"
    is_stored = value or is_empty_text or cell.find("{*}is") is not None
    return Spoilt(_NO_VALUE) if cell.find("{*}f") is not None and not is_stored else None


def _ods_blocks(archive: zipfile.ZipFile) -> Iterator[_Block]:
    for sheet in _xml(archive, "content.xml").iter(f"{_TABLE}table"):
        rows = range(0)
        for line in sheet.iter(f"{_TABLE}table-row"):
            rows = _following(rows, line.get(f"{_TABLE}number-rows-repeated", "1"))
            columns = range(0)
            for cell in line:
                columns = _following(columns, cell.get(f"{_TABLE}number-columns-repeated", "1"))
                if len(cell) or _attribute(cell, "value-type") or _attribute(cell, "formula"):
                    spaces = sum(int(node.get(_SPACES, 0)) for node in cell.iter())
                    texts = [*cell.itertext(), *_attribute(cell, "string-value")]
                    characters = spaces + sum(map(len, texts))
                    name = sheet.attrib[f"{_TABLE}name"]
                    yield _Block(name, rows, columns, characters, _ods_spoilt(cell))


def _following(before: range, repeats: str) -> range:
    return range(before.stop, before.stop + int(repeats))


def _ods_spoilt(cell: ElementTree.Element) -> Spoilt | None:
    types = _attribute(cell, "value-type")
    shown = cell.findtext("{*}p")
    is_formula = bool(_attribute(cell, "formula"))
    if "error" in types or (is_formula and re.fullmatch(ERROR_VALUE, shown or "")):
        return error_value(shown or "")
    if "date" in types or "time" in types:
        return Spoilt(DATE)
    is_stored = shown is not None or any(key.endswith("value") for key in cell.attrib)
    return Spoilt(_NO_VALUE) if is_formula and not is_stored else None
