"""What may cure a refusal of the players' or the values' rows."""

import re
from collections.abc import Iterator, Sequence

from ..design.parameters import PARAMETERS
from ..errors import DesignError
from . import rows
from .rows import Row
from .store import base_name

_MOST_SUSPECTS = 3  # each guess is tried by building it
_ROW_WORDS = {"players": "player", "values": "row"}
# The cells that may be empty, and what a button that empties one says.
_EMPTYING = {
    "name": "Remove the name of {row}",
    "mark_colour": "Let the mark colour of {row} follow the tile",
    "label": "Remove the label of {row}",
    "picture": "Remove the picture of {row}",
}

Guess = tuple[str, list[Row]]  # a button's label, and the rows after it is pressed


def row_guesses(field: str, given: list[Row], message: str) -> Iterator[Guess]:
    """Edits of the rows that may be at fault, the smallest first. None has been tried yet."""
    for index in _suspects(field, given, message)[:_MOST_SUSPECTS]:
        row = given[index]
        before = given[:index]
        after = given[index + 1 :]
        called = f"{_ROW_WORDS[field]} {index + 1}"
        for cell, label in _EMPTYING.items():
            if row.get(cell):
                yield label.format(row=called), [*before, row | {cell: ""}, *after]
        if before or after:
            yield f"Leave out {called}", before + after


def _suspects(field: str, given: Sequence[Row], message: str) -> list[int]:
    """The first row at which reading fails, or else those that the message names."""
    for index in range(len(given)):
        if not _can_be_read(field, given[: index + 1]):
            return [index]
    return [index for index, row in enumerate(given) if _is_named(row, message)]


def _can_be_read(field: str, given: Sequence[Row]) -> bool:
    raw = rows.completed_players(given) if field == "players" else rows.value_tables(given)
    try:
        PARAMETERS[field].read(raw)
    except DesignError:
        return False
    return True


def _is_named(row: Row, message: str) -> bool:
    """Whether the message may speak of a value's label or picture."""
    if not row.get("label") and not row.get("picture"):
        return False
    words = [row.get("number"), row.get("label"), base_name(str(row.get("picture", "")))]
    patterns = [rf"(?<!\w){re.escape(str(word))}(?!\w)" for word in words if word]
    return any(re.search(pattern, message) for pattern in patterns)
