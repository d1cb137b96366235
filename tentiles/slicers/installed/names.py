"""Matching what people type, and what slicers write, to the names of printers."""

import re

from ...kinds import folded

_WORD = re.compile(r"\d+\.\d+|[^\W_]+|\+")
_DIAMETER = re.compile(r"\d\.\d+(?=\s*(mm)?\s*(hf)?\s*nozzle)", re.IGNORECASE)
_NOZZLE = re.compile(rf"{_DIAMETER.pattern}|\b(mm\s*)?nozzle", re.IGNORECASE)


def nozzle_in(name: str) -> float | None:
    """The diameter that a printer preset's name gives."""
    diameter = _DIAMETER.search(name)
    return float(diameter[0]) if diameter else None


def model_in(name: str) -> str:
    """A printer preset's name, less its nozzle."""
    return _NOZZLE.sub("", name).rstrip(" ()")


def words_of(text: str) -> list[str]:
    """Without letter case and punctuation."""
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=0\.\d)", " ", folded(text)))


def is_same(name: str, other: str) -> bool:
    """Whether they differ only in letter case, spaces and punctuation."""
    return "".join(words_of(name)) == "".join(words_of(other))


def without_nozzle(name: str) -> str:
    """What the presets for one printer's nozzles have in common."""
    return " ".join(words_of(model_in(name)))


def has_all(text: str, wanted: str, *, whole: bool) -> bool:
    """Whether `text` has every wanted word: "ender3" is in "Ender-3", but "k1" is not all "K1C"."""
    words = words_of(text)
    if not whole:
        return all(word in "".join(words) for word in words_of(wanted))
    runs = set()
    for first in range(len(words)):
        runs |= {"".join(words[first:end]) for end in range(first + 1, len(words) + 1)}
    return runs.issuperset(words_of(wanted))
