"""A table's file as the page shows it: with its own columns in their order, and its row numbers."""

import posixpath
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from ..design.cells import pictures_in, with_pictures
from ..design.columns import MOST_SORTS, Texts
from ..design.legacy.versions import for_another_table
from ..design.parameters import Parameters
from ..design.sheets import Address, Cell, Sheet
from ..design.table import table_options
from ..design.tables.faults import faulty_cells, named_in_refusals
from ..design.tables.files import read_sheets
from ..design.tables.headers import NO_HEADER, header_of, separator_merit, table_sheet
from ..design.tables.meanings import NO_OPTIONS, Meaning, TableOptions, meaning_key
from ..design.tables.records import Records, read_records
from ..design.tables.text_file import CODE_PAGES
from ..errors import DesignError, WrongValue, message_of
from .draft import PIECES, SHEET, Draft, Entries, entry_of, read
from .sheet import MOST_COLUMNS, NOT_USED, USUAL_COLUMNS, PageColumn, PageSheet, editable
from .store import Store, base_name


@dataclass(frozen=True)
class ReadTable:
    """The entries that a table's file gives, and what its user should know of how it was read."""

    entries: Entries
    remarks: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # the paths that its rows name


def read_file(path: str, key: str, options: TableOptions, store: Store) -> ReadTable:
    """The upload `key`, which a design calls `path`."""
    file = _File(path, key, options, store)
    columns = file.columns()
    rows = {number: file.row(number, columns) for number in file.numbers_of_rows()}
    sheet = PageSheet(columns, list(rows), key, file.question)
    remarks = [notice.on_page for notice in file.records.notices] if file.records else []
    if file.question and not sheet.awaits_answer:
        remarks.append(file.question)
    pieces = list(rows.values()) or [{}]
    said = entry_of("columns", options.meanings or None)
    entries = {"table": path, PIECES: pieces, SHEET: asdict(sheet), "columns": said}
    return ReadTable(entries, remarks, pictures_in(pieces))


def read_into(draft: Draft, path: str, key: str, store: Store, *, is_again: bool) -> ReadTable:
    """A table for a draft. What the draft says of its table holds only for that one again."""
    if is_again:
        options = _options_of(draft)
        if draft.table_rows:  # the user's answers hold for the headers that are still there
            titles = {meaning_key(title) for title in _File(path, key, options, store).titles}
            present = [pair for pair in options.meanings if meaning_key(pair[0]) in titles]
            options = replace(options, meanings=tuple(present))
        table = read_file(path, key, options, store)
        return replace(table, entries=table.entries | {"columns": draft.entries.get("columns", "")})
    table = read_file(path, key, NO_OPTIONS, store)
    ways = for_another_table(Parameters(**read(draft).values).earlier_ways)
    kept_ways = {"earlier_ways": entry_of("earlier_ways", ways)}
    return replace(table, entries=table.entries | kept_ways)


def without_header(draft: Draft, store: Store) -> ReadTable:
    """A draft's table, read again with its first row as a piece and its first column as text."""
    sheet = draft.sheet
    meanings = ((NO_HEADER.title(min(column.id for column in sheet.columns)), "text"),)
    table = read_file(draft.entries["table"], sheet.key, TableOptions(meanings), store)
    return replace(table, entries=table.entries | {"columns": ""})


def reconsidered(draft: Draft, store: Store) -> Entries:
    """The entries of a table in which a column has just got another meaning.

    That may settle the question about its file, and may show that one of its rows is a total.
    """
    sheet = draft.sheet
    if not store.upload(sheet.key):
        return {}
    file = _File(draft.entries["table"], sheet.key, _options_of(draft), store)
    rows = draft.table_rows
    left_out = {*sheet.numbers} - {*file.numbers_of_rows()}
    no_pieces = [file.row(number, sheet.columns) for number in left_out]
    kept = [index for index, row in enumerate(rows) if not (row and row in no_pieces)]
    sheet = replace(sheet, numbers=list(map(sheet.number_of, kept)), question=file.question)
    return {PIECES: [rows[index] for index in kept] or [{}], SHEET: asdict(sheet)}


def _options_of(draft: Draft) -> TableOptions:
    """How a draft's design reads its table, with what the page shows over each column."""
    options = table_options(Parameters(**read(draft).values))
    answers: list[Meaning] = [
        (column.title, column.meaning)
        for column in draft.sheet.columns
        if column.title and column.meaning is not None
    ]
    meanings = {meaning_key(pair[0]): pair for pair in (*options.meanings, *answers)}
    return replace(options, meanings=tuple(meanings.values()))


