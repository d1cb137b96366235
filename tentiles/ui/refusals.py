"""A refusal or a notice as the page shows it: its words, its boxes and its buttons."""

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..design.cells import pictures_in
from ..errors import Message, TentilesError, WrongValue, message_of
from ..ink.paths import ICON
from .draft import Draft, MissingFilesError
from .form import Json, field_of, in_words, label_of
from .remedies import Trial, given_remedies, renamed, working_remedies
from .rows import are_rows, largest_row, row_of_value
from .sheet import FIRST_ROW, SPOILT

AsNamed = Callable[[str], str]
_MEANT = re.compile(r"Did you mean ([^?]+)\?")
_OTHER_ROW = re.compile(r"^Row (\d+)")


def located(error: TentilesError, draft: Draft) -> Message:
    """An error's message, with its row counted as the page lists them."""
    message = message_of(error)
    rows = draft.entries.get("values")
    if not are_rows(rows):
        return message
    with contextlib.suppress(WrongValue):  # the rows cannot be read, and the message says where
        if message.field == "icons" and message.row is not None:
            return replace(message, row=row_of_value(rows, message.row), cell="picture")
        if message.field == "values" and message.row is None and message.cell == "count":
            return replace(message, row=largest_row(rows))
    return message


def refusal_shown(
    error: TentilesError, draft: Draft, as_named: AsNamed, trial: Trial, missing: Sequence[str]
) -> Json:
    """For the browser. `trial` tries the remedies, and `missing` are the files to ask for."""
    message = located(error, draft)
    field = field_of(message.field or "")
    remedies = working_remedies(message, draft, trial)
    text = as_named(in_words(message))
    boxes = [_table_box(part, draft, as_named, missing) for part in message.parts]
    if boxes:
        first = boxes[0]
        text = f"Row {draft.sheet.number_of(first['row'])}, {first['cell']}: {first['message']}"
        if len(boxes) > 1:
            text += " Other cells are marked too."
    elif message.row is not None and are_rows(draft.entries.get(field)):
        cell = message.cell or next((remedy.cell for remedy in remedies), "")
        boxes = [{"row": message.row, "cell": cell, "message": text}]
    asks_for_files = message.parts or isinstance(error, MissingFilesError)
    return {
        "field": field,
        "label": label_of(field) if field else "",
        "message": text,
        "boxes": boxes,
        "remedies": [renamed(remedy, as_named).shown for remedy in remedies],
        "missing": missing if asks_for_files else [],
    }


def _table_box(part: Message, draft: Draft, as_named: AsNamed, missing: Sequence[str]) -> Json:
    """A faulty cell, with the texts that may be `meant`, and the files that it is `missing`."""
    index = (part.row or 0) - FIRST_ROW
    row = draft.table_rows[index]
    is_in_back = part.cell == "back picture" and not row.get(part.cell)  # that takes a picture too
    column = "back" if is_in_back else part.cell
    typed = row.get(column, "")
    lacking = [path for path in pictures_in([{column: typed}]) if path in missing]
    if SPOILT in typed:
        cause = typed.partition(SPOILT)[2]
        part = Message(f"{cause}. Type it again here.")
    elif lacking:
        part = Message(str(MissingFilesError(lacking)))

    def as_numbered(other: re.Match[str]) -> str:
        return f"Row {draft.sheet.number_of(int(other[1]) - FIRST_ROW)}"

    text = _OTHER_ROW.sub(as_numbered, as_named(in_words(part)))
    guess = _MEANT.search(text)
    is_about_cell = "{" not in typed  # and not about an icon within its text
    words = guess[1].split(" or ") if guess and is_about_cell else []
    prefix = ICON if typed.startswith(ICON) else ""
    return {
        "row": index,
        "cell": column,
        "message": text,
        "meant": [prefix + word for word in words],
        "missing": lacking,
        "remedies": [renamed(remedy, as_named).shown for remedy in given_remedies(part)],
    }


def notice_shown(notice: Message, as_named: AsNamed) -> Json:
    """For the browser."""
    return {
        "field": field_of(notice.field or ""),
        "message": as_named(in_words(notice)),
        "remedies": [remedy.shown for remedy in given_remedies(notice)],
    }
