"""A refusal as the page shows it: the cause, and a button for each remedy."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from ..design.parameters import PARAMETERS
from ..errors import DesignError, Edit, Message, TentilesError, WrongValue, message_of
from ..ink.fonts.installed import usable_families
from ..kinds import Length, Whole
from .draft import Draft, Entries, MissingFilesError, entry_of, read
from .form import Json, edit_label, field_of, in_words, label_of
from .rows import Row, are_rows, row_of_value
from .store import Store

_MOST_FONTS_GUESSED = 2
_ANY_LENGTH = Length(-1e9, 1e9)
_ROW_WORDS = {"players": "player", "values": "row"}
# The cells that may be empty, and what a button that empties one says.
_EMPTYING = {
    "name": "Remove the name of {row}",
    "mark_colour": "Let the mark colour of {row} follow the tile",
    "label": "Remove the label of {row}",
    "picture": "Remove the picture of {row}",
}


def refusal_shown(
    error: TentilesError, draft: Draft, store: Store, builds: Callable[[Draft], bool]
) -> Json:
    """For the browser. `builds` tries the remedies that the page itself thinks of."""
    message = message_of(error)
    name = message.field or ""
    field = field_of(name)
    edits = [_as_entries(edit) for edit in message.remedies]
    if not edits and isinstance(draft.entries.get(name), str | bool):
        guesses = _guesses(name, draft)
        edits = [own for own in guesses if builds(replace(draft, entries=draft.entries | own))]
    remedies = []
    for edit in edits:
        entries = {own: _as_named(entry, draft, store) for own, entry in edit.items()}
        remedies.append({"label": edit_label(entries), "entries": entries})
    if not remedies and field in _ROW_WORDS:
        remedies = [
            {"label": label, "entries": {field: edited}}
            for label, edited in _row_guesses(field, message, draft.entries.get(field))
            if builds(replace(draft, entries=draft.entries | {field: edited}))
        ]
    return {
        "field": field,
        "label": label_of(field) if field else "",
        "message": cause_shown(error, draft, store),
        "remedies": remedies,
        "missing": error.paths if isinstance(error, MissingFilesError) else [],
    }


def cause_shown(error: TentilesError, draft: Draft, store: Store) -> str:
    """The cause, as it stands under its field."""
    return _as_named(in_words(message_of(error)), draft, store)


def _as_named(entry: Any, draft: Draft, store: Store) -> Any:
    """Text with the design's own paths in the place of the uploads'."""
    if isinstance(entry, str):
        for path, key in draft.files.items():
            upload = store.upload(key)
            if upload:
                entry = entry.replace(str(upload), path)
    return entry


def _as_entries(edit: Edit) -> Entries:
    return {name: entry_of(name, PARAMETERS[name].read(raw)) for name, raw in edit.items()}


def _row_guesses(field: str, message: Message, given: Any) -> Iterator[tuple[str, list[Row]]]:
    """Edits of the row at fault, the smallest first: a button's label, and the rows after it."""
    if message.row is None or not are_rows(given):
        return
    index = message.row if message.field == field else row_of_value(given, message.row)
    before = given[:index]
    after = given[index + 1 :]
    called = f"{_ROW_WORDS[field]} {index + 1}"
    for cell, label in _EMPTYING.items():
        if given[index].get(cell):
            yield label.format(row=called), [*before, given[index] | {cell: ""}, *after]
    if before or after:
        yield f"Leave out {called}", before + after


def _guesses(name: str, draft: Draft) -> list[Entries]:
    """What may cure a refusal that names no edit: a near value, or else the usual one."""
    entries: list[Any] = []
    if name == "font":
        entries += get_close_matches(draft.entries[name], usable_families(), _MOST_FONTS_GUESSED)
    entries += _nearest_allowed(name, draft)
    entries.append(entry_of(name, PARAMETERS[name].default))
    return [{name: entry} for entry in dict.fromkeys(entries) if entry != draft.entries[name]]


def _nearest_allowed(name: str, draft: Draft) -> list[Any]:
    """For a number that is out of range, the nearest that the rest of the design allows."""
    kind = PARAMETERS[name].kind
    if not isinstance(kind, Length | Whole):
        return []
    try:
        typed = _ANY_LENGTH.read(draft.entries[name])
    except WrongValue:  # it is no number, so none is near
        return []
    nearest = entry_of(name, min(max(typed, kind.low), kind.high))
    try:
        read(replace(draft, entries=draft.entries | {name: nearest})).design()
    except DesignError as error:
        return [_as_entries(edit)[name] for edit in message_of(error).remedies if name in edit]
    return [nearest]
