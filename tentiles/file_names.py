"""Make users' words into file names that are safe on every system."""

import os
import unicodedata

from .errors import quoted, refusal

_LONGEST = 100  # bytes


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
