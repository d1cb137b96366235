"""A table as it is edited: its cells are texts, and are not judged yet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import WrongValue, refusal
from .columns import (
    Texts,
    bytes_of,
    faulty_cells,
    is_header,
    meant,
    named_in_refusals,
    read_records,
)
from .sheets import tidied

_MAY_BE_PICTURES = ("picture", "back", "back picture", "shape")


@dataclass(frozen=True)
class Cells:
    """A table that is not judged yet, and the columns and sheets that were not used."""

    rows: list[Texts]
    ignored: tuple[str, ...] = ()


def cells_of_file(path: Path) -> Cells:
    """See `cells_in`."""
    with named_in_refusals(path):
        return cells_in(bytes_of(path), path)


def cells_in(data: bytes, name: Path) -> Cells:
    """A table to be edited. Only what a spreadsheet has spoilt is refused, and no file is read."""
    with named_in_refusals(name):
        records, is_csv, faults, ignored = read_records(data, keeps_unused=True)
        rows = []
        for number, record in records.items():
            row = {}
            for column, cell in record.items():
                try:
                    row[column] = meant(cell, column, is_csv)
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
    has_header = not columns or is_header(list(first_line))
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
