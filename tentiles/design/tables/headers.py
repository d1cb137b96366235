"""Find the sheet with the table, the row with its headers, and what each header means."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nsmallest

from ...commands import pasteable
from ...errors import WrongValue, did_you_mean, in_a_sentence, one_line, quoted
from ..columns import COPY_HEADER, LATER_HEADER, column_of, header_key, is_header
from ..sheets import Cell, Line, Sheet, column_letters
from .meanings import Meaning, TableOptions, meaning_key

_HEADER_WITHIN = 20  # rows that hold anything
_MOST_LISTED = 12
# The headers of what is printed where no column is for a face, the likeliest first.
_TITLES = (
    "title, card title, card name, tile name, token name, item name, name, names, piece name, "
    "first name, given name, full name, student name, player name"
)
_TITLE_KEYS = [header_key(title) for title in _TITLES.split(",")]


@dataclass(frozen=True)
class Header:
    """The row of a sheet that names its columns."""

    number: int
    cells: Line

    def title(self, index: int) -> str:
        """What a column is called: its header, or else its letter."""
        cell = self.cells.get(index)
        if not isinstance(cell, str):
            return f"column {column_letters(index)}"
        return one_line(" ".join(cell.split()))

    @property
    def is_of_copy(self) -> bool:
        """Whether it begins as that of a table which tentiles wrote."""
        return self.begins_with(COPY_HEADER)

    def begins_with(self, names: Iterable[str]) -> bool:
        """Whether its first cells are exactly these."""
        return all(self.cells.get(index) == name for index, name in enumerate(names))


NO_HEADER = Header(0, {})


def listing(names: Iterable[str]) -> str:
    """Headers or other texts of the user's, as part of a sentence."""
    shown = list(map(quoted, names))
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED:] = [f"{len(shown) - _MOST_LISTED} more"]
    return in_a_sentence(shown)


def columns_flag(options: TableOptions, *more: Meaning) -> str:
    """The flag to paste for some more meanings. It has those that are given already."""
    return pasteable("--columns", options.with_meanings(*more))


def table_sheet(sheets: list[Sheet], options: TableOptions) -> Sheet:
    """The sheet that was open, unless that is a cover or some notes and another has a table."""

    def rank(sheet: Sheet) -> tuple[bool, int]:
        named = _named_in(header_of(sheet, options).cells, options)
        is_grid = sum(len(line) > 1 for line in sheet.rows.values()) > 1
        return sheet.is_open and (named > 0 or is_grid), min(named, 2)

    visible = [sheet for sheet in sheets if not sheet.is_hidden and _first_lines(sheet)]
    if not visible:
        raise WrongValue("is empty. Write headers such as text and count, and rows under them.")
    return max(visible, key=rank)


def separator_merit(sheet: Sheet, options: TableOptions) -> int:
    """How well a CSV file was split: by the columns that are named, or else by the rows cut up."""
    lines = _first_lines(sheet)
    if named := _named_in(header_of(sheet, options).cells, options):
        return named * _HEADER_WITHIN + 1
    return max(0, sum(1 if len(line) > 1 else -1 for line in lines.values()))


def header_of(sheet: Sheet, options: TableOptions) -> Header:
    """A sheet's header. It has none if the design calls a column by its letter, and not by that."""
    header = _likeliest_header(sheet, options)
    said = {meaning_key(title) for title, _ in options.meanings}
    letters = {meaning_key(NO_HEADER.title(index)) for index in header.cells}
    is_passed_over = said & letters and said.isdisjoint(_keys(header.cells).values())
    is_sure = is_header(header.cells.values(), options.known)
    return NO_HEADER if is_passed_over and not is_sure else header


def _likeliest_header(sheet: Sheet, options: TableOptions) -> Header:
    """The row that names columns, which may stand under a title; or else the first of the widest.

    A lone word such as Face, directly under a row like its own, is a piece in a list.
    """
    lines = _first_lines(sheet)
    said = {meaning_key(header) for header, _ in options.meanings}
    scores: list[Callable[[Line], int]] = [lambda line: _columns_in(line, options), _titles_in]
    for score in scores:
        best = NO_HEADER
        for number, line in lines.items():
            if len(line) > len(best.cells) and score(line) > score(best.cells):
                best = Header(number, line)
        is_said = not said.isdisjoint(_keys(best.cells).values())
        is_sure = is_said or is_header(best.cells.values(), options.known)
        is_set_apart = len(lines.get(best.number - 1, ())) < len(best.cells)
        if best.cells and (is_sure or is_set_apart or not options.guesses):
            return best
    headers = (Header(number, line) for number, line in lines.items())
    return max(headers, key=lambda header: len(header.cells), default=NO_HEADER)


