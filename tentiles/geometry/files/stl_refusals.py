"""Why PrusaSlicer would not load an STL that we can read. Its reader is stricter than most."""

import re

import numpy as np

_PROBED = slice(80, 208)  # it takes a file for binary if one of these bytes is above 127
_LINES_PER_FACET = 7  # it counts a text's lines to learn how many facets to read
_LONGEST_LINE = 99  # bytes; it counts a longer one as several
_SHORTEST_LINE = 5  # that it counts
_NUMBER = rb"[-+]?(?:[\d.]++(?:[eE][-+]?\d++)?|(?i:nan|inf(?:inity)?))"
_FACET = re.compile(
    rb"(?:\s*+endsolid[^\n]*+)?(?:\s*+solid[^\n]*+)?"
    rb"\s*+facet\s++normal(?:\s++\S{1,31}+){3}\s++outer\s++loop"
    rb"(?:\s++vertex(?:\s++" + _NUMBER + rb"){3}){3}"
    rb"\s++endloop(?=\s)[^\n]*+\n\s*+endfacet(?=\s)[^\n]*+\n?"
)
_ANOTHER_FACET = re.compile(rb"(?im)^[ \t]*+(?:facet|vertex)\s")
_WORD = re.compile(rb"\S++")
_KEYWORDS = b"solid facet normal outer loop vertex endloop endfacet endsolid".split()


def binary_refusal(head: bytes) -> str | None:
    """The cause, from the start of a binary STL."""
    if head[_PROBED].isascii() and len(head) > _PROBED.stop:
        return "PrusaSlicer takes this binary STL for text, as it may if the normals are left at 0"
    return None


def text_refusal(data: bytes, facets: int) -> str | None:
    """The cause, for a text STL with so many facets."""
    cause = _cause(data, facets) if facets else None
    return cause and f"PrusaSlicer cannot load this text STL: {cause}"


def _cause(data: bytes, facets: int) -> str | None:
    if data.startswith(b"\xef\xbb\xbf"):
        return "it begins with a byte-order mark"
    if not data[_PROBED].isascii():
        return "a name near its start has a letter beyond ASCII, so it is taken for binary"
    if b"\n" not in data.rstrip():
        return "its lines end in a carriage return alone"
    stop = 0
    while facet := _FACET.match(data, stop):
        stop = facet.end()
    if not stop or _ANOTHER_FACET.search(data, stop):
        line = data.count(b"\n", 0, stop) + 1
        return f"from line {line}, {_misspelling(data[stop : stop + 1000])}"
    counted = (_lines_counted(data) + 1) // _LINES_PER_FACET
    if counted != facets:
        return (
            f"by its lines it counts {counted:,} facets, and there are {facets:,}. Each takes "
            f"{_LINES_PER_FACET} lines of under {_LONGEST_LINE} characters, with none between"
        )
    return None


def _misspelling(text: bytes) -> str:
    for word in _WORD.findall(text):
        if word.lower() in _KEYWORDS and word not in _KEYWORDS:
            return f'"{word.decode()}" is not in small letters'
    return (
        'a facet is not written as "facet normal X Y Z", "outer loop", three of "vertex X Y Z", '
        '"endloop" and "endfacet", each on its own line'
    )


def _lines_counted(data: bytes) -> int:
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    whole, rest = np.divmod(np.diff(ends, prepend=-1, append=len(data) - 1), _LONGEST_LINE)
    headings = data.startswith(b"solid") + data.count(b"\nsolid") + data.count(b"\nendsolid")
    return int(whole.sum() + np.count_nonzero(rest >= _SHORTEST_LINE)) - headings
