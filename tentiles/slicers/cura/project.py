"""Cura's 3MF: the meshes, and the extruder of each part."""

from ...design.settings import PrintSettings
from ...formats.threemf_write import Package
from ...games.inventory import Colours
from ...plates.plate import Piece, Plate
from ..slicer import APPLICATION, Instructions, StoredProject

_EXTRUDER = "cura:extruder_nr"  # from 0


def project(plate: Plate, settings: PrintSettings, thumbnail: bytes) -> bytes:
    """See `Slicer`."""
    package = Package(plate.spools)
    ids = {own: _add_piece(package, plate, *own) for own in plate.coloured_pieces}
    for piece, colours, x, y in plate.placements:
        package.place(ids[piece, colours], x, y)
    return package.finish({"Title": plate.name, "Application": APPLICATION}, {}, thumbnail)


def read_project(stored: StoredProject) -> Instructions:
    """See `Slicer`."""
    return Instructions()


def _add_piece(package: Package, plate: Plate, piece: Piece, colours: Colours) -> int:
    if not plate.is_multi_material:
        return package.add_mesh(piece.name, piece.whole)
    mesh_ids = []
    for part, mesh in piece.parts.items():
        filament = plate.filament_of(colours, part)
        metadata = {_EXTRUDER: str(filament.number - 1)}
        name = f"{piece.name} {part.name}"
        mesh_ids.append(package.add_mesh(name, mesh, filament.colour, metadata))
    return package.add_assembly(piece.name, mesh_ids)
