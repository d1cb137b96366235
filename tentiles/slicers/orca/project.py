"""The 3MF of OrcaSlicer and Bambu Studio. docs/maintainers/slicers.md gives the loaders' rules.

Where the names of the presets cannot be relied on, the file is a plain 3MF with per-object
settings, and the user adds the pause.
"""

import json
from xml.etree.ElementTree import Element

from ...geometry.files.archive import document, element
from ...geometry.files.threemf_archive import tree
from ...geometry.files.threemf_write import Component, Package
from ...pieces.batch import Change
from ...pieces.stack import BODY
from ...plates.plate import Plate
from ...plates.settings import PrintSettings
from ..slicer import APPLICATION, Instructions, StoredProject, filaments_of, metadata_of
from .dialect import EVENTS, MODEL_SETTINGS, PROJECT_SETTINGS, THUMBNAIL
from .project_settings import BY_OBJECT, project_settings
from .settings import VERSION, as_json, object_settings, project_presets
from .variants import VARIANTS

_PAUSE = "1"  # their colour change, type 0, emits nothing
_CUSTOM = "4"
_UNDER_THE_TOP = 0.01  # mm: an event snaps to the nearest layer, but is deleted above the last


def project(plate: Plate, settings: PrintSettings, thumbnail: bytes) -> bytes:
    """See `Slicer`."""
    package = Package(plate.spools)
    objects = _add_objects(package, plate, settings)
    config = element("config", *objects)
    metadata = {"Application": APPLICATION, "Title": plate.name}
    members = {}
    presets = project_presets(settings)
    if presets:
        # Bambu Studio reads a project's settings only under its name, which the others accept too.
        variant = VARIANTS[settings.printer.slicer]
        application = f"{variant.application}-{VERSION}"
        metadata = {"Application": application, "BambuStudio:3mfVersion": "1"}
        config.append(_plate_element(objects))
        members[PROJECT_SETTINGS] = as_json(project_settings(plate, settings, presets))
        if variant.badge:
            entries = _metadata(**dict(variant.badge.entries))
            members[variant.badge.member] = document(element("config", *entries))
        if plate.changes:
            members[EVENTS] = _events(plate.changes, settings.written_command)
    members[MODEL_SETTINGS] = document(config)
    return package.finish(metadata, members, thumbnail, THUMBNAIL)


def read_project(stored: StoredProject) -> Instructions:
    """See `Slicer`."""
    config = tree(stored.metadata.get(MODEL_SETTINGS), MODEL_SETTINGS)
    objects = config.findall("object")
    settings = [metadata_of(own) for own in objects]
    heights = []
    if PROJECT_SETTINGS in stored.metadata:  # without them the events are dropped
        own = dict(json.loads(stored.metadata[PROJECT_SETTINGS]))
        settings.append(own)
        events = tree(stored.metadata.get(EVENTS), EVENTS).iter("layer")
        heights = [float(event.get("top_z", 0)) for event in events if _is_stop(event)]
        if (
            own.get("print_sequence") == BY_OBJECT
        ):  # right for a plate without events, which it drops
            del own["print_sequence"]
            heights = []
    filaments: list[tuple[int, ...]] = []
    for found in objects:
        filaments += map(filaments_of, _by_piece(found.findall("part")))
    return Instructions(
        change_layers=tuple(stored.layers.nearest(z) for z in heights),
        filaments=tuple(filaments),
        settings=tuple(settings),
        is_plain=PROJECT_SETTINGS not in stored.metadata and config.find("plate") is None,
    )


def _by_piece(parts: list[Element]) -> list[list[Element]]:
    """An object that is printed by itself holds several pieces, each beginning with its body."""
    pieces: list[list[Element]] = []
    for part in parts:
        if not pieces or metadata_of(part).get("name") == BODY.name:
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _is_stop(event: Element) -> bool:
    if event.get("type") == _CUSTOM:
        return bool(event.get("extra"))
    return event.get("type") == _PAUSE


def _add_objects(package: Package, plate: Plate, settings: PrintSettings) -> list[Element]:
    """An object for each copy, since copies that are split off on load lose their parts' settings.

    To print by object, each group is one object. Gives their elements of the model's settings.
    """
    mesh_ids = {}
    for piece, colours in plate.coloured_pieces:
        for part, mesh in piece.parts.items():
            colour = plate.filament_of(colours, part).colour
            mesh_ids[piece, colours, part] = package.add_mesh(piece.name, mesh, colour)
    groups = plate.groups if plate.is_by_object else [[own] for own in plate.placements]
    objects = []
    for group in groups:
        first = group[0]
        name = first.piece.name
        if plate.is_by_object:
            name = f"{first.colours[0]} {plate.category.plural}"
        components = []
        parts = []
        for piece, colours, x, y in group:
            for part in piece.parts:
                mesh_id = mesh_ids[piece, colours, part]
                components.append(Component(mesh_id, x - first.x, y - first.y))
                own = _metadata(
                    name=part.name if plate.is_multi_material else piece.name,
                    extruder=plate.filament_of(colours, part).number,
                )
                parts.append(element("part", *own, id=mesh_id, subtype="normal_part"))
        object_id = package.add_assembly(name, components)
        package.place(object_id, first.x, first.y)
        extruder = plate.filament_of(first.colours, BODY).number
        entries = _metadata(name=name, extruder=extruder, **object_settings(settings))
        objects.append(element("object", *entries, *parts, id=object_id))
    return objects


def _plate_element(objects: list[Element]) -> Element:
    entries = _metadata(plater_id=1, thumbnail_file=THUMBNAIL)
    for object_id in (own.get("id") for own in objects):
        instance = _metadata(object_id=object_id, instance_id=0, identify_id=object_id)
        entries.append(element("model_instance", *instance))
    return element("plate", *entries)


def _metadata(**values: object) -> list[Element]:
    return [element("metadata", key=key, value=value) for key, value in values.items()]


def _events(changes: tuple[Change, ...], command: str | None) -> bytes:
    events = [
        element(
            "layer",
            top_z=round(change.z - _UNDER_THE_TOP, 4),
            type=_CUSTOM if command else _PAUSE,
            extruder=1,
            color="",
            extra=command or "",
        )
        for change in changes
    ]
    entries = [element("plate_info", id=1), *events, element("mode", value="SingleExtruder")]
    return document(element("custom_gcodes_per_layer", element("plate", *entries)))
