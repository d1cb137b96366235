"""Open a design file as a draft, and save a draft with the file's own paths and comments."""

import contextlib
import re
from collections import Counter
from pathlib import Path

import tomlkit
from tomlkit import TOMLDocument

from ..design.design import Design
from ..design.file import KEY as RECORD
from ..design.file import design_in, design_text, record_lines, strict_text
from ..design.parameters import PARAMETERS, origin_of
from ..design.versions import VERSION
from ..errors import DesignError, message_of
from ..kinds import Written, key_name
from .draft import Draft, entries_of, paths_in, read
from .form import labelled
from .guard import LARGEST_UPLOAD
from .store import Store, base_name

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")
_TABLE_HEADING = re.compile(r"^\[\[?[A-Za-z]", re.MULTILINE)


def opened(name: str, data: bytes, store: Store) -> Draft:
    """The draft of an uploaded design file. The files that it names are not read."""
    try:
        design = design_in(data)
    except DesignError as error:
        raise DesignError(
            f"{base_name(name)} was not opened. {labelled(message_of(error))}"
        ) from None
    return Draft(entries_of(design), source=store.add_upload(name, data))


def opened_with_files(file: Path, store: Store) -> Draft:
    """The draft of a trusted file, an example or the command's own, with the files it names."""
    data = file.read_bytes()
    draft = opened(file.name, data, store)
    for path in paths_in(design_in(data)):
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
