"""The rows of pieces that a sheet shows, with what its user should know of how it was read."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ...errors import Message, WrongValue, in_a_sentence, one_line, quoted
from ..columns import MOST_SORTS, column_of, is_header
from ..sheets import Address, Cell, Line, Sheet, column_letters
from .faults import Fault
from .files import read_sheets
from .headers import (
    NO_HEADER,
    Header,
    columns_flag,
    columns_of,
    header_of,
    listing,
    may_mean_count,
    passed_over_header,
    said_columns,
    separator_merit,
    table_sheet,
    title_index,
)
from .meanings import TableOptions
from .row import DECLARED, read_count
from .text_file import CODE_PAGES
from .totals import Counted, totals_among

_MOST_ROWS = 2000  # with totals and hidden rows
_MOST_ROWS_LISTED = 10
_MOST_OFFERED = 3


@dataclass(frozen=True)
class Records:
    """What stands under a table's header."""

    rows: dict[int, dict[str, Cell]]  # the filled cells by column, under each row's number
    unprinted: dict[int, dict[str, Cell]]  # the same for the rows that a count of 0 leaves out
    headers: dict[str, str]  # what the sheet calls each column that is used
    is_csv: bool
    is_copy: bool  # whether it has the headers of a table that tentiles wrote
    faults: tuple[Fault, ...]  # cells that lie beyond the header
    ignored: tuple[str, ...]  # the names of the columns, rows and sheets that are not used
    notices: tuple[Message, ...]  # of those, and of whatever was guessed


def read_records(data: bytes, options: TableOptions, *, is_for_editing: bool = False) -> Records:
    """The table in a file. Raises WrongValue.

    One that `is_for_editing` keeps the rows with a count of 0, and may have nothing on a face yet.
    """
    code_pages = list(CODE_PAGES) if options.guesses else ["cp1252"]
    sheets = read_sheets(data, partial(separator_merit, options=options), code_pages)
    reading = _Reading(table_sheet(sheets, options), options)
    reading.settle_columns(may_be_blank=is_for_editing)
    rows = reading.rows_of_pieces()
    zeros = [number for number, row in rows.items() if _count(row.get("count")) == 0]
    unprinted = {} if is_for_editing else {number: rows.pop(number) for number in zeros}
    if len(rows) > MOST_SORTS:
        raise WrongValue(f"has over {MOST_SORTS} rows of pieces. Split it up.")
    reading.note_other_sheets(sheets)
    return Records(
        rows=rows,
        unprinted=unprinted,
        headers={column: reading.header.title(at) for column, at in reading.columns.items()},
        is_csv=reading.sheet.is_csv,
        is_copy=reading.header.is_of_copy,
        faults=tuple(reading.overlong_rows()),
        ignored=tuple(reading.ignored),
        notices=(*reading.sheet.notices, *reading.notices),
    )


