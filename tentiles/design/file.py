"""The design file: reading it, and writing it with its comments and its printer's record."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from ..disk import ZIP, recover
from ..errors import DesignError, Message, WrongValue, quoted, refusal
from ..geometry.layers import USUAL_NOZZLE
from ..ink.paths import is_table_path
from ..kinds import Whole, folded, key_name
from ..slicers.installed.record import Record
from .design import Design, read_design
from .implied import usual_values_by_name
from .legacy import lenient_toml
from .legacy.versions import VERSION, UnquotedReader, for_another_table, migrate
from .parameters import MAIN_FIRST, PARAMETERS, Origin, Parameters, origin_of, require_known
from .paths import IS_A_MODEL, anchored

_LARGEST = 4 << 20  # it may hold a program's pieces
_OUR_STL = b"tentiles, in millimetres"  # how an STL file of a build begins
_VERSION_LINE = re.compile(
    r"""^[ \t"']*version["']?\s*=[^\w\n]*(\d{1,3})""", re.IGNORECASE | re.MULTILINE
)
_HEADER = f"""\
# A tentiles design. Build it with: tentiles build design.toml
# Lengths are millimetres, or say "2.5cm" or "1in". A line that you delete takes its default.
# The paths of fonts, pictures and tables are relative to this file.
# Most sets need only the main choices, which come first.

# The version of this file's format.
version = {VERSION}
"""
_COMMENT = textwrap.TextWrapper(
    98, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
)
KEY = "found"
_HEADING = f"""
# ---- The printer, as it was found in the slicer ----

# With these lines the design builds the same plates on a computer that has no slicer. They count
# only while `printer` has this name. To ask the slicer again, delete every line that begins
# with "{KEY}.", or build with --printer."""
_CHECKSUMS = """
# ---- The files that this design was built with ----

# By these the page knows them under any name. A build does not check them.
"""
_CHECKSUM = re.compile(r"^# SHA-256 ([0-9a-f]{64}) (.+?)\r?$", re.MULTILINE)


def load_design(path: str | os.PathLike[str], **overrides: Any) -> Design:
    """Read a design file, a ZIP with one, or a table. Keywords override values, as flags do."""
    if not isinstance(path, str | os.PathLike):
        raise DesignError(f"A {type(path).__name__} is not a path. Give that of a design file.")
    file = Path(path)
    if is_table_path(file.name):
        return Design().replace(**{"table": file} | overrides)
    recover(file.parent)
    try:
        folder, values, origin = _read_file(file, overrides)
    except OSError as error:
        raise DesignError(
            f"Cannot read {file}: {error.strerror}. "
            "Check the path; `tentiles init` writes a design file."
        ) from None
    except DesignError as error:
        raise DesignError(f"{file}: {error}", error.field) from None
    values = anchored(values, folder)
    if "font" in overrides:
        values.pop("font_index", None)  # it counted the fonts of another file
    if "printer" in overrides:  # it is looked up afresh, with its own nozzle unless one was chosen
        if values.get("nozzle") == (origin.record.nozzles[0] if origin.record else USUAL_NOZZLE):
            del values["nozzle"]
        origin = Origin(remarks=origin.remarks)
    if overrides.keys() & {"game", "table", "pieces"}:  # the file's game takes its defaults along
        for name, usual in usual_values_by_name(folded(values.get("game"))).items():
            if usual and name in values and PARAMETERS[name].read(values[name]) == usual:
                del values[name]
    if "table" in overrides:
        ways = PARAMETERS["earlier_ways"].read(values.get("earlier_ways"))
        values["earlier_ways"] = for_another_table(ways)
    kept = {name: remark for name, remark in origin.remarks.items() if name not in overrides}
    return read_design(values | overrides, replace(origin, remarks=kept))


def _read_file(file: Path, overrides: Mapping[str, Any]) -> tuple[Path, dict[str, Any], Origin]:
    """The folder that its paths start from, its values, and how they were read."""
    with file.open("rb") as stream:
        data = stream.read(_LARGEST + 1)
        if not data.startswith(ZIP):
            return file.absolute().parent, *read_values(data, overrides)
        from . import bundle

        folder = bundle.lasting_folder()
        design_file = bundle.unpack(stream, folder)
    values, origin = read_values(design_file.read_bytes(), overrides)
    bundle.require_whole(values, design_file, folder)
    return design_file.parent, values, origin


def design_in(data: bytes) -> Design:
    """The design of a file's bytes, with its paths as they are written."""
    return read_design(*read_values(data))


def strict_text(data: bytes) -> str:
    """A design file as strict TOML that means the same, with its comments."""
    text, _ = lenient_toml.text_of(data)
    return lenient_toml.mended(text, _unquoted_reader(text))


def _unquoted_reader(text: str) -> UnquotedReader:
    version = _VERSION_LINE.search(text.replace("\r", "\n"))
    return UnquotedReader(int(version[1]) if version else VERSION)


