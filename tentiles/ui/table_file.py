"""The file that a table's rows came from, and what each of its headers means.

The page edits rows under the usual headers. The file is kept, so that the user can say later what
one of its own headers means, and it is then read again.
"""

import posixpath
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..design.cells import Cells, cells_in, pictures_in, with_pictures
from ..design.columns import Texts, column_of
from ..design.parameters import Parameters
from ..design.table import table_options
from ..design.tables.files import read_sheets
from ..design.tables.headers import header_of, separator_merit, table_sheet
from ..design.tables.meanings import NO_OPTIONS, Meaning, TableOptions, meaning_key
from ..design.tables.records import read_records
from ..design.tables.text_file import CODE_PAGES
from ..errors import DesignError, message_of
from .draft import PIECES, SHEET, Draft, Entries, entry_of, read
from .form import Json
from .store import Store, base_name

_MOST_SAMPLES = 3


@dataclass(frozen=True)
class ReadTable:
    """The entries that a table's file gives, and what its user should know of how it was read."""

    entries: Entries
    remarks: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # the paths that its rows name
    replaces_edits: bool = False  # whether the user loses changes that they made to the rows


def read_file(path: str, key: str, options: TableOptions, store: Store) -> ReadTable:
    """The upload `key`, which a design calls `path`. If its headers are in doubt it has no rows."""
    file = store.upload(key)
    if file is None:
        raise DesignError(f"The page no longer has {base_name(path)}. Drop it on the page again.")
    data = file.read_bytes()
    question = ""
    try:
        cells = cells_in(data, Path(base_name(path)), options)
    except DesignError as error:
        message = message_of(error)
        if not message.typed:  # no flag would cure it, so no answer here does
            raise
        cells = Cells([])
        question = f"{message.text} Say above the table what its columns mean."
    if not (cells.rows or question):
        raise DesignError("The table has no pieces. Add a row under its header.")
    rows = _from_design(cells.rows, path)
    sheet = {"key": key, "question": question, "headers": _headers(data, options, bool(question))}
    columns = entry_of("columns", options.meanings or None)
    remarks = [notice.on_page for notice in cells.notices]
    entries = {"table": path, PIECES: rows, SHEET: sheet, "columns": columns}
    return ReadTable(entries, remarks, pictures_in(rows))


def read_into(draft: Draft, path: str, key: str, store: Store, *, is_again: bool) -> ReadTable:
    """A table for a draft. What the draft says of its table holds only for that one again."""
    parameters = Parameters(**read(draft).values)
    if is_again:
        return read_file(path, key, table_options(parameters), store)
    table = read_file(path, key, NO_OPTIONS, store)
    ways = tuple(way for way in parameters.earlier_ways or () if way != "unguessed-table")
    kept_ways = {"earlier_ways": entry_of("earlier_ways", ways or None)}
    return replace(table, entries=table.entries | kept_ways)


def answered(draft: Draft, answers: list[Meaning], store: Store) -> ReadTable:
    """A draft's table, read again with the meanings of some more headers."""
    sheet = draft.entries[SHEET]
    options = table_options(Parameters(**read(draft).values))
    present = {meaning_key(header["title"]) for header in sheet["headers"]}
    meanings = {meaning_key(title): (title, column) for title, column in options.meanings}
    meanings |= {meaning_key(title): (title, column) for title, column in answers}
    said = tuple(meaning for key, meaning in meanings.items() if key in present)
    reread = partial(read_file, draft.entries["table"], sheet["key"], store=store)
    before = reread(options).entries[PIECES]
    table = reread(replace(options, meanings=said))
    if before and table.entries[PIECES] == before:
        return replace(table, entries=table.entries | {PIECES: draft.entries[PIECES]})
    return replace(table, replaces_edits=draft.entries[PIECES] != before)


def _from_design(rows: list[Texts], path: str) -> list[Texts]:
    """The rows of the table at `path`, with pictures' paths that start where the design's do."""
    folder = posixpath.dirname(path.replace("\\", "/"))

    def from_design(picture: str) -> str:
        if picture.startswith("~") or ":" in picture:
            return picture
        return posixpath.normpath(posixpath.join(folder, picture.replace("\\", "/")))

    return with_pictures(rows, from_design)


def _headers(data: bytes, options: TableOptions, is_in_doubt: bool) -> list[Json]:
    """Each header's `title`, a `sample` of its cells, and its `meaning`, which is None if open."""
    code_pages = list(CODE_PAGES) if options.guesses else ["cp1252"]
    sheets = read_sheets(data, partial(separator_merit, options=options), code_pages)
    sheet = table_sheet(sheets, options)
    header = header_of(sheet, options)
    if header.is_of_copy:  # tentiles wrote these headers, and they keep their meaning
        return []
    lines = [sheet.shown(number) for number in sorted(sheet.rows) if number > header.number]
    indices = sorted({*header.cells, *(index for line in lines for index in line)})
    meanings = {meaning_key(title): column for title, column in options.meanings}
    if not is_in_doubt:
        used = read_records(data, options, is_for_editing=True).headers
        meanings |= {meaning_key(title): column for column, title in used.items()}
    headers = []
    for index in indices:
        title = header.title(index)
        texts = [cell for line in lines if isinstance(cell := line.get(index), str)]
        meaning = meanings.get(meaning_key(title), column_of(title) if is_in_doubt else None)
        sample = ", ".join(texts[:_MOST_SAMPLES])
        headers.append({"title": title, "sample": sample, "meaning": meaning})
    return headers
