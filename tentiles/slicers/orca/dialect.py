"""The files in a 3MF of OrcaSlicer and its kin, and how to read them."""

import json
import math
from xml.etree.ElementTree import Element

from ...geometry.area import Area, Point
from ...geometry.files.contents import Dialect, Notes, Project, ProjectPlate, Use, bed_around
from ...geometry.files.threemf_archive import broken, tree

_USES = {"normal_part": Use.PRINTED, "negative_part": Use.NEGATIVE}
_STRIDE = 1.2  # from one plate to the next, in beds
# Inside a 3MF.
MODEL_SETTINGS = "Metadata/model_settings.config"
PROJECT_SETTINGS = "Metadata/project_settings.config"
EVENTS = "Metadata/custom_gcode_per_layer.xml"
THUMBNAIL = "Metadata/plate_1.png"


class _OrcaProject(Project):
    def __init__(self, notes: Notes, settings: bytes) -> None:
        root = tree(settings, MODEL_SETTINGS)
        objects = {node.get("id"): node for node in root.iterfind("object")}
        self._names = {key: _value(node, "name") for key, node in objects.items()}
        self._parts = {key: node.findall("part") for key, node in objects.items()}
        bed = _bed(notes.member(PROJECT_SETTINGS))
        self._plates = _plates(root.findall("plate"), bed) if bed else {}
        self.is_laid_out = bed is not None

    def name_of(self, object_id: int) -> str:
        return self._names.get(str(object_id), "")

    def use_of(self, object_id: int, position: int, component_id: int) -> Use:
        """Parts that share a mesh share its id, so the one at the same position goes first."""
        parts = self._parts.get(str(object_id), [])
        for part in parts[position : position + 1] + parts:
            if part.get("id") == str(component_id):
                return _USES.get(part.get("subtype", "normal_part"), Use.SETTING)
        return Use.PRINTED

    def plate_of(self, object_id: int, copy: int, centre: Point) -> ProjectPlate | None:
        return self._plates.get((str(object_id), str(copy)))


def _value(node: Element, key: str) -> str:
    entry = node.find(f"metadata[@key='{key}']")
    return "" if entry is None else entry.get("value", "")


def _plates(nodes: list[Element], bed: Area) -> dict[tuple[str, str], ProjectPlate]:
    """By object and copy. The plates fill a square, in rows that go towards the front."""
    columns = math.ceil(math.sqrt(len(nodes)))
    plates = {}
    for index, node in enumerate(nodes):
        row, column = divmod(index, columns)
        origin = (column * _STRIDE * bed.width, -row * _STRIDE * bed.depth)
        for instance in node.iterfind("model_instance"):
            key = (_value(instance, "object_id"), _value(instance, "instance_id"))
            plates[key] = ProjectPlate(index + 1, origin)
    return plates


def _bed(settings: bytes | None) -> Area | None:
    if settings is None:
        return None
    try:
        corners = json.loads(settings).get("printable_area")
        return bed_around(corners) if corners else None
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise broken(f"{PROJECT_SETTINGS} is not JSON with a bed that can be read") from None


def _read(notes: Notes) -> Project | None:
    settings = notes.member(MODEL_SETTINGS)
    return None if settings is None else _OrcaProject(notes, settings)


DIALECT: Dialect = _read
