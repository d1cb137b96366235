"""STL: binary out; binary or ASCII in."""

import re
import struct
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import UnreadableError
from ..geometry.mesh import Array, Mesh
from .contents import MOST_PARTS, MOST_TRIANGLES, Contents, Part, require_at_most

_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_SOLID = re.compile(rb"(?:\xef\xbb\xbf)?\s*+solid[^\r\n]*", re.I)
_END = re.compile(rb"\s*+end\s?solid[^\r\n]*[\s\0\x1a]*+", re.I)
_FACET = re.compile(
    rb"\s*+facet(?:\s++normal(?:\s++\S++){3})?\s++outer\s++loop"
    + rb"\s++vertex\s++(\S++)\s++(\S++)\s++(\S++)" * 3
    + rb"\s++end\s?loop\s++end\s?facet",
    re.I,
)


def write(instances: Sequence[tuple[Mesh, float, float]]) -> bytes:
    """Meshes, each moved by x and y."""
    records = np.zeros(sum(len(mesh.faces) for mesh, _, _ in instances), _RECORD)
    shapes = {mesh: (mesh.normals, mesh.corners) for mesh in {mesh for mesh, _, _ in instances}}
    start = 0
    for mesh, x, y in instances:
        (normals, corners), own = shapes[mesh], records[start : start + len(mesh.faces)]
        own["normal"], own["corners"] = normals, corners + np.array([x, y, 0])
        start += len(mesh.faces)
    return b"".join(
        [b"tentiles, in millimetres".ljust(80), struct.pack("<I", len(records)), records.data]
    )


def binary_corners(data: bytes) -> Array:
    return np.frombuffer(data, _RECORD, offset=84)["corners"]


def read(path: Path) -> Contents:
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(1024)
    count = struct.unpack_from("<I", head, 80)[0] if len(head) >= 84 else None
    # The size decides, since binary headers often begin with "solid" too.
    if count is not None and size == 84 + 50 * count:
        require_at_most(count, MOST_TRIANGLES, "triangles")
        return Contents((Part(Mesh.welded(binary_corners(path.read_bytes()))),))
    if (
        _SOLID.match(head)
        and b"\0" not in head.rstrip(b"\0")[:84]
        and not (count and count < 1 << 24)
    ):
        return Contents(tuple(map(Part, _text_meshes(path.read_bytes()))))
    if head.startswith(b"version https://git-lfs"):
        raise UnreadableError(
            "unreadable", "it is a Git LFS pointer: check the repository out with LFS"
        )
    if count is None:
        raise UnreadableError("unreadable", f"{size} bytes are too few for an STL")
    raise UnreadableError(
        "unreadable",
        f"its header counts {count:,} triangles, and there are bytes for {(size - 84) / 50:,.1f}",
    )


def _text_meshes(data: bytes) -> list[Mesh]:
    solids, at, total = [], 0, 0
    while at < len(data):
        if not (start := _SOLID.match(data, at)):
            raise _bad_text(data, at, "a solid should start")
        numbers, at = array("d"), start.end()
        while facet := _FACET.match(data, at):
            try:
                numbers.extend(map(float, facet.groups()))
            except ValueError:
                raise _bad_text(
                    data, at, "a facet with a vertex that is not a number starts"
                ) from None
            at, total = facet.end(), total + 1
            require_at_most(total, MOST_TRIANGLES, "triangles")
        if not (end := _END.match(data, at)):
            raise _bad_text(
                data, at, "it is cut short or malformed: a whole facet or endsolid should follow"
            )
        solids.append(np.frombuffer(numbers).reshape(-1, 3, 3))
        require_at_most(len(solids), MOST_PARTS, "solids")
        at = end.end()
    meshes = [Mesh.welded(corners) for corners in solids if len(corners)]
    # Some programs write one solid for each part, and others one for each patch of a surface.
    return (
        meshes
        if len(meshes) < 2 or all(map(_is_closed, meshes))
        else [Mesh.welded(np.concatenate(solids))]
    )


def _is_closed(mesh: Mesh) -> bool:
    starts, ends = (
        mesh.faces.ravel().astype(np.int64),
        np.roll(mesh.faces, -1, axis=1).ravel().astype(np.int64),
    )
    return np.array_equal(np.sort(starts << 32 | ends), np.sort(ends << 32 | starts))


def _bad_text(data: bytes, at: int, why: str) -> UnreadableError:
    line = data.count(b"\n", 0, at) + 1
    return UnreadableError("unreadable", f"{why} after line {line}")
