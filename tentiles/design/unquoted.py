"""Where a value that has no quotes ends: a "#" may start a comment, a colour or "Room #1".

Releases 1.0.0 and 1.1.0 judged that differently. A file is read as its version was, and gets a
remark where another reading is possible too.
"""

import re
import tomllib

from ..errors import DesignError, quoted
from .lenient_toml import FREE_TEXT_KEYS, is_toml
from .parameters import PARAMETERS

_HASH = re.compile(r"(?<!\S)#")
_COMMENT_OF_VERSION_1 = re.compile(r"(?<!\S)#(?![0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/]|$)).*")
_BETWEEN_SPACES = re.compile(r"\s#\s.*")
_COLOUR = re.compile(r"#(?:[0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/#]|$))")
_HEX_DIGITS = re.compile(r"#[0-9A-Fa-f]{3,8}\b")
_NUMBER_AT_END = re.compile(r"# ?\d+\s*(?:[,;=#]|$)")
_NAMING_KEYS = ("players", "values", "font", "fallback_font")
_SINCE_VERSION_2 = ("back", "fallback_font")


class UnquotedReader:
    """Reads the values of one file, whose version is None if it gives none."""

    def __init__(self, version: int | None) -> None:
        self.remarks: dict[str, str] = {}
        self._version = version

    def __call__(self, key: str, written: str) -> str:
        """The first reading that the key allows."""
        readings = list(dict.fromkeys(filter(None, self._readings(key, written))))
        allowed = [reading for reading in readings if _is_allowed(key, reading)]
        if len(allowed) > 1:
            self.remarks[key] = (
                f"{key}: {quoted(written)} is read as {quoted(allowed[0])}. "
                f"If you mean {quoted(allowed[1])}, put that in quotes."
            )
        return next(iter(allowed or readings), "")

    def _readings(self, key: str, written: str) -> list[str]:
        """The likeliest first."""
        is_old = self._version in (None, 1, 2)
        if key in FREE_TEXT_KEYS and is_toml(written):
            [number] = tomllib.loads(f"key = {written}").values()
            figures = written.partition("#")[0].strip()
            return [str(number), figures] if is_old and isinstance(number, int) else [figures]
        first = _COMMENT_OF_VERSION_1.sub("", written).strip()
        second = _as_in_version_2(key, written, keeps_words=False)
        third = _BETWEEN_SPACES.sub("", second).strip()
        longest = _as_in_version_2(key, written, keeps_words=True)
        if self._version == 2 or (is_old and key in _SINCE_VERSION_2):
            return [second, third, first, longest]
        if self._version == 1:
            return [first, third, second, longest]
        return [third, second, first, longest]


def _is_allowed(key: str, reading: str) -> bool:
    try:
        if key in PARAMETERS and key != "icons":  # one line of its table is not all of it
            PARAMETERS[key].read(reading)
    except DesignError:
        return False
    return True


def _as_in_version_2(key: str, written: str, *, keeps_words: bool) -> str:
    """With `keeps_words`, the "#winning" of "Team #winning" is text."""
    for mark in _HASH.finditer(written):
        before = written[: mark.start()].rstrip()
        rest = written[mark.start() :]
        is_word = key in FREE_TEXT_KEYS and rest[1:2].isalpha() and (keeps_words or not before)
        if not is_word and _starts_comment(key, before, rest):
            return before
    return written


def _starts_comment(key: str, before: str, rest: str) -> bool:
    """Whether `rest`, which starts with "#", is a comment, and not a colour or a number."""
    if key in FREE_TEXT_KEYS:
        return not (rest[1:2].isdigit() or _NUMBER_AT_END.match(rest) or _COLOUR.match(rest))
    if key == "players":
        expects_colour = not before or before.endswith((",", "/", "=", ";"))
        if _COLOUR.match(rest) or (expects_colour and _HEX_DIGITS.match(rest)):
            return False
    if key in _NAMING_KEYS and before and not before.endswith(","):
        return not _NUMBER_AT_END.match(rest)
    return True
