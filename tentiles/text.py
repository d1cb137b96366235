"""The one place where the bytes of a user's file become text."""

import logging
from typing import NamedTuple

_NARROW = ["utf-8", "cp1252", "windows-1252"]  # bs4 knows the code page by both names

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
    return Decoded(found.unicode_markup or "", str(found.original_encoding).startswith("utf"))