def read_values(
    data: bytes, overrides: Mapping[str, Any] | None = None
) -> tuple[dict[str, Any], Origin]:
    """A design file's values as today's version has them, and how they were read."""
    if data.startswith(_OUR_STL):
        raise DesignError(IS_A_MODEL)
    if len(data) > _LARGEST:
        cause = f"it is over {_LARGEST >> 20} MiB, so it is not a design file"
        raise DesignError(f"{cause}. Check the path.")
    values: dict[str, Any] = {}
    text, guessed = lenient_toml.text_of(data)
    unquoted = _unquoted_reader(text)
    for key, value in lenient_toml.parse(text, unquoted).items():
        name = key_name(key)
        if name in values:
            raise DesignError(f"{quoted(key)} is given twice. Keep one.")
        if isinstance(value, dict) and name not in ("values", "icons", KEY):
            heading = f"[{quoted(key)[1:-1]}]"
            raise DesignError(f"{heading} is a section, and a design has none. Delete that line.")
        if name == "table" and isinstance(value, list):
            raise DesignError("its table is a list. Give the path of a spreadsheet.")
        values[name] = value
        if guessed.intersection(str(value)):
            unquoted.remarks[name] = (
                f"{name}: the file is not Unicode, so this is read as Western European text, "
                f"{quoted(value)}. If a letter is wrong, save the file as UTF-8."
            )
    if not values:
        raise refusal(
            None, "it is empty. Save it again.", "Or start a new one with `tentiles init`."
        )
    version = _read_version(values.pop("version", VERSION))
    migrate(values, version, unquoted.remarks, overrides)
    origin = take_record(values)
    for name in values:
        require_known(name)
    return values, replace(origin, remarks=unquoted.remarks)


def _read_version(version: object) -> int:
    try:
        return Whole(1, VERSION).read(version)
    except WrongValue:
        raise DesignError(
            f"its format version is {quoted(version)}, and this tentiles reads {VERSION}. "
            "Upgrade tentiles."
        ) from None


def design_text(design: Design, files: Mapping[str, bytes] | None = None) -> str:
    """The design as a commented TOML file, with the checksums of its `files`."""
    lines = [_HEADER]
    for heading, members in groupby(MAIN_FIRST, key=lambda declared: declared.heading):
        lines.append(f"\n# ---- {heading} ----\n")
        for declared in members:
            lines += _COMMENT.wrap(f"{declared.help} Use {declared.allowed}.")
            value = declared.write(getattr(design, declared.name))
            written = _as_toml(value) if declared.kind.has_flag else _as_lines(value)
            lines.append(f"{declared.name} = {written}\n")
    lines += record_lines(design)
    if files:
        checksums = [
            f"# SHA-256 {sha256(data).hexdigest()} {path}\n" for path, data in files.items()
        ]
        lines.append(_CHECKSUMS + "".join(checksums))
    text = "\n".join(lines)
    if len(text.encode()) > _LARGEST:
        raise refusal("pieces", f"they take over {_LARGEST >> 20} MiB to store. Draw plainer ones.")
    return text


def without_checksums(data: bytes) -> bytes:
    """What `design_text` gives for the same design with no `files`."""
    return data.partition(f"\n{_CHECKSUMS}".encode())[0]


def checksums_in(data: bytes) -> dict[str, str]:
    """Those that `design_text` noted in a design file, by path."""
    text, _ = lenient_toml.text_of(data)
    return {path: checksum for checksum, path in _CHECKSUM.findall(text)}


def record_lines(design: Parameters) -> list[str]:
    """None for a listed printer.

    They are dotted keys and not a section, so that a line added at the end is still a parameter.
    """
    record = origin_of(design).record
    return [_HEADING, *_assignments(KEY, record.table()), ""] if record else []


def take_record(values: dict[str, Any]) -> Origin:
    """Take the record out of a design file's values. It counts if `printer` names it."""
    if KEY not in values:
        return Origin()
    try:
        record, unknown = Record.from_table(values.pop(KEY))
    except WrongValue as wrong:
        raise DesignError(
            f"the record of its printer is wrong: {wrong} Delete the lines that begin with "
            f'"{KEY}.", and the printer is looked up in your slicer again.',
            "printer",
        ) from None
    if not record.answers_to(str(values.get("printer")).strip()):
        return Origin()
    return Origin(record=record, printer_notices=_unknown_keys(unknown))


def _unknown_keys(keys: list[str]) -> tuple[Message, ...]:
    if not keys:
        return ()
    more = f" and {len(keys) - 1} more" if len(keys) > 1 else ""
    text = (
        f"The record of the printer has a key that this release does not know, "
        f"{quoted(f'{KEY}.{keys[0]}')}{more}. The plates are built without it."
    )
    return (Message(text),)


def _as_toml(value: Any) -> str:
    """On one line, so that a line added at the end of the file is still a parameter."""
    import tomlkit

    line = tomlkit.array()
    line.append(value)
    return line.as_string()[1:-1]


def _as_lines(value: Any) -> str:
    """A list with a line for each member."""
    if not isinstance(value, list):
        return _as_toml(value)
    return "".join(["[\n", *(f"    {_as_toml(member)},\n" for member in value), "]"])


def _assignments(prefix: str, table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _assignments(f"{prefix}.{key}", value)
        else:
            text = _as_toml(_plain(value))
            # Spelled out, since the reader takes this character for a wrong encoding.
            yield f"{prefix}.{key} = " + text.replace("\ufffd", "\\uFFFD")


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
