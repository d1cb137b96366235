"""The sheets of an ODS workbook, which stores the text that each cell shows."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ...errors import WrongValue
from ..sheets import (
    DATE,
    ERROR_VALUE,
    NO_VALUE,
    Address,
    Cell,
    Sheet,
    SheetFiller,
    error_value,
    plain_number,
    tidied,
)
from .archive import Archive, attribute_values
from .formulas import sums_its_column

HAS_PASSWORD = "has a password. Save a copy without one."
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_MANIFEST = "META-INF/manifest.xml"
_SETTINGS = "settings.xml"
_LAST_COLUMN = 16_384


def read_ods(archive: Archive) -> list[Sheet]:
    """Every sheet of the workbook."""
    if _MANIFEST in archive and archive.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
        raise WrongValue(HAS_PASSWORD)
    content = archive.xml("content.xml")
    hiding_styles = {
        attribute_values(style, "name")[0]
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    open_name = _open_sheet(archive)
    filler = SheetFiller()
    sheets = []
    for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
        name = table.attrib[f"{_TABLE}name"]
        is_hidden = table.get(f"{_TABLE}style-name") in hiding_styles
        sheet = Sheet(name, is_hidden=is_hidden, is_open=name == open_name)
        _fill(sheet, table, filler)
        sheets.append(sheet)
    return sheets


def _open_sheet(archive: Archive) -> str | None:
    items = archive.xml(_SETTINGS).iterfind(".//{*}config-item") if _SETTINGS in archive else ()
    return next((item.text for item in items if "ActiveTable" in item.attrib.values()), None)


def _fill(sheet: Sheet, table: Element, filler: SheetFiller) -> None:
    for columns, node in _spread(table.iter(f"{_TABLE}table-column"), "columns", start=0):
        if _is_hidden(node):
            sheet.hidden_columns.update(range(columns.start, min(columns.stop, _LAST_COLUMN)))
    for rows, line in _spread(table.iter(f"{_TABLE}table-row"), "rows", start=1):
        for columns, node in _spread(iter(line), "columns", start=0):
            filler.put(sheet, rows, columns, _cell(node, filler))
            height = int(node.get(f"{_TABLE}number-rows-spanned", 1))
            width = int(node.get(f"{_TABLE}number-columns-spanned", 1))
            first = Address(rows.start, columns.start)
            if height * width > 1:
                spanned_rows = range(first.row, first.row + height)
                filler.merge(sheet, spanned_rows, range(first.column, first.column + width))
            formula = node.get(f"{_TABLE}formula")
            if formula and sums_its_column(formula, first.column):
                sheet.sums.add(first)
        if _is_hidden(line) and rows.start in sheet.rows:
            sheet.hidden_rows.update(rows)


def _spread(nodes: Iterator[Element], what: str, start: int) -> Iterator[tuple[range, Element]]:
    """Each node with the rows or columns that it stands for, since equal ones are stored once."""
    for node in nodes:
        places = range(start, start + max(1, int(node.get(f"{_TABLE}number-{what}-repeated", 1))))
        yield places, node
        start = places.stop


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility", "visible") != "visible"


def _cell(node: Element, filler: SheetFiller) -> Cell:
    types = attribute_values(node, "value-type")
    paragraphs = node.findall(f"{_TEXT}p")
    shown = tidied("\n".join(_text_of(paragraph, filler) for paragraph in paragraphs))
    is_formula = f"{_TABLE}formula" in node.attrib
    if "error" in types or (is_formula and re.fullmatch(ERROR_VALUE, shown)):
        return error_value(shown)
    if "date" in types or "time" in types:
        return DATE
    if paragraphs:
        return shown
    # A program that is no spreadsheet may store the value alone.
    for number in attribute_values(node, "value"):
        return plain_number(float(number))
    for truth in attribute_values(node, "boolean-value"):
        return truth.upper()
    for text in attribute_values(node, "string-value"):
        return tidied(text)
    return NO_VALUE if is_formula else ""


def _text_of(node: Element, filler: SheetFiller) -> str:
    if node.tag == f"{_TEXT}s":
        spaces = int(node.get(f"{_TEXT}c", 1))
        filler.allow(1, max(spaces, 0))
        return " " * spaces
    if node.tag == f"{_TEXT}tab":
        return "\t"
    if node.tag == f"{_TEXT}line-break":
        return "\n"
    inner = (_text_of(child, filler) + (child.tail or "") for child in node)
    return (node.text or "") + "".join(inner)