class _File:
    """An uploaded table. While its headers leave a `question`, it has no `records`."""

    def __init__(self, path: str, key: str, options: TableOptions, store: Store) -> None:
        name = base_name(path)
        upload = store.upload(key)
        if upload is None:
            raise DesignError(f"The page no longer has {name}. Drop it on the page again.")
        self._folder = posixpath.dirname(path.replace("\\", "/"))
        self._options = options
        self.records: Records | None = None
        self.question = ""
        with named_in_refusals(Path(name)):
            self._read(upload.read_bytes(), name)
        if self.records and self.records.faults:
            raise faulty_cells(Path(name), self.records.faults)

    def _read(self, data: bytes, name: str) -> None:
        self._sheet = _sheet_in(data, self._options)
        self._header = header_of(self._sheet, self._options)
        shown = sorted(self._sheet.rows.keys() - self._sheet.hidden_rows)
        below = (number for number in shown if number > self._header.number)
        self._lines = {number: line for number in below if (line := self._sheet.shown(number))}
        try:
            self.records = read_records(data, self._options, is_for_editing=True)
        except WrongValue as error:
            message = message_of(error)
            if not message.typed:  # no flag would cure it, so no answer here does
                raise
            self.question = f"{name} {message.text} Say over each column what it means."
        self._filled = {index for line in self._lines.values() for index in line}
        self._indices = self._shown_indices()
        if not self._lines:
            raise WrongValue("has no pieces. Add a row under its header.")
        if len(self._indices) > MOST_COLUMNS:
            raise WrongValue(f"has over {MOST_COLUMNS} columns. Hide those that no piece needs.")
        if not self.records and len(self._lines) > 2 * MOST_SORTS:
            raise WrongValue(f"has over {MOST_SORTS} rows of pieces. Split it up.")

    def _shown_indices(self) -> list[int]:
        """An empty column between others stays, so that more of the sheet's rows can be pasted."""
        cells = self._header.cells
        if self._header.is_of_copy:  # it has every column that there is
            usual = {index for index, title in cells.items() if title in USUAL_COLUMNS}
            return sorted(self._filled | usual)
        indices = self._filled | cells.keys()
        span = range(min(indices), max(indices) + 1)
        return [index for index in span if index not in self._sheet.hidden_columns]

    @property
    def titles(self) -> list[str]:
        """The headers of the columns that are shown."""
        return list(map(self._header.title, self._indices))

    def columns(self) -> list[PageColumn]:
        """Of two that seem to mean the same, the second is left for the user to say."""
        said = {meaning_key(title): meaning for title, meaning in self._options.meanings}
        if self.records:
            said = {key: meaning for key, meaning in said.items() if not meaning}
            said |= {meaning_key(title): name for name, title in self.records.headers.items()}
        columns: list[PageColumn] = []
        for index, title in zip(self._indices, self.titles, strict=True):
            guess = None if self.records else self._options.column_of(title)
            meaning = said.get(meaning_key(title), guess)
            if meaning and any(column.meaning == meaning for column in columns):
                meaning = None
            is_blank = index not in self._filled and index not in self._header.cells
            if meaning is None and (is_blank or title.endswith(NOT_USED)):
                meaning = ""
            is_ours = self._header.is_of_copy and meaning == title
            columns.append(PageColumn(index, "" if is_ours else title, meaning))
        return columns

    def numbers_of_rows(self) -> list[int]:
        """All that are shown, but for totals and headings. One with only a note in it stays."""
        if not self.records:
            return list(self._lines)
        used = {column.id for column in self.columns() if column.meaning}
        noted = [number for number, line in self._lines.items() if used.isdisjoint(line)]
        return sorted({*self.records.rows, *noted[:MOST_SORTS]})

    def row(self, number: int, columns: list[PageColumn]) -> Texts:
        """The filled cells of a row, with pictures' paths that start where the design's do."""
        texts = {
            column.key: editable(cell, column.key, is_csv=self._sheet.is_csv)
            for column in columns
            if (cell := self._cell(Address(number, column.id)))
        }
        return with_pictures([texts], self._from_design)[0]

    def _cell(self, address: Address) -> Cell:
        """One that is merged with the cell above it shows what that one holds."""
        shown = self._sheet.merged_into.get(address, address)
        if shown.column != address.column or shown.row <= self._header.number:
            return ""
        return self._sheet.rows.get(shown.row, {}).get(shown.column, "")

    def _from_design(self, picture: str) -> str:
        if picture.startswith("~") or ":" in picture:
            return picture
        return posixpath.normpath(posixpath.join(self._folder, picture.replace("\\", "/")))


def _sheet_in(data: bytes, options: TableOptions) -> Sheet:
    code_pages = list(CODE_PAGES) if options.guesses else ["cp1252"]
    sheets = read_sheets(data, partial(separator_merit, options=options), code_pages)
    return table_sheet(sheets, options)
