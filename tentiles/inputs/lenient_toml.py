"""TOML as people really save it: any Unicode encoding, and values without their quotes."""

import codecs
import json
import re
import tomllib
from typing import Any

from ..errors import DesignError, quoted

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = "\ufffd"
_DOS_END_OF_FILE = "\x1a"
_ASSIGNMENT = re.compile(r"\s*([A-Za-z_][\w -]{0,60}?)\s*=\s*(\S.*)")
_HASH = re.compile(r"(?<!\S)#")
_COLOUR = re.compile(r"#(?:[0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/#]|$))")
_HEX_DIGITS = re.compile(r"#[0-9A-Fa-f]{3,8}\b")
_NUMBER_AT_END = re.compile(r"# ?\d+\s*(?:[,;=#]|$)")
_FILE_NAME = re.compile(r"\.(?:svg|[ot]t[fc]|woff2?)\b", re.IGNORECASE)
_FREE_TEXT_KEYS = ("title", "back")
_NAMING_KEYS = ("players", "values", "font", "fallback_font")
_PATH_KEYS = ("fallback_font", "icons", "back")
_QUOTED = re.compile(r"""["“”„'‘’](.*?)["“”'‘’](\s*#.*)?""")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def parse(data: bytes) -> dict[str, Any]:
    """The keys and values of a TOML file, or a DesignError that says what is wrong with it."""
    try:
        text = mended(data)
        return _require_unicode(tomllib.loads(text), text)
    except RecursionError:
        why = "Its lists nest too deeply"
    except ValueError as error:
        why = str(error).replace("Cannot overwrite a value", "A key is given twice")[:200]
    raise DesignError(f'{why}. Write each key once, as in: size = "25mm"')


def mended(data: bytes) -> str:
    """The file's text with its values quoted as TOML needs them, and its comments kept."""
    return _mend_lines(_decode(data).rstrip(_DOS_END_OF_FILE))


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
        before_any_comment = _HASH.split(line)[0]
        if _UNDECODED in before_any_comment:
            raise _not_unicode(number)
    return text


def _require_unicode(values: dict[str, Any], text: str) -> dict[str, Any]:
    """What follows a "#" may have turned out to be part of a value."""
    if _UNDECODED in repr(values):
        for number, line in enumerate(text.splitlines(), 1):
            if _UNDECODED in line and not line.lstrip().startswith("#"):
                raise _not_unicode(number)
    return values


def _not_unicode(line_number: int) -> DesignError:
    return DesignError(f"line {line_number} is not Unicode text. Save the file as UTF-8.")


def _without_comment(key: str, value: str) -> str:
    """A value that has no quotes, up to the "#" that starts its comment."""
    for mark in _HASH.finditer(value):
        before = value[: mark.start()].rstrip()
        if _starts_comment(key, before, value[mark.start() :]):
            return before
    return value


def _starts_comment(key: str, before: str, rest: str) -> bool:
    """Whether `rest`, which starts with "#", is a comment, and not a colour or "Room #1"."""
    if key in _FREE_TEXT_KEYS:
        return _starts_comment_in_free_text(key, before, rest)
    if key == "players":
        expects_colour = not before or before.endswith((",", "/", "=", ";"))
        if _COLOUR.match(rest) or (expects_colour and _HEX_DIGITS.match(rest)):
            return False
    if key in _NAMING_KEYS and before and not before.endswith(","):
        return not _NUMBER_AT_END.match(rest)
    return True


def _starts_comment_in_free_text(key: str, before: str, rest: str) -> bool:
    following = rest[1:2]
    if following.isdigit() or _NUMBER_AT_END.match(rest) or _COLOUR.match(rest):
        return False
    if not following.isalpha():
        return True
    if not before:
        return False
    raise DesignError(
        f"{key}: {quoted(rest)} could be part of the text, or a comment. "
        f'Put the text in quotes, as in: {key} = "Room #1"',
        key,
    )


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
    name = key.lower().replace("-", "_")
    value = assignment[2].strip()
    if value[0] in "[{":
        return f"{key} = {value}"
    if _is_toml(value) and not _is_windows_path(name, value):
        return f"{key} = {value}"
    in_quotes = _QUOTED.fullmatch(value)
    if in_quotes:
        return _quoted_line(key, in_quotes[1], in_quotes[2] or "")
    if value[0] in "\"'":
        return line
    bare = _without_comment(name, value)
    if not bare:
        return line
    return _quoted_line(key, bare, value.removeprefix(bare))


def _quoted_line(key: str, text: str, comment: str) -> str:
    return f"{key} = {json.dumps(text, ensure_ascii=False)}{_CONTROL_CHARACTER.sub('', comment)}"


def _is_windows_path(key: str, value: str) -> bool:
    """In "C:\\fonts\\new.ttf", TOML would read a form feed and a line break."""
    without_escapes = re.sub(r'\\[\\"]', "", value)
    if "\\" not in without_escapes:
        return False
    return key == "font" or (key in _PATH_KEYS and bool(_FILE_NAME.search(value)))


def _is_toml(value: str) -> bool:
    try:
        tomllib.loads(f"key = {value}")
    except ValueError:
        return False
    return True
