"""OBJ and PLY, which trimesh reads with its mending off. Their polygons become triangles."""

import io
import re
import warnings
from pathlib import Path

import numpy as np

from ...errors import UnreadableError
from ...text import decoded
from ..mesh import Array, Mesh
from .contents import MOST_TRIANGLES_READ, Contents, Flaw, PlacedMesh, require_at_most

_MOST_VERTICES = 3 * MOST_TRIANGLES_READ
_STATEMENT = re.compile(r"(?:^|(?<=\r))[ \t]*+([vf])[ \t]++([^#\r\n]*+)", re.MULTILINE)
_CONTINUATION = re.compile(r"\\\r?\n")
_ELEMENT = re.compile(rb"^element\s+(\S+)\s+(\d{1,30})\s*$", re.MULTILINE)
_LONGEST_HEADER = 1 << 16
_MOST_SIDES = 4  # of a face that PrusaSlicer loads


def read_obj(path: Path) -> Contents:
    """As one mesh, whatever its objects and groups. No file of materials is opened."""
    text = decoded(path.read_bytes()).text
    if "\0" in text:
        raise UnreadableError("unreadable", "it is damaged or not a 3D OBJ: it is not text")
    plain, sides = _plain_obj(text)
    corners = _corners(plain, "obj", "it is damaged") if sides else np.zeros((0, 3, 3))
    if sides <= _MOST_SIDES:
        return _contents(corners)
    why = f"it has a face of {sides} sides, and PrusaSlicer loads none of more than {_MOST_SIDES}"
    return _contents(corners, Flaw("unloadable", why, is_harmless=False))


def _plain_obj(text: str) -> tuple[bytes, int]:
    """Just its vertices and faces, and the most sides that a face has.

    trimesh would pass over an indented line or a face of two corners, and counts a negative
    index from the end of the file, where the format counts from the face's own line.
    """
    plain = io.BytesIO()
    vertices = triangles = most_sides = highest = 0
    text = _CONTINUATION.sub(" ", text)
    for statement in _STATEMENT.finditer(text):
        kind, rest = statement.groups()
        words = rest.split()
        try:
            if len(words) < 3:
                raise ValueError
            if kind == "v":
                vertices += 1
                numbers: list[float] = [float(word) for word in words[:3]]
            else:
                numbers = [*_indices(words, vertices)]
                triangles += len(words) - 2
                most_sides = max(most_sides, len(words))
                highest = max(highest, *map(int, numbers))
        except ValueError:
            line = text.count("\n", 0, statement.start()) + 1
            what = "three numbers" if kind == "v" else "the numbers of three or more vertices"
            raise UnreadableError("unreadable", f"line {line} should have {what}") from None
        require_at_most(triangles, MOST_TRIANGLES_READ, "triangles")
        require_at_most(vertices, _MOST_VERTICES, "vertices")
        plain.write(f"{kind} {' '.join(map(str, numbers))}\n".encode())
    if highest > vertices:
        why = f"a face names vertex {highest:,}, and there are only {vertices:,}"
        raise UnreadableError("unreadable", why)
    return plain.getvalue(), most_sides


def _indices(words: list[str], vertices: int) -> list[int]:
    """A face's vertices, counted from 1. Raises ValueError."""
    written = (int(word.partition("/")[0]) for word in words)
    indices = [own if own >= 0 else own + vertices + 1 for own in written]
    if min(indices) < 1:
        raise ValueError
    return indices


def read_ply(path: Path) -> Contents:
    """Text or binary. A cloud of points has no triangles."""
    with path.open("rb") as file:
        header, end, _ = file.read(_LONGEST_HEADER).partition(b"end_header")
    if not end or b"ply" not in header[:8].lower():
        raise UnreadableError("unreadable", "it is damaged or not a PLY: it has no header")
    counts = {name: int(count) for name, count in _ELEMENT.findall(header)}
    faces = counts.get(b"face", 0)
    require_at_most(faces, MOST_TRIANGLES_READ, "triangles")
    require_at_most(max(counts.values(), default=0), _MOST_VERTICES, "vertices")
    if not faces:
        return Contents(())
    cause = "it is damaged or cut short"
    if b"format binary" in header:
        cause += ", or its faces differ in their number of sides, which is read only in a text PLY"
    data = path.read_bytes()
    if b"format ascii" in header and data.rstrip().count(b"\n", len(header)) < sum(counts.values()):
        raise UnreadableError(
            "unreadable", "it is cut short: it has fewer lines than its header counts"
        )
    corners = _corners(data, "ply", cause)
    require_at_most(len(corners), MOST_TRIANGLES_READ, "triangles")
    return _contents(corners)


def _corners(data: bytes, kind: str, cause: str) -> Array:
    """Raises UnreadableError with the `cause`."""
    import trimesh

    options = {"process": False, "skip_materials": True, "fix_texture": False}
    try:
        with warnings.catch_warnings(action="ignore"):
            scene = trimesh.load_scene(io.BytesIO(data), kind, **options)  # type: ignore[arg-type]
            [mesh] = scene.geometry.values()
            if mesh.faces.min() < 0:
                raise IndexError
            return np.asarray(mesh.vertices, dtype=np.float64)[np.asarray(mesh.faces)]
    except MemoryError:
        raise
    except Exception:  # trimesh has no error of its own, and a damaged file raises any
        raise UnreadableError("unreadable", cause) from None


def _contents(corners: Array, *flaws: Flaw) -> Contents:
    """As in an STL, only corners that are exactly equal become one vertex."""
    return Contents((PlacedMesh(Mesh.welded(corners)),), flaws=flaws, is_one_mesh=True)
