"""A spreadsheet's sheet, whatever its file's format: the text that each cell shows."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from ..errors import Message, WrongValue, quoted

ERROR_VALUE = r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!)|Err:\d{3}"
UNREADABLE = "is damaged, or is not a table. Save it again as CSV, XLSX or ODS."
TOO_LARGE = "is too large for a table of pieces. Copy the table alone into a new file."
MOST_TEXT = 4 * 10**6  # bytes of a CSV, or characters in a workbook's cells
_MOST_CELLS = 500_000


@dataclass(frozen=True)
class Spoilt:
    """A cell that no longer holds what was meant."""

    cause: str  # with the remedy


DATE = Spoilt(
    "the spreadsheet has turned it into a date or a time. Format it as text, and type it again."
)
NO_VALUE = Spoilt(
    "its formula has no stored value. Open the file in a spreadsheet, and save it again."
)

Cell = str | Spoilt
Line = dict[int, Cell]  # the filled cells of a row, by the index of their column


class Address(NamedTuple):
    """Where a cell is."""

    row: int  # from 1, as a spreadsheet shows it
    column: int  # from 0


@dataclass
class Sheet:
    """The filled cells of a sheet, and what the sheet does with them."""

    name: str = ""
    rows: dict[int, Line] = field(default_factory=dict)  # by their numbers
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged_into: dict[Address, Address] = field(default_factory=dict)  # covered cell: shown cell
    sums: set[Address] = field(default_factory=set)  # formulas that add up their own column
    is_hidden: bool = False
    is_open: bool = False  # whether it was in front when the file was saved
    # Only for a CSV file:
    widths: dict[int, int] | None = None  # how many cells each row has, empty ones too
    is_ours: bool = False  # whether it stands as tentiles wrote it
    notices: tuple[Message, ...] = ()

    @property
    def is_csv(self) -> bool:
        """Whether its cells are bare text, with no type to tell a date by."""
        return self.widths is not None

    def shown(self, number: int) -> Line:
        """The cells of a row that no hidden column and no merged cell covers."""
        return {
            column: cell
            for column, cell in self.rows[number].items()
            if column not in self.hidden_columns and (number, column) not in self.merged_into
        }


class SheetFiller:
    """Fills the sheets of one file, and holds them together to the limits."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def put(self, sheet: Sheet, rows: range, columns: range, cell: Cell) -> None:
        """Give a block of cells the same content."""
        if not cell:
            return
        self.allow(len(rows) * len(columns), len(cell) if isinstance(cell, str) else 0)
        for row in rows:
            sheet.rows.setdefault(row, {}).update(dict.fromkeys(columns, cell))

    def merge(self, sheet: Sheet, rows: range, columns: range) -> None:
        """Let the first cell of a block cover the others."""
        self.allow(len(rows) * len(columns))
        block = [Address(row, column) for row in rows for column in columns]
        sheet.merged_into.update(dict.fromkeys(block[1:], block[0]))

    def allow(self, cells: int, characters_each: int = 0) -> None:
        """Refuse the file if these cells take it past a limit."""
        self._cells += cells
        self._characters += cells * characters_each
        if self._cells > _MOST_CELLS or self._characters > MOST_TEXT:
            raise WrongValue(TOO_LARGE)


def only(index: int) -> range:
    """The range of a single row or column."""
    return range(index, index + 1)


def error_value(shown: str) -> Spoilt:
    """A cell that shows an error such as #REF!."""
    return Spoilt(f"{quoted(shown)} is a formula's error. Mend the formula, or type the value.")


def plain_number(value: float) -> str:
    """How a spreadsheet shows a number that has no format, given a column that is wide enough."""
    figures = f"{value + 0.0:.15G}"
    return f"{Decimal(figures):f}" if 1e-9 <= abs(value) < 1 else figures


def tidied(text: str) -> str:
    """A cell's text without what cannot be seen in it."""
    return text.replace("\u200b", "").replace("\ufeff", "").strip()


def column_letters(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
