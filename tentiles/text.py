"""Users' text: from the bytes of a file, and into file names that are safe on every system."""

import logging
import os
import re
import unicodedata
from typing import NamedTuple

from .errors import WrongValue, quoted, refusal

_NARROW = ["utf-8", "cp1252", "windows-1252"]  # bs4 knows the code page by both names
_LONGEST = 100  # bytes
_LONGEST_TEXT = 200
_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"  # no file on Windows may have these names

# bs4 logs each byte that it replaces, which callers see for themselves as U+FFFD.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Decoded(NamedTuple):
    """A file's text. A byte that no encoding explains is U+FFFD."""

    text: str
    is_unicode: bool  # or else in a code page, which cannot be told from another


def decoded(data: bytes, declared: str | None = None) -> Decoded:
    """By its byte order mark, as `declared`, as UTF-8, or else in Windows' Western code page."""
    is_wide = b"\0" in data[:4]
    if data.isascii() and not is_wide and not declared:  # most files, and bs4 is slow to import
        return Decoded(data.decode(), is_unicode=True)
    from bs4 import UnicodeDammit

    if is_wide:  # UTF-16 with no mark would pass for UTF-8
        unmarked = "utf-16-be" if data[0] == 0 else "utf-16-le"
        found = UnicodeDammit(data, user_encodings=[unmarked], exclude_encodings=_NARROW)
    else:
        found = UnicodeDammit(data, user_encodings=[declared or "utf-8", *_NARROW])
    if found.detector.chardet_encoding:  # a guess, which bs4 makes only where chardet is installed
        return Decoded(data.decode(errors="replace"), is_unicode=True)
    return Decoded(found.unicode_markup or "", str(found.original_encoding).startswith("utf"))


def file_stem(name: str, *, with_signs: bool = False) -> str:
    """Letters, digits and underscores. Hyphens are kept for suffixes.

    `with_signs` also keeps the accents and vowel signs that are characters of their own.
    """

    def is_kept(character: str) -> bool:
        is_sign = unicodedata.category(character) in ("Mn", "Mc")
        return character.isalnum() or (with_signs and is_sign)

    plain = unicodedata.normalize("NFKC", name).casefold()
    spaced = "".join(character if is_kept(character) else " " for character in plain)
    return "_".join(spaced.split()).encode()[:_LONGEST].decode(errors="ignore")


def safe_name(text: str) -> str:
    """A piece's name that can be a file's on every system."""
    parts = (file_stem(part, with_signs=True) for part in text.split("-"))
    stem = "-".join(filter(None, parts))
    stem = re.sub(r"-(marks\d*)$", r"_\1", stem)  # that ending is for the STL of a piece's marks
    return f"{stem}_piece" if re.fullmatch(_DEVICE, stem) else stem


def read_text(given: str) -> str:
    """A text as a piece shows it: `\\n` starts a line, and no line has spaces at its ends."""
    lines = given.replace("\\n", "\n").replace("\t", " ").splitlines()
    text = unicodedata.normalize("NFC", "\n".join(map(str.strip, lines)).strip())
    if len(text) > _LONGEST_TEXT:
        raise WrongValue(f"it has {len(text)} characters. Use up to {_LONGEST_TEXT}.")
    if re.search("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise WrongValue(f"{quoted(text)} holds a control character. Type it again.")
    return text


def require_writable(stem: str, field: str) -> None:
    """Refuse a name that the system's locale has no bytes for."""
    try:
        os.fsencode(stem)
    except UnicodeEncodeError:
        raise refusal(
            field,
            f"{quoted(stem)} cannot be part of a file name while the locale is not UTF-8. "
            "Set the environment variable PYTHONUTF8=1, or use only the letters A to Z.",
        ) from None


def expand_home(path: str | os.PathLike[str]) -> str:
    """With the home folder for a leading ~. Unlike Path's, it leaves an unknown user's as it is."""
    return os.path.expanduser(path)  # noqa: PTH111
