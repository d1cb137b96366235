"""Open a design file, a ZIP with one, or a table, as a draft."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from ..design import bundle
from ..design.design import Design
from ..design.file import checksums_in, design_in
from ..design.parameters import origin_of
from ..design.table import table_options
from ..disk import ZIP
from ..errors import DesignError, message_of
from ..ink.paths import is_table_path
from . import table_file
from .draft import PIECES, Draft, entries_of, paths_in
from .form import label_of, labelled
from .guard import LARGEST_UPLOAD
from .store import Store, base_name

_LARGEST_NAMED = 4 * LARGEST_UPLOAD
Find = Callable[[str], Path | None]  # from a path in a design, to the file that may be read for it


@dataclass(frozen=True)
class Opened(Draft):
    """A draft, with what its user should know of how its file was read."""

    remarks: list[str] = field(default_factory=list)

    @property
    def draft(self) -> Draft:
        """Without the remarks."""
        return Draft(self.entries, self.files, self.source)


def opened(name: str, stream: IO[bytes], store: Store) -> Opened:
    """An uploaded design. Of the files that it names, only those that it holds are read."""
    with _refused_as(name):
        data = stream.read(LARGEST_UPLOAD)
        if not data.startswith(ZIP):
            return _opened(name, data, store, lambda _: None)
        with tempfile.TemporaryDirectory() as folder:
            file = bundle.unpack(stream, Path(folder))
            find = partial(bundle.held, start=file.parent, folder=Path(folder))
            return _opened(file.name, file.read_bytes(), store, find)


def opened_with_files(file: Path, store: Store) -> Opened:
    """A trusted file, an example or the command's own, with the files that it names."""

    def find(path: str) -> Path | None:
        with contextlib.suppress(OSError, RuntimeError):  # the page then asks for the file
            named = file.parent / Path(path.replace("\\", "/")).expanduser()
            if named.is_file() and named.stat().st_size <= _LARGEST_NAMED:
                return named
        return None

    if is_table_path(file.name):
        return _with_files(Design(table=file.name), store, find)
    with file.open("rb") as stream:
        if stream.peek().startswith(ZIP):
            return opened(file.name, stream, store)
        return _opened(file.name, stream.read(), store, find)


@contextlib.contextmanager
def _refused_as(name: str) -> Iterator[None]:
    try:
        yield
    except DesignError as error:
        why = labelled(message_of(error))
        raise DesignError(f"{base_name(name)} was not opened. {why}") from None


def _opened(name: str, data: bytes, store: Store, find: Find) -> Opened:
    design = design_in(data)
    found = _with_files(design, store, find)
    known = {path: store.key_for(path, checksum) for path, checksum in checksums_in(data).items()}
    remarks = [
        f"About “{label_of(key)}” in the file: {remark.removeprefix(f'{key}: ')}"
        for key, remark in origin_of(design).remarks.items()
    ]
    source = store.add_upload(name, data)
    return Opened(found.entries, known | found.files, source, remarks + found.remarks)


def _with_files(design: Design, store: Store, find: Find) -> Opened:
    table = table_file.ReadTable({})
    if isinstance(design.table, str) and (file := find(design.table)):
        key = store.add_upload(design.table, file.read_bytes())
        table = table_file.read_file(design.table, key, table_options(design), store)
    entries = entries_of(design) | table.entries
    found = {path: find(path) for path in paths_in(design, entries[PIECES])}
    files = {
        path: store.add_upload(path, file.read_bytes()) for path, file in found.items() if file
    }
    return Opened(entries, files, remarks=table.remarks)
