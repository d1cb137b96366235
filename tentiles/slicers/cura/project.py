"""Cura's 3MF: the meshes, each with its settings and its extruder."""

import zipfile
from xml.etree import ElementTree

from ...design.settings import PrintSettings
from ...formats.threemf_write import MODEL, Package
from ...games.inventory import Colours
from ...plates.plate import Piece, Plate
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
    filament_of: dict[str | None, int] = {}  # by the id of an object with a mesh
    filaments = []
    with zipfile.ZipFile(stored.path) as archive, archive.open(MODEL) as model:
        for _, node in ElementTree.iterparse(model):
            if not node.tag.endswith("}object"):
                continue
            components = node.findall(".//{*}component")
            if components:
                filaments.append(tuple(filament_of[own.get("objectid")] for own in components))
            else:
                extruder = node.findtext(f".//{{*}}metadata[@name='{_EXTRUDER}']", "0")
                filament_of[node.get("id")] = int(extruder) + 1
            node.clear()
    return Instructions(filaments=tuple(filaments))


def _add_piece(
    package: Package, plate: Plate, piece: Piece, colours: Colours, settings: PrintSettings
) -> int:
    own = {_PREFIX + key: value for key, value in object_settings(settings).items()}
    if not plate.is_multi_material:
        return package.add_mesh(piece.name, piece.whole, metadata=own)
    mesh_ids = []
    for part, mesh in piece.parts.items():
        filament = plate.filament_of(colours, part)
        metadata = {_EXTRUDER: str(filament.number - 1)} | own
        name = f"{piece.name} {part.name}"
        mesh_ids.append(package.add_mesh(name, mesh, filament.colour, metadata))
    return package.add_assembly(piece.name, mesh_ids)
