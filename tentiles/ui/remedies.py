"""Edits that cure a refusal. Each is tried before it is offered."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any

from ..design.design import Design
from ..design.parameters import PARAMETERS
from ..design.values import MOST_TILES
from ..errors import Edit, Message, WrongValue
from ..ink.fonts.installed import usable_families
from ..kinds import Length, Whole
from .draft import Draft, Entries, entries_of, entry_of, read
from .form import Json, change_label, field_of
from .offers import is_offered
from .rows import are_rows

Trial = Callable[[Draft], Message | None]  # why a draft is refused, with the row as the page has it

_MOST_FONTS_GUESSED = 2
_MOST_FOLLOWED = 3  # remedies of the refusal that a remedy leads to
_LONGEST_CHAIN = 2
_ANY_LENGTH = Length(-1e9, 1e9)
_ROW_WORDS = {"players": "player", "values": "row"}
# The cells that may be empty, and what a button that empties one says.
_EMPTYING = {
    "name": "Remove this name",
    "mark_colour": "Let the mark colour follow the tile",
    "label": "Remove this label",
    "picture": "Remove this picture",
}


@dataclass(frozen=True)
class Remedy:
    """New entries for some fields, and what its button says of each."""

    entries: Entries
    labels: dict[str, str] = field(compare=False)
    cell: str = ""  # the one that it changes, in the row at fault

    @classmethod
    def of(cls, entries: Entries) -> "Remedy":
        """One that sets plain fields."""
        return cls(entries, {name: change_label(name, own) for name, own in entries.items()})

    def then(self, other: "Remedy") -> "Remedy":
        """Both as one."""
        return Remedy(self.entries | other.entries, self.labels | other.labels)

    @property
    def shown(self) -> Json:
        """For the browser."""
        return {"label": ", ".join(self.labels.values()), "entries": self.entries}


def given_remedies(message: Message) -> list[Remedy]:
    """Those that come with a message."""
    return [Remedy.of(_as_entries(edit)) for edit in message.remedies]


def working_remedies(message: Message, draft: Draft, trial: Trial) -> list[Remedy]:
    """The message's own, or else the page's guesses. Other unreadable fields are left aside."""
    name = field_of(message.field or "")
    defaults = entries_of(Design())
    others = {field_of(own) for own in read(draft).errors} - {name}
    draft = draft.edited({own: defaults[own] for own in others})
    for candidates in (_offered(message, draft), _guesses(message, draft)):
        tried = [(own, _completed(own, draft, trial, _LONGEST_CHAIN)) for own in candidates]
        working = [whole for _, whole in tried if whole]
        narrow = [
            whole for own, whole in tried if whole and whole.labels.keys() == own.labels.keys()
        ]
        if working:
            return _distinct(narrow or working)
    return [own for own in _row_guesses(message, draft) if _cures_row(own, message, draft, trial)]


def _distinct(remedies: list[Remedy]) -> list[Remedy]:
    return [own for index, own in enumerate(remedies) if own not in remedies[:index]]


def _completed(remedy: Remedy, draft: Draft, trial: Trial, steps: int) -> Remedy | None:
    """A remedy, with what cures the refusals that it leads to; None if nothing does."""
    edited = draft.edited(remedy.entries)
    message = trial(edited)
    if message is None:
        return remedy
    further = chain(_offered(message, edited), _guesses(message, edited)) if steps else ()
    for own in islice(further, _MOST_FOLLOWED):
        whole = _completed(remedy.then(own), draft, trial, steps - 1)
        if whole:
            return whole
    return None


def _offered(message: Message, draft: Draft) -> Iterator[Remedy]:
    """A message's own remedies, without what this printer cannot do."""
    reading = read(draft)
    for remedy in given_remedies(message):
        entries = {
            name: entry
            for name, entry in remedy.entries.items()
            if is_offered(name, entry, reading)
        }
        if entries:
            yield Remedy.of(entries)


def _as_entries(edit: Edit) -> Entries:
    return {name: entry_of(name, PARAMETERS[name].read(raw)) for name, raw in edit.items()}


def _guesses(message: Message, draft: Draft) -> Iterator[Remedy]:
    """What may cure the refusal of a plain field: a near value, or else the usual one."""
    name = message.field or ""
    typed = draft.entries.get(name)
    if not isinstance(typed, str | bool) or name == "table":
        return
    entries: list[Any] = []
    if name == "font":
        entries += get_close_matches(str(typed), usable_families(), _MOST_FONTS_GUESSED)
    entries += _nearest_allowed(name, str(typed))
    entries.append(entry_of(name, PARAMETERS[name].default))
    yield from (Remedy.of({name: entry}) for entry in dict.fromkeys(entries) if entry != typed)


def _nearest_allowed(name: str, typed: str) -> list[Any]:
    kind = PARAMETERS[name].kind
    if not isinstance(kind, Length | Whole):
        return []
    try:
        number = _ANY_LENGTH.read(typed) if isinstance(kind, Length) else _whole(typed)
    except WrongValue:  # it is no number, so none is near
        return []
    return [entry_of(name, min(max(number, kind.low), kind.high))]


def _whole(typed: str) -> int:
    """In a count, 1,000 and 1.000 are far likelier a thousand than one."""
    first, *groups = typed.strip().replace(",", " ").replace(".", " ").split() or [""]
    if groups and all(len(group) == 3 for group in groups):
        typed = first + "".join(groups)
    return round(_ANY_LENGTH.read(typed))


def _row_guesses(message: Message, draft: Draft) -> Iterator[Remedy]:
    """Edits of the row at fault, the smallest first."""
    name = field_of(message.field or "")
    rows: Any = draft.entries.get(name)
    if message.row is None or name not in _ROW_WORDS or not are_rows(rows):
        return
    before, (row, *after) = rows[: message.row], rows[message.row :]
    changes = {cell: ("", label) for cell, label in _EMPTYING.items() if row.get(cell)}
    if message.cell == "count" and (count := _nearest_count(row, before + after, draft)):
        changes = {"count": (count, f"How many: {count}")}
    for cell, (text, label) in changes.items():
        yield Remedy({name: [*before, row | {cell: text}, *after]}, {name: label}, cell)
    if before or after:
        yield Remedy({name: before + after}, {name: f"Leave out this {_ROW_WORDS[name]}"})


def _nearest_count(row: Json, others: list[Json], draft: Draft) -> str:
    """Nothing, if the row's count or another is no number."""
    try:
        typed, *counts = (_whole(str(own.get("count"))) for own in (row, *others))
    except WrongValue:
        return ""
    players = len(draft.entries.get("players") or Design.players)
    return str(max(min(typed, MOST_TILES // players - sum(counts)), 1))


def _cures_row(remedy: Remedy, message: Message, draft: Draft, trial: Trial) -> bool:
    """Whether all that is left is the refusal of a later row, which then gets its own."""
    left = trial(draft.edited(remedy.entries))
    if left is None:
        return True
    if left.field != message.field or left.row is None or message.row is None:
        return False
    return left.row > message.row if remedy.cell else left.row >= message.row


def renamed(remedy: Remedy, as_named: Callable[[str], str]) -> Remedy:
    """With the design's own paths in the place of the uploads'."""
    entries = {
        name: as_named(entry) if isinstance(entry, str) else entry
        for name, entry in remedy.entries.items()
    }
    labels = {name: as_named(label) for name, label in remedy.labels.items()}
    return replace(remedy, entries=entries, labels=labels)
