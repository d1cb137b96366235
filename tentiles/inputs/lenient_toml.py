"""TOML as people really save it: any Unicode encoding, and values without their quotes."""

import codecs
import json
import re
import tomllib
from typing import Any

from ..errors import DesignError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"
_ASSIGNMENT = re.compile(r"\s*([A-Za-z_][\w -]{0,60}?)\s*=\s*(\S.*)")
# A "#" starts a comment, unless it starts a colour.
_COMMENT = re.compile(r"\s#(?![0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/]|$)).*")
_QUOTED = re.compile(r"""["“”„'‘’](.*?)["“”'‘’]\s*(?:#.*)?""")


def parse(data: bytes) -> dict[str, Any]:
    """The keys and values of a TOML file, or a DesignError that says what is wrong with it."""
    text = _decode(data).rstrip(_DOS_END_OF_FILE)
    try:
        return tomllib.loads(_mend_lines(text))
    except RecursionError:
        why = "Its lists nest too deeply"
    except ValueError as error:
        why = str(error).replace("Cannot overwrite a value", "A key is given twice")[:200]
    raise DesignError(f'{why}. Write each key once, as in: size = "25mm"')


def _encoding(data: bytes) -> str:
    for mark, name in _BOMS:
        if data.startswith(mark):
            return name
    if data[:1] == b"\0":
        return "utf-16-be"
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8"


def _decode(data: bytes) -> str:
    text = data.decode(_encoding(data), errors="replace").lstrip("\ufeff")
    # A legacy code page cannot be told from another, but in a comment it does no harm.
    for number, line in enumerate(text.splitlines(), 1):
        if "\ufffd" in _without_comment(line):
            raise DesignError(f"line {number} is not Unicode text. Save the file as UTF-8.")
    return text


def _without_comment(text: str) -> str:
    return _COMMENT.sub("", " " + text).strip()


def _mend_lines(text: str) -> str:
    """Mend each line that is no part of a string of several lines."""
    lines = []
    in_long_string = False
    for line in re.split(r"\r\n|\r|\n", text):
        if _opens_or_closes_long_string(line):
            in_long_string = not in_long_string
            lines.append(line)
        elif in_long_string:
            lines.append(line)
        else:
            lines.append(_mend(line))
    return "\n".join(lines)


def _opens_or_closes_long_string(line: str) -> bool:
    if line.lstrip().startswith("#"):
        return False
    triple_quotes = line.count('"""') + line.count("'''")
    return triple_quotes % 2 == 1


def _mend(line: str) -> str:
    """Quote a value that TOML would refuse (25mm, 0,15, “raised”) or misread (a Windows path)."""
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        return line.strip()
    key = assignment[1].replace(" ", "_")
    value = assignment[2].strip()
    if value[0] in "[{":
        return f"{key} = {value}"
    if _is_toml(value) and not _is_windows_path(key, value):
        return f"{key} = {value}"
    in_quotes = _QUOTED.fullmatch(value)
    if in_quotes:
        return f"{key} = {_toml_string(in_quotes[1])}"
    bare = _without_comment(value)
    if value[0] in "\"'" or not bare:
        return line
    return f"{key} = {_toml_string(bare)}"


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_windows_path(key: str, value: str) -> bool:
    """In "C:\\fonts\\new.ttf", TOML would read a form feed and a line break."""
    without_escapes = re.sub(r'\\[\\"]', "", value)
    return key.lower() == "font" and "\\" in without_escapes


def _is_toml(value: str) -> bool:
    try:
        tomllib.loads(f"key = {value}")
    except ValueError:
        return False
    return True
