"""One model file of a 3MF package, read as it is."""

from array import array
from dataclasses import dataclass, field
from typing import IO, NamedTuple

import numpy as np

from ..errors import UnreadableError
from ..geometry.mesh import Array, Mesh
from .contents import MOST_PLACED_MESHES, MOST_TRIANGLES_READ, require_at_most
from .safe_xml import broken, scan
from .threemf_write import CORE

_PRODUCTION = "http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
# Colours change no geometry.
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_MM_PER = {
    "micron": 0.001,
    "millimeter": 1,
    "centimeter": 10,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1000,
}
_VERTEX = f"{CORE} vertex"
_TRIANGLE = f"{CORE} triangle"


class Reference(NamedTuple):
    """A use of an object, by a build item or a component."""

    file: str
    id: int
    matrix: Array


@dataclass
class Object:
    """An <object>: a mesh, or other objects as its components."""

    kind: str
    numbers: "array[float]" = field(default_factory=lambda: array("d"))
    indices: "array[int]" = field(default_factory=lambda: array("q"))
    components: list[Reference] = field(default_factory=list)

    def mesh(self, scale: float) -> Mesh:
        """In millimetres, of which the file's unit has `scale`."""
        vertices = np.frombuffer(self.numbers).reshape(-1, 3) * scale
        faces = np.frombuffer(self.indices, dtype=np.int64).reshape(-1, 3)
        if len(faces) and not 0 <= faces.min() <= faces.max() < len(vertices):
            raise broken("a triangle names a vertex that does not exist")
        return Mesh(vertices, faces)


@dataclass
class Tally:
    """Shared by the files of a package, so that the limits hold for the whole."""

    vertices: int = 0
    triangles: int = 0
    others: int = 0


class ModelFile:
    """The objects and the build items of one .model member."""

    def __init__(self, stream: IO[bytes], name: str, tally: Tally) -> None:
        self.name = name
        self.scale = 0.0  # millimetres in its unit, once the root element is read
        self.objects: dict[int, Object] = {}
        self.build: list[Reference] | None = None
        self._tally = tally
        self._object = Object("")
        self._namespaces: dict[str, str] = {}
        scan(stream, name, self._start, namespace=self._namespaces.__setitem__)

    def _start(self, tag: str, values: dict[str, str]) -> None:
        tally = self._tally
        if not self.scale:
            self._root(tag, values)
        elif tag == _TRIANGLE:
            self._object.indices.extend((int(values["v1"]), int(values["v2"]), int(values["v3"])))
            tally.triangles += 1
            require_at_most(tally.triangles, MOST_TRIANGLES_READ, "triangles")
        elif tag == _VERTEX:
            self._object.numbers.extend(
                (float(values["x"]), float(values["y"]), float(values["z"]))
            )
            tally.vertices += 1
            require_at_most(tally.vertices, 3 * MOST_TRIANGLES_READ, "vertices")
        elif tag.startswith(CORE):
            self._structure(tag.rpartition(" ")[2], values)

    def _root(self, tag: str, values: dict[str, str]) -> None:
        if tag != f"{CORE} model":
            raise broken(f"{self.name} is not a 3MF model")
        for prefix in values.get("requiredextensions", "").split():
            uri = self._namespaces.get(prefix, prefix)
            if uri not in (CORE, _PRODUCTION, _MATERIALS):
                raise UnreadableError("unsupported", f"it requires the extension {uri[:200]}")
        unit = values.get("unit", "millimeter")
        if unit not in _MM_PER:
            raise broken(f"{self.name} has the unknown unit {unit[:40]!r}")
        self.scale = _MM_PER[unit]

    def _structure(self, tag: str, values: dict[str, str]) -> None:
        if tag in ("object", "component", "item"):
            self._tally.others += 1
            require_at_most(
                self._tally.others, 5 * MOST_PLACED_MESHES, "objects, components and items"
            )
        if tag == "object":
            self._object = Object(values.get("type", "model"))
            if self.objects.setdefault(int(values["id"]), self._object) is not self._object:
                raise broken(f"two objects in {self.name} have the id {values['id']}")
        elif tag == "component":
            self._object.components.append(self._reference(values))
        elif tag == "build":
            self.build = []
        elif tag == "item" and self.build is not None:
            self.build.append(self._reference(values))

    def _reference(self, values: dict[str, str]) -> Reference:
        matrix = np.eye(4)
        if "transform" in values:
            numbers = np.array(values["transform"].split(maxsplit=12), dtype=float)
            matrix[:3] = numbers.reshape(4, 3).T
            matrix[:3, 3] *= self.scale
        file = values.get(f"{_PRODUCTION} path", self.name)
        return Reference(file, int(values["objectid"]), matrix)
