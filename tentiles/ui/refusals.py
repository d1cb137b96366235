"""A refusal or a notice as the page shows it: its words, its boxes and its buttons."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from ..errors import Message, TentilesError, WrongValue, message_of
from .draft import Draft, MissingFilesError
from .form import Json, field_of, in_words, label_of
from .remedies import Trial, given_remedies, renamed, working_remedies
from .rows import are_rows, largest_row, row_of_value

AsNamed = Callable[[str], str]
_FIRST_TABLE_ROW = 2  # under the header, as a spreadsheet counts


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


def refusal_shown(error: TentilesError, draft: Draft, as_named: AsNamed, trial: Trial) -> Json:
    """For the browser. `trial` tries the remedies."""
    message = located(error, draft)
    field = field_of(message.field or "")
    remedies = working_remedies(message, draft, trial)
    text = as_named(in_words(message))
    boxes = [_table_box(part, as_named) for part in message.parts]
    if boxes:
        text = f"Row {message.parts[0].row}, {boxes[0]['cell']}: {boxes[0]['message']}"
        if len(boxes) > 1:
            text += " Other cells are marked too."
    elif message.row is not None and are_rows(draft.entries.get(field)):
        cell = message.cell or next((own.cell for own in remedies), "")
        boxes = [{"row": message.row, "cell": cell, "message": text}]
    return {
        "field": field,
        "label": label_of(field) if field else "",
        "message": text,
        "boxes": boxes,
        "remedies": [renamed(own, as_named).shown for own in remedies],
        "missing": error.paths if isinstance(error, MissingFilesError) else [],
    }


def _table_box(part: Message, as_named: AsNamed) -> Json:
    row = (part.row or 0) - _FIRST_TABLE_ROW
    return {"row": row, "cell": part.cell, "message": as_named(in_words(part))}


def notice_shown(notice: Message, as_named: AsNamed) -> Json:
    """For the browser."""
    return {
        "field": field_of(notice.field or ""),
        "message": as_named(in_words(notice)),
        "remedies": [own.shown for own in given_remedies(notice)],
    }
