"""The sheets of an XLSX workbook, which stores each cell's value and its number format.

No reader in a library serves: calamine gives no formats, and openpyxl reads no Strict workbook and
makes an object of every cell that a merged range or a link covers.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from xlfmt import format_value

from ..sheets import (
    DATE,
    NO_VALUE,
    Address,
    Cell,
    Sheet,
    SheetFiller,
    error_value,
    only,
    plain_number,
    tidied,
)
from .archive import Archive, attribute_values
from .formulas import sums_its_column

WORKBOOK = "xl/workbook.xml"
_STRINGS = "xl/sharedStrings.xml"
_STYLES = "xl/styles.xml"
_GENERAL = "General"
_LONGEST_FORMAT = 255  # characters, as in Excel
_LAST_COLUMN = 16_384
# The formats that a file names by number alone: ECMA-376, part 1, 18.8.30, as English Excel has it.
_BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    48: "##0.0E+0",
    **dict.fromkeys((*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)), "d"),  # dates
}
# The parts of a format that are no code for a day or an hour, whatever letters they have.
_NO_DATE_CODE = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)


def read_xlsx(archive: Archive) -> list[Sheet]:
    """Every sheet of the workbook."""
    workbook = archive.xml(WORKBOOK)
    links = archive.xml("xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    view = workbook.find("{*}bookViews/{*}workbookView")
    open_index = 0 if view is None else int(view.get("activeTab", 0))
    reader = _SheetReader(archive)
    sheets = []
    for index, entry in enumerate(workbook.iterfind("{*}sheets/{*}sheet")):
        is_hidden = entry.get("state", "visible") != "visible"
        sheet = Sheet(entry.attrib["name"], is_hidden=is_hidden, is_open=index == open_index)
        target = targets[attribute_values(entry, "id")[0]]
        reader.fill(sheet, archive.xml("xl/" + target.removeprefix("/").removeprefix("xl/")))
        sheets.append(sheet)
    return sheets


class _SheetReader:
    """Holds what the sheets of a workbook share: its strings, its formats and its limits."""

    def __init__(self, archive: Archive) -> None:
        self._filler = SheetFiller()
        self._strings = list(map(_text_of, archive.xml(_STRINGS))) if _STRINGS in archive else []
        self._formats = _formats_by_style(archive.xml(_STYLES)) if _STYLES in archive else {}

    def fill(self, sheet: Sheet, root: Element) -> None:
        """Put what a sheet's XML holds into `sheet`."""
        shared_sums = set()  # a formula that was filled into other cells is stored once
        for address, node in _cells_in(root, sheet.hidden_rows):
            self._filler.put(sheet, only(address.row), only(address.column), self._cell(node))
            formula = node.find("{*}f")
            if formula is None:
                continue
            if formula.text and sums_its_column(formula.text, address.column):
                shared_sums.add(formula.get("si", ""))
                sheet.sums.add(address)
            elif formula.get("si") in shared_sums:
                sheet.sums.add(address)
        for columns in filter(_is_hidden, root.iterfind("{*}cols/{*}col")):
            hidden = range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"]))
            self._filler.allow(len(hidden[:_LAST_COLUMN]))
            sheet.hidden_columns.update(hidden[:_LAST_COLUMN])
        for merged in root.iterfind("{*}mergeCells/{*}mergeCell"):
            corners = list(map(_address, merged.attrib["ref"].split(":")))
            first, last = corners[0], corners[-1]
            rows = range(first.row, last.row + 1)
            self._filler.merge(sheet, rows, range(first.column, last.column + 1))

    def _cell(self, node: Element) -> Cell:
        kind = node.get("t", "n")
        value = node.findtext("{*}v")
        code = self._formats.get(int(node.get("s", 0)), _GENERAL)
        if (inline := node.find("{*}is")) is not None:
            return _shown_text(_text_of(inline), code)
        if kind == "e":
            return error_value(value or "")
        if kind == "str" and value is not None:
            return _shown_text(_unescaped(value), code)
        if not value:
            return "" if node.find("{*}f") is None else NO_VALUE
        if kind == "s":
            return _shown_text(self._strings[int(value)], code)
        if kind == "b":
            return "FALSE" if value in ("0", "false") else "TRUE"
        return DATE if kind == "d" else _shown_number(float(value), code)


def _cells_in(root: Element, hidden_rows: set[int]) -> Iterator[tuple[Address, Element]]:
    """The cells that hold anything. A row or a cell with no address follows the one before it."""
    row = 0
    for line in root.iterfind("{*}sheetData/{*}row"):
        row = int(line.get("r", row + 1))
        if _is_hidden(line):
            hidden_rows.add(row)
        column = -1
        for node in line.iterfind("{*}c"):
            column += 1
            if "r" in node.attrib:
                row, column = _address(node.attrib["r"])
            if len(node):
                yield Address(row, column), node


def _is_hidden(row_or_columns: Element) -> bool:
    size = row_or_columns.get("ht") or row_or_columns.get("width") or 1
    return row_or_columns.get("hidden") in ("1", "true") or float(size) == 0


def _address(reference: str) -> Address:
    """The place of a cell such as B7."""
    [(letters, row)] = re.findall(r"^([A-Z]{1,3})(\d+)$", reference.upper().replace("$", ""))
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return Address(int(row), number - 1)


def _text_of(string: Element) -> str:
    """A string with all its runs, and without the guide to pronunciation that it may have."""
    runs = [*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t")]
    return _unescaped("".join(run.text or "" for run in runs))


def _unescaped(text: str) -> str:
    return re.sub(r"_x(00[0-9A-Fa-f]{2})_", lambda escape: chr(int(escape[1], 16)), text)


def _formats_by_style(styles: Element) -> dict[int, str]:
    codes = _BUILT_IN_FORMATS | {
        int(node.attrib["numFmtId"]): node.attrib["formatCode"][:_LONGEST_FORMAT]
        for node in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        index: codes.get(int(style.get("numFmtId", 0)), _GENERAL)
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _shown_text(text: str, code: str) -> str:
    return tidied(str(format_value(text, code)) if "@" in code and text else text)


@lru_cache(maxsize=4096)
def _shown_number(value: float, code: str) -> Cell:
    if code.casefold() in ("general", "@", ""):
        return plain_number(value)
    if re.search("[dmyhs]", _NO_DATE_CODE.sub("", code), re.IGNORECASE):
        return DATE
    if parts := re.match(r"[?#0]+/([1-9]\d*)", code):  # xlfmt would show 9/8 as 1/8
        value *= int(parts[1])
        code = f'0"/{parts[1]}"{code[parts.end() :]}'
    return tidied(str(format_value(float(plain_number(value)), code)))
