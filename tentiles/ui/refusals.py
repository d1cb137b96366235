"""A refusal as the page shows it: the cause, and a button for each remedy."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from ..design.parameters import PARAMETERS
from ..errors import DesignError, Edit, TentilesError, remedies_of
from ..ink.fonts.installed import usable_families
from ..kinds import Length, Refusal, Whole
from .draft import Draft, Entries, MissingFilesError, entry_of, read
from .form import Json, field_of, label_of
from .row_remedies import row_guesses
from .rows import are_rows
from .store import Store
from .words import edit_label, plain

_MOST_FONTS_GUESSED = 2
_ANY_LENGTH = Length(-1e9, 1e9)


def refusal(
    error: TentilesError, draft: Draft, store: Store, builds: Callable[[Draft], bool]
) -> Json:
    """For the browser. `builds` tries the remedies that the page itself thinks of."""
    name = getattr(error, "field", None) or ""
    field = field_of(name)
    edits = [_as_entries(edit) for edit in remedies_of(error)]
    if not edits and isinstance(draft.entries.get(name), str | bool):
        guesses = _guesses(name, draft)
        edits = [own for own in guesses if builds(replace(draft, entries=draft.entries | own))]
    remedies = []
    for edit in edits:
        entries = {own: _as_named(entry, draft, store) for own, entry in edit.items()}
        remedies.append({"label": edit_label(entries), "entries": entries})
    message = message_of(error, draft, store)
    if not remedies and field in ("players", "values"):
        remedies = _row_remedies(field, message, draft, builds)
    return {
        "field": field,
        "label": label_of(field) if field else "",
        "message": message,
        "remedies": remedies,
        "missing": error.paths if isinstance(error, MissingFilesError) else [],
    }


def message_of(error: TentilesError, draft: Draft, store: Store) -> str:
    """The cause, as it stands under its field."""
    return _as_named(plain(error, getattr(error, "field", None)), draft, store)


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


def _row_remedies(
    field: str, message: str, draft: Draft, builds: Callable[[Draft], bool]
) -> list[Json]:
    given = draft.entries.get(field, "")
    if not are_rows(given):
        return []
    return [
        {"label": label, "entries": {field: edited}}
        for label, edited in row_guesses(field, given, message)
        if builds(replace(draft, entries=draft.entries | {field: edited}))
    ]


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
    except Refusal:  # it is no number, so none is near
        return []
    nearest = entry_of(name, min(max(typed, kind.low), kind.high))
    try:
        read(replace(draft, entries=draft.entries | {name: nearest})).design()
    except DesignError as error:
        return [_as_entries(edit)[name] for edit in remedies_of(error) if name in edit]
    return [nearest]
