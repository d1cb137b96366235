"""A table as it is edited: its cells are texts, and are not judged yet."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import Message, WrongValue
from ..ink.inline import with_icons
from ..ink.paths import PICTURE_SUFFIXES
from .columns import Texts, meant
from .sheets import tidied
from .tables.faults import faulty_cells, named_in_refusals
from .tables.files import bytes_of
from .tables.meanings import NO_OPTIONS, TableOptions
from .tables.records import read_records
from .tables.row import DECLARED, read_count

_MAY_BE_PICTURES = ("back", *(name for name, column in DECLARED.items() if column.may_name_file))
_TEXTS = tuple(name for name, column in DECLARED.items() if column.is_text)


@dataclass(frozen=True)
class Cells:
    """A table that is not judged yet."""

    rows: list[Texts]
    ignored: tuple[str, ...] = ()  # the names of the columns, rows and sheets that are not used
    notices: tuple[Message, ...] = ()  # of those, and of an encoding that was guessed


def cells_of_file(path: Path, options: TableOptions = NO_OPTIONS) -> Cells:
    """The table in a file on disk, as `cells_in` reads it."""
    with named_in_refusals(path):
        return cells_in(bytes_of(path), path, options)


def cells_in(data: bytes, name: Path, options: TableOptions = NO_OPTIONS) -> Cells:
    """A table to be edited. Only what a spreadsheet has spoilt is refused, and no file is read."""
    with named_in_refusals(name):
        records = read_records(data, options, is_for_editing=True)
    faults = list(records.faults)
    rows = []
    for number, record in records.rows.items():
        row = {}
        for column, cell in record.items():
            try:
                row[column] = meant(cell, column, records.is_csv)
            except WrongValue as error:
                faults.append((number, column, str(error)))
        rows.append(row)
    if faults:
        raise faulty_cells(name, faults)
    return Cells(rows, records.ignored, records.notices)


def is_printed(row: Texts) -> bool:
    """Whether a row has any count but 0. One with that needs none of its pictures."""
    with suppress(WrongValue):
        return read_count(row.get("count", "")) != 0
    return True


def pictures_in(rows: Iterable[Texts]) -> list[str]:
    """The paths of the pictures' files that some rows name, each once."""
    paths: dict[str, str] = {}
    with_pictures(rows, lambda path: paths.setdefault(path, path))
    return list(paths)


def with_pictures(rows: Iterable[Texts], change: Callable[[str], str]) -> list[Texts]:
    """The same rows, with the path of each picture's file changed, also within their texts."""

    def changed(column: str, text: str) -> str:
        if column in _MAY_BE_PICTURES and _is_file(text):
            return change(tidied(text))
        if column in _TEXTS:
            return with_icons(text, lambda icon: change(icon) if _is_file(icon) else icon)
        return text

    return [{column: changed(column, text) for column, text in row.items()} for row in rows]


def _is_file(text: str) -> bool:
    return tidied(text).lower().endswith(PICTURE_SUFFIXES)
