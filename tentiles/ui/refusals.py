"""A refusal as the page shows it: the cause, and a button for each remedy."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..design.parameters import PARAMETERS
from ..errors import DesignError, TentilesError, remedies_of
from ..inputs.kinds import Length, Refusal, Whole
from .draft import Draft, Entries, MissingFilesError, entry_of, read
from .form import Json, field_of, label_of
from .store import Store
from .words import edit_label, plain

_ANY_LENGTH = Length(-1e9, 1e9)


def refusal(error: TentilesError, draft: Draft, store: Store) -> Json:
    """For the browser."""
    name = getattr(error, "field", None) or ""
    field = field_of(name)
    remedies = []
    for edit in _edits(error, draft):
        entries = {own: _as_named(entry, draft, store) for own, entry in edit.items()}
        remedies.append({"label": edit_label(entries), "entries": entries})
    return {
        "field": field,
        "label": label_of(field) if field else "",
        "message": _as_named(plain(error, name), draft, store),
        "remedies": remedies,
        "missing": error.paths if isinstance(error, MissingFilesError) else [],
    }


def _as_named(entry: Any, draft: Draft, store: Store) -> Any:
    """Text with the design's own paths in the place of the uploads'."""
    if isinstance(entry, str):
        for path, key in draft.files.items():
            upload = store.upload(key)
            if upload:
                entry = entry.replace(str(upload), path)
    return entry


def _edits(error: TentilesError, draft: Draft) -> Iterator[Entries]:
    if not isinstance(error, DesignError):
        return
    remedies = remedies_of(error)
    for edit in remedies:
        yield {name: entry_of(name, PARAMETERS[name].read(raw)) for name, raw in edit.items()}
    if error.field in draft.entries and not remedies:
        yield from _nearest_allowed(error.field, draft)


def _nearest_allowed(name: str, draft: Draft) -> Iterator[Entries]:
    """For a number that is out of range, the nearest that the rest of the design allows."""
    kind = PARAMETERS[name].kind
    if not isinstance(kind, Length | Whole):
        return
    with contextlib.suppress(Refusal):  # it is no number, so none is near
        typed = _ANY_LENGTH.read(draft.entries[name])
        nearest = min(max(typed, kind.low), kind.high)
        if nearest == typed:
            return
        edit = {name: entry_of(name, nearest)}
        tried = replace(draft, entries=draft.entries | edit)
        try:
            read(tried).design()
        except DesignError as error:
            if error.field == name:
                yield from _edits(error, tried)
        else:
            yield edit
