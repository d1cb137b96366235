"""Cells from a spreadsheet's clipboard, and the headers that may stand over them."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..design.columns import MOST_SORTS, column_of, header_key
from ..design.sheets import ERROR_VALUE, MOST_TEXT, tidied
from ..errors import DesignError
from .sheet import MOST_COLUMNS, PageColumn, editable

_TOO_MUCH = (
    f"What you pasted has over {MOST_SORTS} rows or {MOST_COLUMNS} columns. "
    "Copy only the cells of your pieces."
)
# Quotation marks are taken off only a cell with a line break or a tab in it. In any other cell they
# are the user's.
_CELL = re.compile(r'(?:"(?=(?:[^"\t\n]|"")*+[\t\n])((?:[^"]|"")*+)"|([^\t\n]*))([\t\n])')

Copied = str | list[list[str]]  # the clipboard's text, or the lines of cells in its HTML


@dataclass(frozen=True)
class Block:
    """Pasted cells, each as it was shown. All its lines are equally long."""

    lines: list[list[str]]
    # If the first line is of headers: for each, the key of the column that it names, or nothing.
    keys: list[str] | None


def block_in(copied: Copied, columns: Sequence[PageColumn], cursor_key: str) -> Block:
    """What is pasted into a table that has some `columns`, in the one with `cursor_key`."""
    lines = [list(map(_marked, line)) for line in _lines(copied)]
    return Block(lines, _keys_named(lines, columns, cursor_key))


def as_table_file(copied: Copied) -> bytes:
    """Pasted cells as a CSV file. Lines with no tabs may be a CSV file's own."""
    if isinstance(copied, str) and "\t" not in copied:
        return copied.encode()
    stream = io.StringIO()
    csv.writer(stream, delimiter="\t").writerows(_lines(copied))
    return f"sep=\t\n{stream.getvalue()}".encode()


def _lines(copied: Copied) -> list[list[str]]:
    """A whole column of a sheet ends in many empty lines, which are left out."""
    lines = _split(copied) if isinstance(copied, str) else copied
    if len(lines) > MOST_SORTS:
        last_filled = max((at for at, line in enumerate(lines) if any(line)), default=0)
        lines = lines[: last_filled + 1]
    width = max(map(len, lines), default=0)
    if len(lines) > MOST_SORTS + 1 or width > MOST_COLUMNS:
        raise DesignError(_TOO_MUCH)
    return [[*map(tidied, line), *[""] * (width - len(line))] for line in lines]


def _split(text: str) -> list[list[str]]:
    if len(text) > MOST_TEXT:
        raise DesignError(_TOO_MUCH)
    text = re.sub(r"\r\n?", "\n", text).removesuffix("\n")
    lines: list[list[str]] = [[]]
    for quoted, plain, separator in _CELL.findall(text + "\n"):
        lines[-1].append(quoted.replace('""', '"') or plain)
        if separator == "\n":
            lines.append([])
    return lines[:-1]


def _marked(cell: str) -> str:
    return editable(cell, "", is_csv=False) if re.fullmatch(ERROR_VALUE, cell) else cell


def _keys_named(
    lines: list[list[str]], columns: Sequence[PageColumn], cursor_key: str
) -> list[str] | None:
    """A lone word such as Face may as well be a piece, so it must name its column surely."""
    by_title = {header_key(column.title): column.key for column in columns if column.title}
    first = lines[0]
    keys: list[str] = []
    for cell in first:
        key = by_title.get(header_key(cell)) or column_of(cell) or ""
        keys.append("" if key in keys or not cell else key)
    if len(lines) == 1:
        return None
    if len(first) > 1:
        return keys if sum(map(bool, keys)) > 1 else None
    is_spelled_out = header_key(first[0]) in (*by_title, header_key(keys[0]))
    return keys if keys[0] and (is_spelled_out or keys[0] == cursor_key) else None