class _Reading:
    """One sheet while it is read, and what has been left out of it so far."""

    def __init__(self, sheet: Sheet, options: TableOptions) -> None:
        self.sheet = sheet
        self.header: Header = header_of(sheet, options)
        self.ignored: list[str] = []
        self.notices: list[Message] = []
        self._options = options
        below = sorted(number for number in sheet.rows if number > self.header.number)
        self._lines = {number: sheet.shown(number) for number in below}
        filled = {index for line in self._lines.values() for index in line}
        self._indices = sorted(filled | self.header.cells.keys())
        self._said = said_columns(self.header, self._indices, options)
        self.columns = columns_of(self.header, self._said, options)

    def settle_columns(self, may_be_blank: bool) -> None:
        """Print the names if nothing else is for a face, and ask what cannot be told."""
        has_face = any(DECLARED[column].is_on_face for column in self.columns)
        if self._options.guesses and not has_face:
            self._print_titles(may_be_blank)
        if self._options.guesses and "count" not in self.columns:
            self._ask_for_count()
        self._note_unused_columns()

    def _unused(self) -> list[int]:
        taken = {*self.columns.values(), *self._said}
        return [index for index in self._indices if index not in taken]

    def _flag(self, index: int, column: str) -> str:
        return columns_flag(self._options, (self.header.title(index), column))

    def _print_titles(self, may_be_blank: bool) -> None:
        index = title_index(self.header, self._said)
        if index is not None:
            self.columns = columns_of(self.header, self._said | {index: "text"}, self._options)
        elif "name" not in self._said.values() and not (may_be_blank and self.columns):
            raise self._nothing_to_print()

    def _nothing_to_print(self) -> WrongValue:
        if self.header is NO_HEADER:
            return WrongValue("does not say what to print.", "In --columns, call a column text.")
        offered = self._unused()[:_MOST_OFFERED]
        offered += [at for column, at in self.columns.items() if column == "name"]
        ways = [
            f"To print what stands under {self._title(at)}, give: {self._flag(at, 'text')}"
            for at in offered
        ]
        if not self.columns:
            ways += self._other_headers()
        blanks = "For blank pieces, add an empty column with the header text."
        of_sheet = f" of the sheet {quoted(self.sheet.name)}" if self.sheet.name else ""
        titles = listing(map(self.header.title, sorted(self.header.cells)))
        return WrongValue(
            f"does not say what to print. Row {self.header.number}{of_sheet} reads {titles}, "
            "and is taken for its headers.",
            "".join(f"\n  {way}" for way in (*ways, blanks)),
            f"Put the header text or picture over the column to print. {blanks}",
        )

    def _other_headers(self) -> Iterator[str]:
        """The ways to say that the table has no header, or has it in a later row."""
        flag = columns_flag(self._options, (NO_HEADER.title(min(self.header.cells)), "text"))
        yield f"If row {self.header.number} is a piece too, give: {flag}"
        later = passed_over_header(self.sheet)
        if later and later.number > self.header.number:
            index = min(later.cells)
            column = column_of(later.cells[index])
            meaning = later.title(index), column if column and column != "name" else "text"
            flag = columns_flag(self._options, meaning)
            yield f"If the headers are in row {later.number}, give: {flag}"

    def _title(self, index: int) -> str:
        return quoted(self.header.title(index))

    def _ask_for_count(self) -> None:
        for index in self._unused():
            cells = [line[index] for line in self._lines.values() if index in line]
            numbers = sum(_count(cell) is not None for cell in cells)
            if may_mean_count(self.header.cells.get(index, "")) and 2 * numbers > len(cells):
                place = "corner" if "text" in self.columns else "text"
                raise WrongValue(
                    f"has the header {self._title(index)}, which may or may not mean the count.",
                    f"\n  If it says how many to make, give: {self._flag(index, 'count')}"
                    f"\n  To print it on the pieces, give: {self._flag(index, place)}"
                    f"\n  To leave it out, give: {self._flag(index, '')}",
                    f"If it says how many to make, call it count. To print it, call it {place}. "
                    "To leave it out, call it notes.",
                )

    def _note_unused_columns(self) -> None:
        if unused := self._unused():
            titles = list(map(self.header.title, unused))
            place = "corner" if "text" in self.columns else "text"
            self.ignored += titles
            self._notice(
                f"The table has columns that are not used: {listing(titles)}.",
                f"To use one, say what it means, as in {self._flag(unused[0], place)}",
            )
        filled = {index for line in self.sheet.rows.values() for index in line}
        if hidden := sorted(filled & self.sheet.hidden_columns):
            whole = Header(self.header.number, self.sheet.rows.get(self.header.number, {}))
            titles = list(map(whole.title, hidden))
            self.ignored += [f"{title} (hidden)" for title in titles]
            self._notice(f"The table has hidden columns, which are left out: {listing(titles)}.")

    def rows_of_pieces(self) -> dict[int, dict[str, Cell]]:
        """The filled cells of each row that is shown, and that is no total and no heading."""
        used = self.columns.values()
        rows = {
            number: self._record(number)
            for number, line in self._lines.items()
            if any(index in line for index in used) and not self._repeats_header(line)
        }
        if not is_header(self.header.cells.values(), self._options.known):
            # The rows above it could be pieces of a list.
            above = [number for number in self.sheet.rows if number < self.header.number]
            self._leave_out(rows, above, "above the header")
        self._leave_out(rows, self._totals(rows), "a total of other rows")
        self._leave_out(rows, rows.keys() & self.sheet.hidden_rows, "hidden")
        self._leave_out(rows, filter(self._is_heading, rows), "a heading across the table")
        return rows

    def _repeats_header(self, line: Line) -> bool:
        is_typed = not self.sheet.is_ours
        return (
            is_typed and line == self.header.cells and is_header(line.values(), self._options.known)
        )

    def _record(self, number: int) -> dict[str, Cell]:
        """A cell that is merged with the one above it shows what that one holds."""
        record = {}
        for column, index in self.columns.items():
            address = Address(number, index)
            shown = self.sheet.merged_into.get(address, address)
            cell = self.sheet.rows.get(shown.row, {}).get(shown.column)
            if cell and shown.column == index and shown.row > self.header.number:
                record[column] = cell
        return dict(sorted(record.items(), key=lambda entry: self.columns[entry[0]]))

    def _is_heading(self, number: int) -> bool:
        """Whether the row's only cell is merged across all the columns that are used."""
        addresses = [Address(number, index) for index in self.columns.values()]
        shown = {self.sheet.merged_into.get(address, address) for address in addresses}
        return len(addresses) > 1 and len(shown) == 1 and len(self._lines[number]) == 1

    def _totals(self, rows: dict[int, dict[str, Cell]]) -> set[int]:
        index = self.columns.get("count")
        if index is None or self.sheet.is_ours:
            return set()
        counted = []
        for number, record in rows.items():
            line = self._lines[number]
            others = [cell for at, cell in line.items() if at != index]
            counted.append(
                Counted(
                    number=number,
                    count=_count(line.get(index)),
                    is_sum=(number, index) in self.sheet.sums,
                    labels=tuple(map(str, others)),
                    is_piece={"name", "text"} <= record.keys(),
                    is_hidden=number in self.sheet.hidden_rows,
                )
            )
        counted = [row for row in counted if row.count != 0 or row.is_sum]
        if len(counted) > _MOST_ROWS:
            raise WrongValue(
                f"has over {_MOST_ROWS:,} rows, counting hidden ones. "
                f"Copy up to {MOST_SORTS} into a new file."
            )
        return totals_among(counted)

    def _leave_out(self, rows: dict[int, dict[str, Cell]], left: Iterable[int], why: str) -> None:
        numbers = sorted(left)
        if not numbers:
            return
        for number in numbers:
            rows.pop(number, None)
        shown = list(map(str, numbers[:_MOST_ROWS_LISTED]))
        if more := len(numbers) - len(shown):
            shown.append(f"{more} more")
        if len(numbers) == 1:
            self._notice(f"Row {shown[0]} of the table is {why}, so it is left out.")
            self.ignored.append(f"row {shown[0]} ({why})")
        else:
            listed = in_a_sentence(shown)
            self._notice(f"Rows {listed} of the table are left out, since each is {why}.")
            self.ignored.append(f"rows {listed} ({why})")

    def note_other_sheets(self, sheets: list[Sheet]) -> None:
        """Say which sheet was read, if the file has several."""
        if names := [sheet.name for sheet in sheets if sheet is not self.sheet]:
            self.ignored += [one_line(f"sheet {name}") for name in names]
            self._notice(
                f"The table is the sheet {quoted(self.sheet.name)}, and not {listing(names)}. "
                "To use another sheet, save the file while that one is open."
            )

    def overlong_rows(self) -> Iterator[Fault]:
        """In a CSV file, a cell beyond the header is part of one that lacks its quotation marks."""
        if self.sheet.widths is None or self.header is NO_HEADER:
            return
        width = self.sheet.widths[self.header.number]
        cause = (
            "it lies beyond the header. Put quotation marks round a cell with the separator in it."
        )
        for number, line in self._lines.items():
            if max(line) >= width:
                yield number, f"column {column_letters(width)}", cause

    def _notice(self, text: str, typed: str = "") -> None:
        self.notices.append(Message(text, typed, field="table"))


def _count(cell: Cell | None) -> int | None:
    with contextlib.suppress(WrongValue):
        return read_count(cell) if isinstance(cell, str) else None
    return None
