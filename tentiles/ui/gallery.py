"""The examples that a user can start from, as drafts."""

from ..errors import DesignError, quoted
from ..output.examples import Example, examples
from .draft import Draft, entries_of
from .form import Json
from .opening import opened_with_files
from .store import Store


def listed() -> list[Json]:
    """Each example's name and its words."""
    return [
        {"name": entry.name, "title": entry.title, "caption": entry.caption} for entry in examples()
    ]


def example(name: str, store: Store) -> Draft:
    """An example's draft. It is saved as a new file, without the example's comments."""
    for entry in examples():
        if entry.name == name:
            return _draft_of(entry, store)
    raise DesignError(f"There is no example called {quoted(name)}. Reload the page.")


def example_files(paths: list[str], store: Store) -> dict[str, str]:
    """Uploads for those paths that an example has too. Release 1.1 saved them without the files."""
    wanted = set(paths)
    found = (_draft_of(entry, store).files for entry in examples())
    return {path: key for files in found for path, key in files.items() if path in wanted}


def _draft_of(entry: Example, store: Store) -> Draft:
    if entry.file is None:
        return Draft(entries_of(entry.design()))
    opened = opened_with_files(entry.file, store)
    return Draft(opened.entries, opened.files)
