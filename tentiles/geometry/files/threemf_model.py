"""One model file of a 3MF package, read as it is."""

from array import array
from dataclasses import dataclass, field
from typing import IO, NamedTuple

import numpy as np

from ...errors import UnreadableError
from ..mesh import Array, Mesh
from .contents import MOST_PLACED_MESHES, MOST_TRIANGLES_READ, require_at_most
from .threemf_archive import broken, scan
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
# Of the materials extension: what each element must have, and which are groups of properties.
_REQUIRED = {
    "color": ("color",),
    "composite": ("values",),
    "compositematerials": ("id", "matid", "matindices"),
    "multi": ("pindices",),
    "multiproperties": ("id", "pids"),
    "tex2coord": ("u", "v"),
    "texture2d": ("id", "path", "contenttype"),
    "texture2dgroup": ("id", "texid"),
}
_PROPERTY_GROUPS = ("colorgroup", "compositematerials", "texture2dgroup")
_MOST_FAULTS = 10
_LONGEST_TEXT = 200  # characters that are kept of a metadata element


class Reference(NamedTuple):
    """A use of an object, by a build item or a component."""

    file: str
    id: int
    matrix: Array
    is_printable: bool = True  # slicers keep objects that their user has switched off
    is_padded: bool = False  # whether a space begins or ends its transform


@dataclass
class Object:
    """An <object>: a mesh, or other objects as its components."""

    kind: str
    name: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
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
        self.metadata: dict[str, str] = {}
        self.faults: list[str] = []  # breaches of the format that leave the geometry clear
        self._tally = tally
        self._object = Object("")
        self._core = self._vertex = self._triangle = ""  # as tags begin, and two of them
        self._namespaces: dict[str, str] = {}
        self._materials: dict[str, str] = {}  # the tags of that extension's resources, by id
        self._open_metadata = self.metadata  # the model's, an object's or an item's
        self._open_name = ""
        scan(
            stream,
            name,
            self._start,
            namespace=self._namespaces.__setitem__,
            metadata_text=self._text,
        )

    def _start(self, tag: str, values: dict[str, str]) -> None:
        tally = self._tally
        if not self.scale:
            self._root(tag, values)
        elif tag == self._triangle:
            self._object.indices.extend((int(values["v1"]), int(values["v2"]), int(values["v3"])))
            tally.triangles += 1
            require_at_most(tally.triangles, MOST_TRIANGLES_READ, "triangles")
        elif tag == self._vertex:
            self._object.numbers.extend(
                (float(values["x"]), float(values["y"]), float(values["z"]))
            )
            tally.vertices += 1
            require_at_most(tally.vertices, 3 * MOST_TRIANGLES_READ, "vertices")
        elif tag.startswith(_MATERIALS):
            self._material(tag.rpartition(" ")[2], values)
        elif tag.startswith(self._core):
            self._structure(tag.removeprefix(self._core), values)

    def _fault(self, detail: str) -> None:
        if detail not in self.faults and len(self.faults) < _MOST_FAULTS:
            self.faults.append(detail)

    def _root(self, tag: str, values: dict[str, str]) -> None:
        namespace, _, name = tag.rpartition(" ")
        if name != "model":
            raise broken(f"{self.name} is not a 3MF model")
        if namespace != CORE:  # slicers go by the names of the elements alone
            self._fault(f"its XML namespace is {namespace[:200] or 'missing'}, and must be {CORE}")
        self._core = tag.removesuffix("model")
        self._vertex = f"{self._core}vertex"
        self._triangle = f"{self._core}triangle"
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
        if f"{_PRODUCTION} uuid" in values:
            self._fault("it has the attribute p:uuid, which must be written p:UUID")
        if tag == "metadata":
            self._metadata(values.get("name", ""))
        elif tag == "object":
            self._object = Object(values.get("type", "model"), values.get("name", ""))
            self._open_metadata = self._object.metadata
            if self.objects.setdefault(int(values["id"]), self._object) is not self._object:
                raise broken(f"two objects in {self.name} have the id {values['id']}")
        elif tag == "component":
            self._object.components.append(self._reference(values))
        elif tag == "build":
            self.build = []
        elif tag == "item" and self.build is not None:
            self.build.append(self._reference(values))
            self._open_metadata = {}

    def _metadata(self, name: str) -> None:
        if name in self._open_metadata:
            self._fault(f"it has two metadata elements named {name[:80]!r}")
        self._open_metadata[name] = ""
        self._open_name = name

    def _text(self, text: str) -> None:
        so_far = self._open_metadata.get(self._open_name, "")
        self._open_metadata[self._open_name] = (so_far + text)[:_LONGEST_TEXT]

    def _material(self, tag: str, values: dict[str, str]) -> None:
        for attribute in _REQUIRED.get(tag, ()):
            if attribute not in values:
                self._fault(f"a {tag} element lacks its attribute {attribute}")
        if "id" in values:
            self._materials[values["id"]] = tag
        for layer in values.get("pids", "").split():
            kind = self._materials.get(layer)
            if kind and kind not in _PROPERTY_GROUPS:
                self._fault(
                    f"a multiproperties element lists a {kind[:40]}, which is no group of "
                    "properties (3MF Materials Extension, chapter 5)"
                )

    def _reference(self, values: dict[str, str]) -> Reference:
        matrix = np.eye(4)
        if "transform" in values:
            numbers = np.array(values["transform"].split(maxsplit=12), dtype=float)
            matrix[:3] = numbers.reshape(4, 3).T
            matrix[:3, 3] *= self.scale
        file = values.get(f"{_PRODUCTION} path", self.name)
        is_printable = values.get("printable") != "0"
        written = values.get("transform", "")
        is_padded = written != written.strip()
        return Reference(file, int(values["objectid"]), matrix, is_printable, is_padded)
