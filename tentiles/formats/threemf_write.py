"""The 3MF package that every slicer's dialect is built on."""

import html
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..geometry.mesh import Mesh
from ..inputs.colours import hex_of
from .archive import document, element, zipped

CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
MODEL_RELATION = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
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


@lru_cache(maxsize=64)
def _mesh_xml(mesh: Mesh) -> str:
    vertices = (
        '<vertex x="%.4f" y="%.4f" z="%.4f"/>\n'
        * len(mesh.vertices)
        % (*mesh.vertices.ravel().tolist(),)
    )
    faces = (
        '<triangle v1="%d" v2="%d" v3="%d"/>\n' * len(mesh.faces) % (*mesh.faces.ravel().tolist(),)
    )
    return f"<mesh><vertices>\n{vertices}</vertices><triangles>\n{faces}</triangles></mesh>"


def _metadata(entries: Mapping[str, str]) -> str:
    return "".join(
        f'<metadata name="{name}">{html.escape(text)}</metadata>\n'
        for name, text in entries.items()
    )


class Package:
    """Collects objects and their places. `colours` become the base materials, in order."""

    def __init__(self, colours: Sequence[str]) -> None:
        bases = "".join(
            f'<base name="{html.escape(c)}" displaycolor="{hex_of(c)}"/>' for c in colours
        )
        self._resources = [f'<basematerials id="1">{bases}</basematerials>']
        self._items: list[str] = []
        self._prefixes: set[str] = set()

    def add_mesh(
        self, name: str, mesh: Mesh, colour: int = 0, metadata: Mapping[str, str] | None = None
    ) -> int:
        return self._add(name, f' pid="1" pindex="{colour}"', metadata or {}, _mesh_xml(mesh))

    def add_assembly(self, name: str, parts: Sequence[int]) -> int:
        components = "".join(f'<component objectid="{part}"/>' for part in parts)
        return self._add(name, "", {}, f"<components>{components}</components>")

    def _add(self, name: str, material: str, metadata: Mapping[str, str], shape: str) -> int:
        number = len(self._resources) + 1
        self._prefixes.update(key.partition(":")[0] for key in metadata)
        group = f"<metadatagroup>{_metadata(metadata)}</metadatagroup>" if metadata else ""
        self._resources.append(
            f'<object id="{number}" name="{html.escape(name)}" type="model"{material}>{group}{shape}</object>'
        )
        return number

    def place(self, number: int, x: float, y: float) -> None:
        self._items.append(
            f'<item objectid="{number}" transform="1 0 0 0 1 0 0 0 1 {x:.3f} {y:.3f} 0"/>'
        )

    def finish(
        self,
        metadata: Mapping[str, str],
        members: Mapping[str, bytes],
        thumbnail: bytes,
        thumbnail_name: str = "Metadata/thumbnail.png",
    ) -> bytes:
        prefixes = self._prefixes | {key.partition(":")[0] for key in metadata}
        spaces = "".join(
            f' xmlns:{prefix}="{uri}"' for prefix, uri in _NAMESPACES.items() if prefix in prefixes
        )
        model = "\n".join(
            [
                '<?xml version="1.0" encoding="UTF-8"?>',
                f'<model unit="millimeter" xml:lang="en-US" xmlns="{CORE}"{spaces}>',
                _metadata(metadata) + "<resources>",
                *self._resources,
                "</resources><build>",
                *self._items,
                "</build></model>\n",
            ]
        )
        types = [
            element("Default", Extension=suffix, ContentType=kind)
            for suffix, kind in _TYPES.items()
        ]
        relations = [
            element("Relationship", Id="model", Type=MODEL_RELATION, Target="/3D/3dmodel.model"),
            element(
                "Relationship",
                Id="thumbnail",
                Type=f"{_OPC}/relationships/metadata/thumbnail",
                Target=f"/{thumbnail_name}",
            ),
        ]
        return zipped(
            {
                "[Content_Types].xml": document(
                    element("Types", *types, xmlns=f"{_OPC}/content-types")
                ),
                "_rels/.rels": document(
                    element("Relationships", *relations, xmlns=f"{_OPC}/relationships")
                ),
                "3D/3dmodel.model": model.encode(),
                thumbnail_name: thumbnail,
                **members,
            }
        )
