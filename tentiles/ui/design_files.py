"""Open a design file as a draft, and save a draft with the file's own paths and comments."""

import contextlib
import re
from collections import Counter
from pathlib import Path

import tomlkit
from tomlkit import TOMLDocument

from ..design.design import Design
from ..design.file import VERSION, design_text, read_values
from ..design.parameters import PARAMETERS
from ..design.record_text import KEY as RECORD
from ..design.record_text import record_lines
from ..errors import DesignError
from ..inputs.entries import key_name
from ..inputs.lenient_toml import mended
from .draft import Draft, entries_of, paths_in, read
from .guard import LARGEST_UPLOAD
from .store import Store, base_name
from .words import plain

_FIRST_WITH_RECORD = 2  # the version of the design file's format
_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")
_TABLE_HEADING = re.compile(r"^\[\[?[A-Za-z]", re.MULTILINE)


def opened(name: str, data: bytes, store: Store) -> Draft:
    """The draft of an uploaded design file. The files that it names are not read."""
    try:
        design = _design_in(data)
    except DesignError as error:
        raise DesignError(f"{base_name(name)} was not opened. {plain(error)}") from None
    return Draft(entries_of(design), source=store.add_upload(name, data))


def opened_with_files(file: Path, store: Store) -> Draft:
    """The draft of a trusted file, an example or the command's own, with the files it names."""
    data = file.read_bytes()
    draft = opened(file.name, data, store)
    for path in paths_in(_design_in(data)):
        with contextlib.suppress(OSError, RuntimeError):  # the page then asks for the file
            named = file.parent / Path(path.replace("\\", "/")).expanduser()
            if named.is_file() and named.stat().st_size <= 4 * LARGEST_UPLOAD:
                draft.files[path] = store.add_upload(path, named.read_bytes())
    return draft


def saved(draft: Draft, store: Store) -> tuple[str, bytes]:
    """The name and the bytes of a draft's design file."""
    design = read(draft).design()
    source = store.upload(draft.source)
    if source is None:
        return "design.toml", design_text(design).encode()
    return source.name, _edited(source.read_bytes(), design)


def _design_in(data: bytes) -> Design:
    return Design().replace(**read_values(data))


def _edited(data: bytes, design: Design) -> bytes:
    """A design file in which only the keys that differ from `design` are rewritten."""
    before = read(Draft(entries_of(_design_in(data)))).design()  # as the form gave it back
    changed = [name for name in PARAMETERS if getattr(design, name) != getattr(before, name)]
    if not changed:
        return data
    text = mended(data)
    for name in changed:
        text = _with_value(text, name, PARAMETERS[name].write(getattr(design, name)))
    if "printer" in changed:
        text = _with_record(text, design.printer)
    text = _with_values_as_meant(text, design)
    if b"\r\n" in data:
        text = text.replace("\n", "\r\n")
    return text.encode()


def _with_values_as_meant(text: str, design: Design) -> str:
    """`0:2:blank` is a word in version 1 and a blank since, so an edit may need today's version."""
    declared = PARAMETERS["values"]
    written = read_values(text.encode()).get("values")
    if written is None or declared.read(written) == design.values:
        return text
    text = _with_value(text, "version", VERSION)
    return _with_value(text, "values", declared.write(design.values))


def _key_in(document: TOMLDocument, name: str) -> str:
    """A key as the user spelled it."""
    spellings = (key for key in document if key_name(key) == name)
    return next(spellings, name)


def _with_value(text: str, name: str, value: str | float | bool) -> str:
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


def _with_record(text: str, printer: str) -> str:
    """With the record of a printer from a slicer in the place of any earlier one."""
    document = tomlkit.parse(text)
    document.pop(RECORD, None)
    text = tomlkit.dumps(document)
    lines = record_lines(printer)
    if not lines:
        return text
    heading = lines[0]
    text = _with_value(text.replace(heading, ""), "version", _FIRST_WITH_RECORD)
    first_table = _TABLE_HEADING.search(text)
    end = first_table.start() if first_table else len(text)
    return text[:end] + "\n".join(lines) + text[end:]
