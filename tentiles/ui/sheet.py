"""The columns and the row numbers of the table on the page, which the entry `sheet` holds.

A row holds each cell under its column's meaning, so building needs the rows alone. A draft with no
such entry has the usual columns, and rows that are numbered from 2.
"""

from dataclasses import dataclass, field
from typing import Any

from ..colours import read_plain_colour
from ..design.columns import meant
from ..design.sheets import Cell
from ..design.tables.row import DECLARED
from ..errors import WrongValue
from ..ink.paths import read_picture_path

FIRST_ROW = 2  # under the header, as a spreadsheet counts
MOST_COLUMNS = 60
USUAL_COLUMNS = ("text", "picture", "count", "colour")
NOT_USED = " (not used)"  # ends the header of a column that is saved only to be kept
# In a cell that a spreadsheet has spoilt, this stands between what it showed and the cause. No
# table may hold its first character, so the cell is refused until it is typed again, even if saved.
SPOILT = "\ufffd!"
_KINDS = {read_plain_colour: "colour", read_picture_path: "picture"}


@dataclass(frozen=True)
class PageColumn:
    """One column, as the page shows it."""

    id: int  # for one of a file, its index there
    title: str  # the user's own header, if it has one
    meaning: str | None  # empty if it is not used, and None until the user has said

    @property
    def key(self) -> str:
        """Under which a row holds its cell."""
        return self.meaning or f"#{self.id}"


@dataclass(frozen=True)
class PageSheet:
    """What the page knows of its table beside the rows."""

    columns: list[PageColumn] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # of its first rows; the others count on
    key: str = ""  # of the upload that it came from
    question: str = ""  # why it is not built while a column has no meaning

    @classmethod
    def of(cls, entry: dict[str, Any] | None) -> "PageSheet":
        """From a draft's entry."""
        entry = entry or {}
        columns = [PageColumn(**column) for column in entry.get("columns", ())]
        return cls(
            columns, entry.get("numbers", []), entry.get("key", ""), entry.get("question", "")
        )

    @property
    def awaits_answer(self) -> bool:
        """Whether the pieces cannot be told until the user says what a column means."""
        return bool(self.question) and any(column.meaning is None for column in self.columns)

    def number_of(self, index: int) -> int:
        """The number that stands beside a row."""
        if index < len(self.numbers):
            return self.numbers[index]
        last = self.numbers[-1] if self.numbers else FIRST_ROW - 1
        return last + 1 + index - len(self.numbers)


def described_columns() -> list[dict[str, Any]]:
    """For the browser: each meaning that a column can have, and the `kind` of its cells."""
    return [
        {
            "name": name,
            "kind": _KINDS.get(column.read, "shape" if column.may_name_file else "text"),
            "is_usual": name in USUAL_COLUMNS,
            "is_on_face": column.is_on_face,
        }
        for name, column in DECLARED.items()
    ]


def editable(cell: Cell, column: str, *, is_csv: bool) -> str:
    """The text of a cell. One that a spreadsheet has spoilt carries the cause with it."""
    shown = cell if isinstance(cell, str) else ""
    try:
        return shown if SPOILT in shown else meant(cell, column, is_csv)
    except WrongValue as error:
        cause = str(error).partition(". ")[0]
        return f"{shown}{SPOILT}{cause}"
