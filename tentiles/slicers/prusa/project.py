"""PrusaSlicer's 3MF. It has no Slic3r_PE.config: even a partial one replaces the user's printer."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from ...colours import hex_of
from ...geometry.area import Area
from ...geometry.files.archive import document, element
from ...geometry.files.threemf_archive import tree
from ...geometry.files.threemf_write import Package
from ...pieces.batch import Change, Colours
from ...pieces.stack import BODY
from ...plates.plate import MeshedPiece, Plate
from ...plates.settings import PrintSettings
from ..slicer import APPLICATION, Instructions, StoredProject, filaments_of, metadata_of
from .dialect import EVENTS, MODEL_CONFIG, TOWER
from .settings import object_settings

_COLOUR_CHANGE = "0"
_CUSTOM = "4"
_MOST_COPIES = 5000  # of one object: more than any build has
# From 2.9.1, a double-click offers "Open as project" only if the model's first 1,024 bytes name
# an application that ends so. It must not begin so, or the file is taken for PrusaSlicer's own.
_APPLICATION = f"{APPLICATION} for PrusaSlicer-2.5.0"


def project(plate: Plate, settings: PrintSettings, thumbnail: bytes) -> bytes:
    """One object for each distinct piece, with its settings, and an instance for each copy."""
    package = Package(plate.spools)
    ids = {}
    objects = []
    for (piece, colours), count in plate.coloured_pieces.items():
        object_id = package.add_mesh(
            piece.name, piece.whole, plate.filament_of(colours, BODY).colour
        )
        ids[piece, colours] = object_id
        entries = _metadata("object", {"name": piece.name} | object_settings(settings))
        volumes = _volumes(plate, piece, colours)
        objects.append(element("object", *entries, *volumes, id=object_id, instances_count=count))
    for piece, colours, x, y in plate.placements:
        package.place(ids[piece, colours], x, y)
    members = {MODEL_CONFIG: document(element("config", *objects))}
    if plate.changes:
        members[EVENTS] = _events(plate.changes, settings.written_command)
    if plate.tower:
        members[TOWER] = _tower(plate.tower)
    metadata = {
        "Application": _APPLICATION,
        "slic3rpe:Version3mf": "1",  # without it only an object's first instance has its settings
        "Title": plate.name,
    }
    return package.finish(metadata, members, thumbnail)


def read_project(stored: StoredProject) -> Instructions:
    """See `Slicer`."""
    events = tree(stored.metadata.get(EVENTS), EVENTS).iterfind("code")
    heights = [float(event.get("print_z", 0)) for event in events if _is_stop(event)]
    objects = tree(stored.metadata.get(MODEL_CONFIG), MODEL_CONFIG).findall("object")
    filaments = []
    for own in objects:
        copies = min(int(own.get("instances_count", 1)), _MOST_COPIES)
        filaments += [filaments_of(own.findall("volume"))] * copies
    return Instructions(
        change_layers=tuple(stored.layers.first_ending_above(z) for z in heights),
        filaments=tuple(filaments),
        settings=tuple(metadata_of(own) for own in objects),
    )


def _is_stop(event: Element) -> bool:
    if event.get("type") == _CUSTOM:
        return bool(event.get("extra"))
    return event.get("type") == _COLOUR_CHANGE


def _metadata(owner: str, values: Mapping[str, str]) -> list[Element]:
    return [element("metadata", type=owner, key=key, value=value) for key, value in values.items()]


def _volumes(plate: Plate, piece: MeshedPiece, colours: Colours) -> list[Element]:
    """Each part, as a range of the triangles of the object's one mesh."""
    volumes = []
    first = 0
    for part, mesh in piece.parts.items():
        values = {"name": piece.name, "volume_type": "ModelPart"}
        if len(piece.parts) > 1:
            values["name"] = part.name
        if plate.loaded:
            values["extruder"] = str(plate.filament_of(colours, part).number)
        last = first + len(mesh.faces) - 1
        volumes.append(element("volume", *_metadata("volume", values), firstid=first, lastid=last))
        first = last + 1
    return volumes


def _tower(tower: Area) -> bytes:
    """Read from 2.9 on. Older releases take the place from the selected print preset."""
    place = {"position_x": f"{tower.x0:g}", "position_y": f"{tower.y0:g}"}
    return document(element("wipe_tower_information", bed_idx=0, **place, rotation_deg=0))


def _events(changes: tuple[Change, ...], command: str | None) -> bytes:
    events = [
        element(
            "code",
            print_z=change.layers.plane_in(change.layer),
            type=_CUSTOM if command else _COLOUR_CHANGE,
            extruder=1,
            color=hex_of(change.colour),
            extra=command or "",
            gcode=command or "M600",
        )
        for change in changes
    ]
    mode = element("mode", value="SingleExtruder")
    return document(element("custom_gcodes_per_print_z", *events, mode))
