"""The 3MF package that every slicer's dialect is built on."""

import html
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...colours import hex_of
from ..mesh import Mesh
from .archive import document, element, zipped

CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
MODEL_RELATION = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
MODEL = "3D/3dmodel.model"
_OPC = "http://schemas.openxmlformats.org/package/2006"
_TYPES = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "model": "application/vnd.ms-package.3dmanufacturing-3dmodel+xml",
    "png": "image/png",
    "xml": "application/xml",
    "config": "application/octet-stream",
}
_NAMESPACES = {
    "slic3rpe": "http://schemas.slic3r.org/3mf/2017/06",
    "BambuStudio": "http://schemas.bambulab.com/package/2021",
    "cura": "http://software.ultimaker.com/xml/cura/3mf/2015/10",
}
_VERTEX = '<vertex x="%.4f" y="%.4f" z="%.4f"/>\n'
_TRIANGLE = '<triangle v1="%d" v2="%d" v3="%d"/>\n'


class Component(NamedTuple):
    """An object inside another, and how far it stands from that one's origin."""

    object_id: int
    x: float = 0
    y: float = 0


class Package:
    """Collects objects and their places. `colours` become the base materials, in order."""

    def __init__(self, colours: Sequence[str]) -> None:
        self._colours = list(colours)
        bases = "".join(
            f'<base name="{html.escape(colour)}" displaycolor="{hex_of(colour)}"/>'
            for colour in colours
        )
        self._resources = [f'<basematerials id="1">{bases}</basematerials>']
        self._items: list[str] = []
        self._metadata_names: set[str] = set()

    def add_mesh(
        self,
        name: str,
        mesh: Mesh,
        colour: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> int:
        """Add an object, in the first colour unless another is given. Gives its id."""
        index = self._colours.index(colour) if colour else 0
        return self._add(name, f' pid="1" pindex="{index}"', metadata or {}, _mesh_xml(mesh))

    def add_assembly(self, name: str, components: Sequence[Component]) -> int:
        """Add an object that is made of others. Gives its id."""
        inside = "".join(map(_component_xml, components))
        return self._add(name, "", {}, f"<components>{inside}</components>")

    def place(self, object_id: int, x: float, y: float) -> None:
        """Put a copy of an object on the bed."""
        self._items.append(f'<item objectid="{object_id}" {_transform(x, y)}/>')

    def finish(
        self,
        metadata: Mapping[str, str],
        members: Mapping[str, bytes],
        thumbnail: bytes,
        thumbnail_name: str = "Metadata/thumbnail.png",
    ) -> bytes:
        """The whole file, with the model's `metadata` and a slicer's own `members`."""
        return zipped(
            {
                "[Content_Types].xml": _content_types(),
                "_rels/.rels": _relationships(thumbnail_name),
                MODEL: self._model(metadata).encode(),
                thumbnail_name: thumbnail,
                **members,
            }
        )

    def _add(self, name: str, material: str, metadata: Mapping[str, str], shape: str) -> int:
        object_id = len(self._resources) + 1
        self._metadata_names.update(metadata)
        opening = f'<object id="{object_id}" name="{html.escape(name)}" type="model"{material}>'
        group = f"<metadatagroup>{_metadata_xml(metadata)}</metadatagroup>" if metadata else ""
        self._resources.append(f"{opening}{group}{shape}</object>")
        return object_id

    def _model(self, metadata: Mapping[str, str]) -> str:
        prefixes = {name.partition(":")[0] for name in (*self._metadata_names, *metadata)}
        namespaces = "".join(
            f' xmlns:{prefix}="{uri}"' for prefix, uri in _NAMESPACES.items() if prefix in prefixes
        )
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<model unit="millimeter" xml:lang="en-US" xmlns="{CORE}"{namespaces}>',
            _metadata_xml(metadata) + "<resources>",
            *self._resources,
            "</resources><build>",
            *self._items,
            "</build></model>\n",
        ]
        return "\n".join(lines)


def _component_xml(component: Component) -> str:
    object_id, x, y = component
    transform = f" {_transform(x, y)}" if x or y else ""
    return f'<component objectid="{object_id}"{transform}/>'


def _transform(x: float, y: float) -> str:
    return f'transform="1 0 0 0 1 0 0 0 1 {x:.3f} {y:.3f} 0"'


@lru_cache(maxsize=64)
def _mesh_xml(mesh: Mesh) -> str:
    """Formatted in one step for each list, which is several times faster than line by line."""
    vertices = (_VERTEX * len(mesh.vertices)) % tuple(mesh.vertices.ravel().tolist())
    triangles = (_TRIANGLE * len(mesh.faces)) % tuple(mesh.faces.ravel().tolist())
    return f"<mesh><vertices>\n{vertices}</vertices><triangles>\n{triangles}</triangles></mesh>"


def _metadata_xml(entries: Mapping[str, str]) -> str:
    return "".join(
        f'<metadata name="{name}">{html.escape(text)}</metadata>\n'
        for name, text in entries.items()
    )


def _content_types() -> bytes:
    types = [element("Default", Extension=end, ContentType=kind) for end, kind in _TYPES.items()]
    return document(element("Types", *types, xmlns=f"{_OPC}/content-types"))


def _relationships(thumbnail_name: str) -> bytes:
    model = element("Relationship", Id="model", Type=MODEL_RELATION, Target=f"/{MODEL}")
    thumbnail = element(
        "Relationship",
        Id="thumbnail",
        Type=f"{_OPC}/relationships/metadata/thumbnail",
        Target=f"/{thumbnail_name}",
    )
    return document(element("Relationships", model, thumbnail, xmlns=f"{_OPC}/relationships"))
