"""STL: binary out; binary or ASCII in."""

import re
import struct
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import UnreadableError
from ..mesh import Array, Mesh
from .contents import (
    MOST_PLACED_MESHES,
    MOST_TRIANGLES_READ,
    Contents,
    Flaw,
    PlacedMesh,
    require_at_most,
)
from .stl_refusals import binary_refusal, text_refusal

_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_SOLID = re.compile(rb"(?:\xef\xbb\xbf)?\s*+solid[^\r\n]*", re.I)
_END = re.compile(rb"\s*+end\s?solid[^\r\n]*[\s\0\x1a]*+", re.I)
_LOOP = (
    rb"\s*+facet(?:\s++normal(?:\s++\S++){3})?\s++outer\s++loop"
    + rb"\s++vertex\s++(\S++)\s++(\S++)\s++(\S++)" * 3
    + rb"\s++end\s?loop"
)
_FACET = re.compile(_LOOP + rb"\s++end\s?facet(?![ \t]++(?!facet|end)\S)", re.I)
# PrusaSlicer passes over the rest of the line after these two keywords.
_WORDY_FACET = re.compile(_LOOP + rb"[^\r\n]*+\s++end\s?facet[^\r\n]*+", re.I)


def write(instances: Sequence[tuple[Mesh, float, float]]) -> bytes:
    """Meshes, each moved by x and y."""
    records = np.zeros(sum(len(mesh.faces) for mesh, _, _ in instances), _RECORD)
    distinct = {mesh for mesh, _, _ in instances}
    normals = {mesh: mesh.normals for mesh in distinct}
    corners = {mesh: mesh.corners for mesh in distinct}
    start = 0
    for mesh, x, y in instances:
        own = records[start : start + len(mesh.faces)]
        own["normal"] = normals[mesh]
        own["corners"] = corners[mesh] + np.array([x, y, 0])
        start += len(mesh.faces)
    header = b"tentiles, in millimetres".ljust(80)
    return b"".join([header, struct.pack("<I", len(records)), records.data])


def binary_corners(data: bytes) -> Array:
    """The (m, 3, 3) corners of a binary STL's triangles."""
    return np.frombuffer(data, _RECORD, offset=84)["corners"]


def read(path: Path) -> Contents:
    """Only corners that are exactly equal become one vertex."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(1024)
    count = struct.unpack_from("<I", head, 80)[0] if len(head) >= 84 else None
    # The size decides, since binary headers often begin with "solid" too.
    if count is not None and size == 84 + 50 * count:
        require_at_most(count, MOST_TRIANGLES_READ, "triangles")
        mesh = Mesh.welded(binary_corners(path.read_bytes()))
        flaws = _refusals("unloadable", binary_refusal(head))
        return Contents((PlacedMesh(mesh),), flaws=flaws, is_one_mesh=True)
    has_binary_head = b"\0" in head.rstrip(b"\0")[:84] or (count and count < 1 << 24)
    if _SOLID.match(head) and not has_binary_head:
        data = path.read_bytes()
        solids, flaws = _text_solids(data)
        flaws += _refusals("malformed-stl", text_refusal(data, sum(map(len, solids))))
        meshes = tuple(map(PlacedMesh, _text_meshes(solids)))
        return Contents(meshes, flaws=flaws, is_one_mesh=True)
    why = f"it is damaged or not an STL: it has {size:,} bytes"
    if count is not None:
        why += f", and its header counts {count:,} triangles, which take {84 + 50 * count:,}"
    raise UnreadableError("unreadable", why)


def _refusals(rule: str, cause: str | None) -> tuple[Flaw, ...]:
    return (Flaw(rule, cause, is_harmless=False),) if cause else ()


def _text_meshes(solids: list[Array]) -> list[Mesh]:
    meshes = [Mesh.welded(corners) for corners in solids if len(corners)]
    # Some programs write one solid for each body, and others one for each patch of a surface.
    if len(meshes) < 2 or all(map(_is_closed, meshes)):
        return meshes
    return [Mesh.welded(np.concatenate(solids))]


def _text_solids(data: bytes) -> tuple[list[Array], tuple[Flaw, ...]]:
    """The corners of the triangles between each `solid` and its `endsolid`, and any flaw."""
    solids = []
    flaws: tuple[Flaw, ...] = ()
    at = 0
    triangles = 0
    while at < len(data):
        start = _SOLID.match(data, at)
        if not start:
            raise _bad_text(data, at, "a solid should start")
        numbers = array("d")
        at = start.end()
        while facet := _FACET.match(data, at) or _WORDY_FACET.match(data, at):
            if facet.re is _WORDY_FACET and not flaws:
                line = data.count(b"\n", 0, facet.end()) + 1
                detail = f"words follow endloop or endfacet, first in the facet up to line {line}"
                flaws = (Flaw("malformed-stl", detail),)
            try:
                numbers.extend(map(float, facet.groups()))
            except ValueError:
                why = "a facet with a vertex that is not a number starts"
                raise _bad_text(data, at, why) from None
            at = facet.end()
            triangles += 1
            require_at_most(triangles, MOST_TRIANGLES_READ, "triangles")
        end = _END.match(data, at)
        if not end:
            why = "it is cut short or malformed: a whole facet or endsolid should follow"
            raise _bad_text(data, at, why)
        solids.append(np.frombuffer(numbers).reshape(-1, 3, 3))
        require_at_most(len(solids), MOST_PLACED_MESHES, "solids")
        at = end.end()
    return solids, flaws


def _is_closed(mesh: Mesh) -> bool:
    starts = mesh.faces.ravel().astype(np.int64)
    ends = np.roll(mesh.faces, -1, axis=1).ravel().astype(np.int64)
    return np.array_equal(np.sort(starts << 32 | ends), np.sort(ends << 32 | starts))


def _bad_text(data: bytes, at: int, why: str) -> UnreadableError:
    line = data.count(b"\n", 0, at) + 1
    return UnreadableError("unreadable", f"{why} after line {line}")
