"""TOML as people really save it: any encoding, and values without their quotes."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from ...errors import DesignError, quoted
from ...text import decoded

_UNDECODED = "\ufffd"
_DOS_END_OF_FILE = "\x1a"
_ASSIGNMENT = re.compile(r"""\s*(\w[\w -]{0,60}?|"\d[^"]{0,60}")\s*=\s*(\S.*)""")
_FILE_NAME = re.compile(r"\.(?:svg|[ot]t[fc]|woff2?)\b", re.IGNORECASE)
FREE_TEXT_KEYS = ("title", "back")
_PATH_KEYS = ("fallback_font", "icons", "back")
_QUOTED = re.compile(r"""["“”„'‘’](.*?)["“”'‘’](\s*#.*)?""")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_LINE_END = re.compile(r"\r\n|\r|\n")

# From a key, and all that follows its "=" where that has no quotes, to the text of its value.
Unquoted = Callable[[str, str], str]


def parse(text: str, unquoted: Unquoted) -> dict[str, Any]:
    """The keys and values of a TOML file, or a DesignError that quotes the line at fault."""
    try:
        strict = mended(text, unquoted)
        return _require_unicode(tomllib.loads(strict), strict)
    except RecursionError:
        raise DesignError("its lists nest too deeply. Write them flat.") from None
    except ValueError as error:
        raise _bad_line(text, str(error)) from None


def _bad_line(text: str, why: str) -> DesignError:
    lines = _LINE_END.split(text.rstrip())
    place = re.search(r"at line (\d+)", why)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = f"line {number}, {quoted(lines[number - 1].strip())},"
    if why.startswith("Cannot "):  # overwrite a value, or declare a table twice
        return DesignError(f"{line} has a key that is given twice. Keep one.")
    return DesignError(
        f"{line} cannot be read. A design file is plain text with one setting to a line, such as: "
        "size = 25. Correct that line, or delete it."
    )


def text_of(data: bytes) -> tuple[str, set[str]]:
    """The text of a file, and the letters in it that were guessed from a code page."""
    whole = decoded(data)
    # A second editor may have added lines in a code page to a file in UTF-8.
    parts = [whole] if whole.is_unicode else list(map(decoded, data.splitlines(keepends=True)))
    text = "".join(part.text for part in parts)
    doubtful = "".join(part.text for part in parts if not part.is_unicode)
    guessed = {letter for letter in doubtful if not letter.isascii()}
    return text.lstrip("\ufeff").rstrip(_DOS_END_OF_FILE), guessed


def _require_unicode(values: dict[str, Any], text: str) -> dict[str, Any]:
    """A byte that cannot be read does no harm in a comment."""
    if _UNDECODED in repr(values):
        for number, line in enumerate(text.splitlines(), 1):
            if _UNDECODED in line and not line.lstrip().startswith("#"):
                raise DesignError(f"line {number} is not Unicode text. Save the file as UTF-8.")
    return values


def mended(text: str, unquoted: Unquoted) -> str:
    """With its values quoted as TOML needs them, and its comments kept."""
    lines = []
    in_long_string = False
    for line in _LINE_END.split(text):
        if _opens_or_closes_long_string(line):
            in_long_string = not in_long_string
            lines.append(line)
        elif in_long_string:
            lines.append(line)
        else:
            lines.append(_mend(line, unquoted))
    return "\n".join(lines)


def _opens_or_closes_long_string(line: str) -> bool:
    if line.lstrip().startswith("#"):
        return False
    triple_quotes = line.count('"""') + line.count("'''")
    return triple_quotes % 2 == 1


def _mend(line: str, unquoted: Unquoted) -> str:
    """Quote a value that TOML would refuse (25mm, 0,15, “raised”) or misread (a Windows path)."""
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        return line.strip()
    key = assignment[1].replace(" ", "_")
    name = key.lower().replace("-", "_")
    if re.match(r'"?\d', key):  # a value, in the table of pictures
        name = "icons"
    value = assignment[2].strip()
    if value[0] in "[{":
        return f"{key} = {value}"
    is_figures = name in FREE_TEXT_KEYS and value[0] in "+-0123456789"
    if is_toml(value) and not is_figures and not _is_windows_path(name, value):
        return f"{key} = {value}"
    in_quotes = _QUOTED.fullmatch(value)
    if in_quotes:
        return _quoted_line(key, in_quotes[1], in_quotes[2] or "")
    if value[0] in "\"'":
        return line
    bare = unquoted(name, value)
    if not bare:
        return line
    comment = re.search(r"\s*#.*", value.removeprefix(bare))
    return _quoted_line(key, bare, comment[0] if comment else "")


def _quoted_line(key: str, text: str, comment: str) -> str:
    return f"{key} = {json.dumps(text, ensure_ascii=False)}{_CONTROL_CHARACTER.sub('', comment)}"


def _is_windows_path(key: str, value: str) -> bool:
    """In "C:\\fonts\\new.ttf", TOML would read a form feed and a line break."""
    without_escapes = re.sub(r'\\[\\"]', "", value)
    if "\\" not in without_escapes:
        return False
    return key == "font" or (key in _PATH_KEYS and bool(_FILE_NAME.search(value)))


def is_toml(value: str) -> bool:
    """Whether TOML itself reads this after an "="."""
    try:
        tomllib.loads(f"key = {value}")
    except ValueError:
        return False
    return True