def passed_over_header(sheet: Sheet) -> Header | None:
    """A row that names one column, and could as well be a piece in a list."""
    for number, line in _first_lines(sheet).items():
        if names := {at: cell for at, cell in line.items() if column_of(cell)}:
            return Header(number, names)
    return None


def _first_lines(sheet: Sheet) -> dict[int, Line]:
    numbers = nsmallest(_HEADER_WITHIN, sheet.rows.keys() - sheet.hidden_rows)
    return {number: line for number in numbers if (line := sheet.shown(number))}


def _keys(line: Line) -> dict[int, str]:
    return {index: meaning_key(cell) for index, cell in line.items() if isinstance(cell, str)}


def _columns_in(line: Line, options: TableOptions) -> int:
    said = {meaning_key(header) for header, _ in options.meanings}
    known = set(filter(None, map(options.column_of, line.values())))
    return len(known | said.intersection(_keys(line).values()))


def _titles_in(line: Line) -> int:
    return sum(header_key(cell) in _TITLE_KEYS for cell in line.values())


def _named_in(line: Line, options: TableOptions) -> int:
    return _columns_in(line, options) or _titles_in(line)


def said_columns(header: Header, indices: Iterable[int], options: TableOptions) -> dict[int, str]:
    """The meanings that the design gives, by the index of their columns.

    They were said of the user's table, so they leave alone the headers that its copy was given.
    """
    given = [names for names in (COPY_HEADER, LATER_HEADER) if header.begins_with(names)]
    fixed = range(max(map(len, given), default=0))
    keys = {index: meaning_key(header.title(index)) for index in indices if index not in fixed}
    said: dict[int, str] = {}
    for title, column in options.meanings:
        found = [index for index, key in keys.items() if key == meaning_key(title)]
        if column and not found and not header.is_of_copy:
            titles = [header.title(index) for index in keys]
            raise WrongValue(
                f"has no header {quoted(title)}.{did_you_mean(title, titles)} "
                f"Its headers are {listing(titles)}.",
                "Correct --columns, or give --columns auto.",
                "Correct what the design says of its columns.",
            )
        said |= dict.fromkeys(found, column)
    return said


def columns_of(header: Header, said: dict[int, str], options: TableOptions) -> dict[str, int]:
    """The index of each column that is used. The design's word goes before a header's."""
    columns: dict[str, int] = {}
    named_by = column_of if header.begins_with(LATER_HEADER) else options.column_of
    known = {index: named_by(cell) for index, cell in header.cells.items() if index not in said}
    for index, column in (*said.items(), *sorted(known.items())):
        if not column or columns.setdefault(column, index) == index:
            continue
        first = columns[column]
        if index in said or (first not in said and column != "name"):
            titles = header.title(first), header.title(index)
            flags = [columns_flag(options, (title, "")) for title in reversed(titles)]
            is_told_apart = meaning_key(titles[0]) != meaning_key(titles[1])
            rename = "Delete one, or give it another header."
            raise WrongValue(
                f"has two columns for the {column}: {listing(titles)}.",
                f"For the first, give {flags[0]} and for the second, {flags[1]}"
                if is_told_apart
                else rename,
                rename,
            )
    return columns


def title_index(header: Header, said: dict[int, str]) -> int | None:
    """The column of names or titles, of those whose meaning the design leaves open."""
    keys = {index: header_key(cell) for index, cell in header.cells.items() if index not in said}
    titles = [index for index, key in keys.items() if key in _TITLE_KEYS]
    return min(titles, key=lambda index: _TITLE_KEYS.index(keys[index]), default=None)


def may_mean_count(header: Cell) -> bool:
    """Whether some tables have their counts under this header, and others something else."""
    words = "count|qty|quantit|copies|amount|howmany|numberof|^noof|^#of"
    whole = "n|no|nr|num|number|nombre|nb|x|#|total|times|freq|frequency|pieces|tiles|tokens|cards"
    return bool(re.search(f"{words}|^(?:{whole})$", header_key(header)))
