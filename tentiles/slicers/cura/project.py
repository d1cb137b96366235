"""Cura's 3MF: the meshes, each with its settings and its extruder."""

import zipfile
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...geometry.files.threemf_write import MODEL, Component, Package
from ...pieces.batch import Colours
from ...plates.plate import MeshedPiece, Plate
from ...plates.settings import PrintSettings
from ..slicer import APPLICATION, Instructions, StoredProject
from .settings import object_settings

_PREFIX = "cura:"
_EXTRUDER = f"{_PREFIX}extruder_nr"  # from 0


def project(plate: Plate, settings: PrintSettings, thumbnail: bytes) -> bytes:
    """See `Slicer`."""
    package = Package(plate.spools)
    ids = {own: _add_piece(package, plate, *own, settings) for own in plate.coloured_pieces}
    for piece, colours, x, y in plate.placements:
        package.place(ids[piece, colours], x, y)
    return package.finish({"Title": plate.name, "Application": APPLICATION}, {}, thumbnail)


def read_project(stored: StoredProject) -> Instructions:
    """See `Slicer`."""
    filaments_in: dict[str | None, tuple[int, ...]] = {}  # by the id of an object
    placed = []
    with zipfile.ZipFile(stored.path) as archive, archive.open(MODEL) as model:
        for _, node in ElementTree.iterparse(model):
            if node.tag.endswith("}item"):
                placed.append(filaments_in[node.get("objectid")])
            elif node.tag.endswith("}object"):
                filaments_in[node.get("id")] = _filaments(node, filaments_in)
                node.clear()
    return Instructions(filaments=tuple(placed))


def _filaments(node: Element, earlier: Mapping[str | None, tuple[int, ...]]) -> tuple[int, ...]:
    """Those of an object's components, or else its own."""
    components = node.findall(".//{*}component")
    if components:
        return tuple(earlier[component.get("objectid")][0] for component in components)
    return (int(node.findtext(f".//{{*}}metadata[@name='{_EXTRUDER}']", "0")) + 1,)


def _add_piece(
    package: Package, plate: Plate, piece: MeshedPiece, colours: Colours, settings: PrintSettings
) -> int:
    own = {_PREFIX + key: value for key, value in object_settings(settings).items()}
    if not plate.loaded:
        return package.add_mesh(piece.name, piece.whole, metadata=own)
    mesh_ids = []
    for part, mesh in piece.parts.items():
        filament = plate.filament_of(colours, part)
        metadata = {_EXTRUDER: str(filament.number - 1)} | own
        name = f"{piece.name} {part.name}"
        mesh_ids.append(package.add_mesh(name, mesh, filament.colour, metadata))
    if len(mesh_ids) == 1:
        return mesh_ids[0]
    return package.add_assembly(piece.name, [Component(mesh_id) for mesh_id in mesh_ids])
