"""What a tab starts with: the user's latest work, the command's design file, or the defaults."""

import contextlib
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from .draft import Draft
from .form import Json
from .store import Store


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


_WORK = TypeAdapter(Work)


def kept_works(store: Store) -> list[tuple[float, Work]]:
    """When each was changed, and the work. The newest is first, and a damaged one is left out."""
    works = []
    for changed, data in store.works():
        with contextlib.suppress(ValidationError):
            work = _WORK.validate_json(data)
            if 0 <= work.at < len(work.steps):
                works.append((changed, work))
    return works


def resumed(store: Store, given: Draft | None) -> Work | None:
    """The latest work; with a design file, the latest that began from that file as it is."""
    for _, work in kept_works(store):
        if given is None or work.origin == given:
            return work
    return None


def earlier_designs(store: Store) -> list[Json]:
    """The design of each kept work, for the gallery."""
    designs: list[Json] = []
    for changed, work in kept_works(store):
        step = work.steps[work.at]
        if not step.is_example and all(step.draft != design["draft"] for design in designs):
            when = datetime.fromtimestamp(changed).astimezone().isoformat()
            headlines = [own.headline for own in work.steps[: work.at + 1] if own.is_good]
            headline = headlines[-1] if headlines else ""
            designs.append({"when": when, "headline": headline, "draft": step.draft})
    return designs
