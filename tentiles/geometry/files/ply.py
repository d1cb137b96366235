"""PLY, text or binary, with faces of any number of sides or with strips of triangles.

trimesh reads neither strips, nor a binary file whose faces differ in their number of sides.
"""

import re
import struct
from array import array
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import UnreadableError
from ..mesh import Array, Mesh
from ..raster import runs
from .contents import MOST_TRIANGLES_READ, MOST_VERTICES_READ, Contents, PlacedMesh, require_at_most
from .polygons import triangulated

_LONGEST_HEADER = 1 << 16
_HEADER = re.compile(rb".{0,5}ply.*?[\r\n]\s*end_header[ \t]*(?:\r\n|\n|\r)?", re.I | re.DOTALL)
_CODES = {  # of the struct module
    name: code
    for names, code in (
        *(("char int8", "b"), ("uchar uint8", "B"), ("short int16", "h"), ("ushort uint16", "H")),
        *(("int int32", "i"), ("uint uint32", "I"), ("int64", "q"), ("uint64", "Q")),
        *(("float16", "e"), ("float float32", "f"), ("double float64", "d")),
    )
    for name in names.split()
}
_BYTE_ORDERS = {"binary_little_endian": "<", "binary_big_endian": ">"}
_INDEX_NAMES = ("vertex_indices", "vertex_index")


class _Property(NamedTuple):
    name: str
    value: struct.Struct
    length: struct.Struct | None  # of the number in front, if it is a list


class _Element(NamedTuple):
    rows: int
    properties: list[_Property]


class _Column(NamedTuple):
    """One property of all the rows of an element."""

    values: Array  # row after row
    lengths: Array  # how many values each row has


def read(path: Path) -> Contents:
    """A cloud of points has no triangles. Only corners that are exactly equal become one vertex."""
    with path.open("rb") as file:
        header = _HEADER.match(file.read(_LONGEST_HEADER))
        if not header:
            raise UnreadableError("unreadable", "it is damaged or not a PLY: it has no header")
        try:
            is_text, elements = _declared(header[0])
            if not any(elements[name].rows for name in elements.keys() & {"face", "tristrips"}):
                return Contents(())
            file.seek(header.end())
            # The numbers of a text are read as a binary file that has only doubles.
            data = np.fromstring(file.read(), sep=" ").tobytes() if is_text else file.read()
            with np.errstate(invalid="ignore"):
                mesh = _mesh_of(_columns(data, elements))
        except (ValueError, LookupError, OverflowError, struct.error):
            raise UnreadableError("unreadable", "it is damaged or cut short") from None
    return Contents((PlacedMesh(Mesh.welded(mesh.corners)),), is_one_mesh=True)


def _declared(header: bytes) -> tuple[bool, dict[str, _Element]]:
    """Whether the file is text, and its elements by name."""
    lines = [line.decode("latin-1").lower().split() for line in header.splitlines()]
    [form] = (words[1] for words in lines if words[:1] == ["format"])

    def number(kind: str) -> struct.Struct:
        return struct.Struct("d" if form == "ascii" else _BYTE_ORDERS[form] + _CODES[kind])

    elements = {}
    properties: list[_Property] = []
    for words in lines:
        match words:
            case ["element", name, rows]:
                if name == "face":
                    require_at_most(int(rows), MOST_TRIANGLES_READ, "triangles")
                require_at_most(int(rows), MOST_VERTICES_READ, "vertices")
                properties = []
                elements[name] = _Element(int(rows), properties)
            case ["property", "list", length, kind, name]:
                properties.append(_Property(name, number(kind), number(length)))
            case ["property", kind, name, *_]:
                properties.append(_Property(name, number(kind), None))
    return form == "ascii", elements


def _columns(data: bytes, elements: dict[str, _Element]) -> dict[tuple[str, str], _Column]:
    """Those that make the shape, by the names of their element and property."""
    columns = {}
    start = 0
    for name, element in elements.items():
        if not (element.rows and element.properties):
            continue
        places = _row_starts(data, start, element)
        for field in element.properties:
            lengths = np.ones(element.rows, dtype=np.int64)
            if field.length:
                lengths = _numbers_at(data, places, field.length).astype(np.int64)
                places = places + field.length.size
            if field.name in ("x", "y", "z", *_INDEX_NAMES):
                require_at_most(int(lengths.sum()), 2 * MOST_VERTICES_READ, "corners")
                row, step = runs(lengths)
                values = _numbers_at(data, places[row] + step * field.value.size, field.value)
                columns[name, field.name] = _Column(values, lengths)
            places = places + lengths * field.value.size
        start = int(places[-1])
    return columns


def _row_starts(data: bytes, start: int, element: _Element) -> Array:
    """Where each row begins. They are walked one by one only if their lists differ in length."""
    counted_at, end = _walk_row(data, start, element)
    size = end - start
    if start + element.rows * size <= len(data):
        shifts = np.arange(element.rows) * size
        lengths = (_numbers_at(data, place + shifts, kind) for place, kind in counted_at)
        if all((column == column[0]).all() for column in lengths):
            return start + shifts
    starts = array("q")
    for _ in range(element.rows):
        starts.append(start)
        _, start = _walk_row(data, start, element)
    return np.array(starts)


def _walk_row(
    data: bytes, place: int, element: _Element
) -> tuple[list[tuple[int, struct.Struct]], int]:
    """The place and the type of each list's length, and the end of the row."""
    counted_at = []
    for field in element.properties:
        length = 1
        if field.length:
            counted_at.append((place, field.length))
            length = int(field.length.unpack_from(data, place)[0])
            place += field.length.size
        place += length * field.value.size
        if length < 0 or place > len(data):
            raise ValueError
    return counted_at, place


def _numbers_at(data: bytes, places: Array, kind: struct.Struct) -> Array:
    at_every_byte = np.ndarray(len(data) - kind.size + 1, kind.format, data, strides=(1,))
    return np.asarray(at_every_byte[places])


def _mesh_of(columns: dict[tuple[str, str], _Column]) -> Mesh:
    vertices = np.column_stack([columns["vertex", axis].values for axis in "xyz"]).astype(float)
    listed = {
        element: column for (element, name), column in columns.items() if name in _INDEX_NAMES
    }
    faces = []
    if "face" in listed:
        corners, sides = listed["face"]
        require_at_most(int((sides - 2).sum()), MOST_TRIANGLES_READ, "triangles")
        if sides.min() < 3 or not 0 <= corners.min() <= corners.max() < len(vertices):
            raise ValueError
        faces.append(triangulated(vertices, corners.astype(np.int64), sides).faces)
    if "tristrips" in listed:
        faces.append(_strips_as_triangles(listed["tristrips"]))
    triangles = np.concatenate(faces)
    require_at_most(len(triangles), MOST_TRIANGLES_READ, "triangles")
    if triangles.max(initial=0) >= len(vertices):
        raise ValueError
    return Mesh(vertices, triangles)


def _strips_as_triangles(strips: _Column) -> Array:
    """A strip ends with its row or at -1. A vertex that it repeats only turns a corner."""
    corners = np.insert(strips.values.astype(np.int64), np.cumsum(strips.lengths), -1)
    ends = np.flatnonzero(corners < 0)
    lengths = np.diff(ends, prepend=-1) - 1
    strip, step = runs(lengths - 2)
    first = (ends - lengths)[strip] + step
    is_odd = step % 2  # every second triangle is listed the other way round
    triangles = corners[np.column_stack([first + is_odd, first + 1 - is_odd, first + 2])]
    return triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
