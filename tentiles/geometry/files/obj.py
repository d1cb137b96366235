"""OBJ: its vertices and faces, as they are written."""

import re
from array import array
from pathlib import Path

import numpy as np

from ...errors import UnreadableError
from ...text import decoded
from ..mesh import Array, Mesh
from .contents import (
    MOST_TRIANGLES_READ,
    MOST_VERTICES_READ,
    Contents,
    Flaw,
    PlacedMesh,
    require_at_most,
)
from .polygons import triangulated

_STATEMENT = re.compile(r"(?:^|(?<=\r))[ \t]*+([vf])[ \t]++([^\r\n]*+)", re.MULTILINE)
_CONTINUATION = re.compile(r"\\\r?\n")
_COMMENT = re.compile(r"#[^\r\n]*+")
_SOME_LINES = re.compile(r".{1,500000}+[^\r\n]*+", re.DOTALL)
_MOST_SIDES = 4  # of a face that PrusaSlicer loads


def read(path: Path) -> Contents:
    """As one mesh, whatever its objects and groups. No file of materials is opened.

    As in an STL, only corners that are exactly equal become one vertex.
    """
    text = decoded(path.read_bytes()).text
    if "\0" in text:
        raise UnreadableError("unreadable", "it is damaged or not a 3D OBJ: it is not text")
    text = _COMMENT.sub("", _CONTINUATION.sub(" ", text))
    _require_within_limits(text)
    vertices, corners, sides = _faces_in(text)
    written = triangulated(vertices, corners, sides)
    mesh = Mesh.welded(written.corners)
    has_seams = len(mesh.vertices) < np.count_nonzero(np.bincount(corners))
    placed = PlacedMesh(mesh, unjoined=written if has_seams else None)
    most = sides.max(initial=0)
    why = f"it has a face of {most} sides, and PrusaSlicer loads none of more than {_MOST_SIDES}"
    flaws = (Flaw("unloadable", why, is_harmless=False),) if most > _MOST_SIDES else ()
    return Contents((placed,), flaws=flaws, is_one_mesh=True, is_welded_by_slicer=False)


def _require_within_limits(text: str) -> None:
    """By counting the words of each line, which is far quicker than reading their numbers."""
    vertices = triangles = 0
    for lines in _SOME_LINES.finditer(text):
        letters = np.frombuffer(f"\n{lines[0]}\n".encode(errors="replace"), np.uint8)
        is_blank = letters <= ord(" ")
        is_break = (letters == ord("\n")) | (letters == ord("\r"))
        is_mark = is_break.copy()  # a line break, or the first letter of a word
        is_mark[1:] |= is_blank[:-1] & ~is_blank[1:]
        marks = np.flatnonzero(is_mark)
        breaks = np.flatnonzero(is_break[marks])
        words = np.diff(breaks) - 1
        firsts = marks[breaks[:-1] + 1]
        keywords = np.where(is_blank.take(firsts + 1, mode="clip"), letters[firsts], 0)
        vertices += int(np.count_nonzero(keywords == ord("v")))
        triangles += int((words[keywords == ord("f")] - 3).clip(0).sum())
        require_at_most(triangles, MOST_TRIANGLES_READ, "triangles")
        require_at_most(vertices, MOST_VERTICES_READ, "vertices")


def _faces_in(text: str) -> tuple[Array, Array, Array]:
    """The arguments of `triangulated`."""
    coordinates = array("d")
    corners = array("q")
    sides = array("q")
    for statement in _STATEMENT.finditer(text):
        kind, rest = statement.groups()
        words = rest.split()
        try:
            if len(words) < 3:
                raise ValueError
            if kind == "v":
                coordinates.extend(map(float, words[:3]))
            else:
                corners.extend(_indices(words, len(coordinates) // 3))
                sides.append(len(words))
        except (ValueError, OverflowError):
            line = text.count("\n", 0, statement.start()) + 1
            what = "three numbers" if kind == "v" else "the numbers of three or more vertices"
            raise UnreadableError("unreadable", f"line {line} should have {what}") from None
    vertices = np.array(coordinates).reshape(-1, 3)
    highest = max(corners, default=0)
    if highest > len(vertices):
        why = f"a face names vertex {highest:,}, and there are only {len(vertices):,}"
        raise UnreadableError("unreadable", why)
    return vertices, np.array(corners) - 1, np.array(sides)


def _indices(words: list[str], vertices: int) -> list[int]:
    """A face's vertices, from 1. A negative one counts back from its line. Raises ValueError."""
    written = (int(word.partition("/")[0]) for word in words)
    indices = [index if index >= 0 else index + vertices + 1 for index in written]
    if min(indices) < 1:
        raise ValueError
    return indices
