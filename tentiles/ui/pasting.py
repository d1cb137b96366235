"""Cells from a spreadsheet's clipboard: a table with its header, or a block for the cursor."""

import csv
import io
import re
from collections.abc import Sequence

from ..design.columns import MOST_SORTS, Texts, is_header
from ..design.sheets import ERROR_VALUE, error_value, tidied
from ..errors import DesignError

_NAME = "What you pasted"


def has_header(text: str) -> bool:
    """Whether the first row that holds anything names the columns."""
    first_filled = next(filter(any, _lines(text)), [])
    return is_header(list(first_filled))


def as_table_file(text: str) -> bytes:
    """Pasted cells as a CSV file. Lines with no tabs may be a CSV file's own."""
    separator = "sep=\t\n" if "\t" in text else ""
    return f"{separator}{text}".encode()


def block_in(text: str, columns: Sequence[str]) -> list[Texts]:
    """Pasted cells under `columns`, each as it was shown. An empty one keeps its place."""
    lines = _lines(text)
    width = max(map(len, lines), default=0)
    if any(any(line[len(columns) :]) for line in lines):
        raise DesignError(f"{_NAME} is too wide. Add columns, or copy its header too.")
    if len(lines) > MOST_SORTS:
        raise DesignError(f"{_NAME} has over {MOST_SORTS} rows. Copy only the rows of your pieces.")
    for line in lines:
        for cell in line:
            if re.fullmatch(ERROR_VALUE, cell):
                raise DesignError(f"{_NAME} was not used: {error_value(cell).cause}")
    padded = [line + [""] * (width - len(line)) for line in lines]
    return [dict(zip(columns, line, strict=False)) for line in padded]


def _lines(text: str) -> list[list[str]]:
    """A spreadsheet puts tabs between cells, and quotation marks round one with a line break."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t", strict=True))
    except csv.Error:
        raise DesignError(
            f"{_NAME} has a quotation mark out of place, or a very long cell. "
            "Save the table as a file, and drop that on the page."
        ) from None
    return [[tidied(cell) for cell in line] or [""] for line in lines]
