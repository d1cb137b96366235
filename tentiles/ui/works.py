"""What a tab starts with: the user's latest work, the command's design file, or the defaults."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from .draft import Draft
from .form import Json
from .store import Store, StoredWork
from .upgrading import up_to_date


@dataclass(frozen=True)
class Step:
    """One state in the history that Undo goes back through."""

    draft: Draft
    is_good: bool = False  # whether it is known to build
    headline: str = ""
    is_example: bool = False  # as it came, so that it is no work of the user's


@dataclass(frozen=True)
class Work:
    """One tab's history, and the step that it shows."""

    steps: list[Step]
    at: int
    origin: Draft | None = None  # the command's design file, as it was when the work began

    @property
    def shown(self) -> Step:
        """The step that the tab shows."""
        return self.steps[self.at]


_WORK = TypeAdapter(Work)


def brought_up_to_date(work: Work) -> Work:
    """A work that any release kept, with today's drafts."""
    steps = [replace(step, draft=up_to_date(step.draft)) for step in work.steps]
    return Work(steps, work.at, work.origin and up_to_date(work.origin))


def resumed(store: Store, given: Draft | None) -> Work | None:
    """The latest work; with a design file, the latest that began from that file as it is."""
    for _, work in _kept_works(store):
        if given is None or (work.origin and up_to_date(work.origin) == given):
            return brought_up_to_date(work)
    return None


def earlier_designs(store: Store) -> list[Json]:
    """The design of each kept work, once, for the gallery."""
    designs: dict[str, Json] = {}
    for stored, work in _kept_works(store):
        if work.shown.is_example:
            continue
        draft = up_to_date(work.shown.draft)
        when = datetime.fromtimestamp(stored.changed).astimezone().isoformat()
        design = {"when": when, "headline": work.shown.headline, "draft": draft}
        designs.setdefault(_text_of(draft), design)
    return list(designs.values())


def copies(store: Store) -> list[str]:
    """The ids of the works that show just what a newer one shows. Only these may be deleted."""
    seen = set()
    ids = []
    for stored, work in _kept_works(store):
        content = (_text_of(work.shown.draft), work.shown.is_example, _text_of(work.origin))
        if content in seen:
            ids.append(stored.id)
        seen.add(content)
    return ids


def _kept_works(store: Store) -> Iterator[tuple[StoredWork, Work]]:
    """Each work with its file. The newest is first, and a damaged one is left out."""
    for stored in store.works():
        with contextlib.suppress(ValidationError):
            work = _WORK.validate_json(stored.data)
            if 0 <= work.at < len(work.steps):
                yield stored, work


def _text_of(draft: Draft | None) -> str:
    """A text that equal drafts share."""
    return json.dumps(draft and asdict(draft), sort_keys=True)
