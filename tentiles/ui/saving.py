"""Save a draft, with the comments and the paths of the file that it came from."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count
from pathlib import PurePosixPath

import tomlkit
from tomlkit import TOMLDocument

from ..design.bundle import is_inner
from ..design.cells import with_pictures
from ..design.columns import cells_csv
from ..design.design import Design
from ..design.file import KEY as RECORD
from ..design.file import design_in, design_text, record_lines, strict_text
from ..design.legacy.versions import VERSION
from ..design.parameters import PARAMETERS, origin_of
from ..design.paths import DESIGN_FILE, with_paths
from ..geometry.files.archive import zipped
from ..kinds import Written, key_name
from .draft import Draft, entries_of, paths_in, read
from .installed_fonts import with_fonts_as_files
from .sheet import NOT_USED
from .store import Store, safe_name

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")
_TABLE_HEADING = re.compile(r"^\[\[?[A-Za-z]", re.MULTILINE)


def saved(draft: Draft, store: Store) -> tuple[str, bytes]:
    """The name and the bytes of a draft's design file, or of a ZIP if other files go with it."""
    draft = with_fonts_as_files(draft, store)
    design = read(draft).design()
    rows = draft.table_rows
    uploads = {path: store.upload(draft.files.get(path, "")) for path in paths_in(design, rows)}
    if not (rows or any(uploads.values())):
        return _design_file(design, draft, store)
    places = _places(uploads)
    files = {places[path]: upload.read_bytes() for path, upload in uploads.items() if upload}
    if isinstance(design.table, str) and rows:
        table = posixpath.splitext(_inner(design.table))[0] + ".csv"
        upwards = "../" * table.count("/")
        placed_rows = with_pictures(rows, lambda path: upwards + places[path])
        files[table] = cells_csv(placed_rows, _unused_columns(draft))
        places[design.table] = table
    placed = with_paths(design, lambda _, path: places.get(path, path))
    name, text = _design_file(placed, draft, store)
    stem = PurePosixPath(name).stem
    return f"{stem}.zip", zipped({f"{stem}.toml": text} | files)


def _unused_columns(draft: Draft) -> dict[str, str]:
    """The headers, by key, of the user's columns that mean nothing to the pieces but hold cells."""
    filled = {key for row in draft.table_rows for key, text in row.items() if text}
    return {
        column.key: (column.title.removesuffix(NOT_USED) or "Notes") + NOT_USED
        for column in draft.sheet.columns
        if not column.meaning and column.key in filled
    }


def _places(paths: Iterable[str]) -> dict[str, str]:
    """Each file's path in a ZIP: its own, if that stays inside and is unlike the others."""
    places = {}
    taken = set()
    for path in paths:
        wanted = _inner(path)
        stem, suffix = posixpath.splitext(wanted)
        names = chain([wanted], (f"{stem} ({number}){suffix}" for number in count(2)))
        places[path] = next(name for name in names if name.casefold() not in taken)
        taken.add(places[path].casefold())
    return places


def _inner(path: str) -> str:
    plain = posixpath.normpath(path.replace("\\", "/"))
    return plain if is_inner(plain) else safe_name(path)


def _design_file(design: Design, draft: Draft, store: Store) -> tuple[str, bytes]:
    source = store.upload(draft.source)
    if source is None:
        return DESIGN_FILE, design_text(design).encode()
    return source.name, _edited(source.read_bytes(), design)


def _edited(data: bytes, design: Design) -> bytes:
    """A design file in which only the keys that differ from `design` are rewritten."""
    text = strict_text(data)
    changed = _differing(text, design)
    if not changed:
        return data
    text = _with_values(text, design, changed)
    if "printer" in changed:
        text = _with_record(text, design)
    # An older version has no record, and reads some values in another way.
    if record_lines(design) or _differing(text, design):
        text = _with_value(text, "version", VERSION)
        text = _with_values(text, design, _differing(text, design))
    if b"\r\n" in data:
        text = text.replace("\n", "\r\n")
    return text.encode()


def _differing(text: str, design: Design) -> list[str]:
    """The parameters in which a file, as the form gives it back, differs from a design."""
    written = read(Draft(entries_of(design_in(text.encode())))).design()
    names = [name for name in PARAMETERS if getattr(design, name) != getattr(written, name)]
    if origin_of(design).record != origin_of(written).record:
        names.append("printer")
    return names


def _with_values(text: str, design: Design, names: list[str]) -> str:
    for name in names:
        text = _with_value(text, name, PARAMETERS[name].write(getattr(design, name)))
    return text


def _key_in(document: TOMLDocument, name: str) -> str:
    """A key as the user spelled it."""
    spellings = (key for key in document if key_name(key) == name)
    return next(spellings, name)


def _with_value(text: str, name: str, value: Written) -> str:
    """A table or a list becomes one line, so the comments within it move above that line."""
    document = tomlkit.parse(text)
    key = _key_in(document, name)
    document[key] = value
    edited = tomlkit.dumps(document)
    lost = _comments(text) - _comments(edited)
    above = "".join(f"{comment}\n" for comment in lost.elements())
    start_of_line = re.compile(rf"^(?=[\"']?{re.escape(key)}[\"']? *=)", re.MULTILINE)
    return start_of_line.sub(lambda _: above, edited, count=1)


def _comments(text: str) -> Counter[str]:
    return Counter(filter(None, _STRING_OR_COMMENT.findall(text)))


def _with_record(text: str, design: Design) -> str:
    """With the record of a printer from a slicer in the place of any earlier one."""
    document = tomlkit.parse(text)
    document.pop(RECORD, None)
    text = tomlkit.dumps(document)
    lines = record_lines(design)
    if not lines:
        return text
    text = text.replace(lines[0], "")  # the heading
    first_table = _TABLE_HEADING.search(text)
    end = first_table.start() if first_table else len(text)
    return text[:end] + "\n".join(lines) + text[end:]
