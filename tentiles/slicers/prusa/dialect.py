"""The names of PrusaSlicer's files, and what a reader must know of its 3MF."""

import math
import re
from xml.etree.ElementTree import Element

from ...geometry.area import Area, Point
from ...geometry.files.contents import Dialect, Notes, Project, ProjectPlate, Use, bed_around
from ...geometry.files.threemf_archive import broken, tree

_USES = {"ModelPart": Use.PRINTED, "NegativeVolume": Use.NEGATIVE}
_FIRST_WITH_BEDS = (2, 9)
# The numbers of the beds, in rows from the front. The grid is that of MultipleBeds.cpp.
_BED_NUMBERS = ((1, 2, 5), (3, 4, 6), (7, 8, 9))
_GAP_BY_DIAGONAL = 0.3
_WIDEST_GAP = 100  # mm
# Inside a 3MF.
MODEL_CONFIG = "Metadata/Slic3r_PE_model.config"
PRINT_CONFIG = "Metadata/Slic3r_PE.config"  # read, and never written
EVENTS = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"
TOWER = "Metadata/Prusa_Slicer_wipe_tower_information.xml"

# In profiles/.
PROFILE = "prusaslicer.ini"
BUNDLE = "prusaslicer-bundle.ini"


class _PrusaProject(Project):
    def __init__(self, notes: Notes, config: bytes) -> None:
        try:
            objects = tree(config, MODEL_CONFIG).iterfind("object")
            self._objects = {int(node.attrib["id"]): node for node in objects}
            self._ranges = {number: _ranges(node) for number, node in self._objects.items()}
        except (KeyError, ValueError):
            raise broken(f"{MODEL_CONFIG} has a volume without a range of triangles") from None
        self._bed = _bed(notes.member(PRINT_CONFIG))
        self._has_beds = _version(notes) >= _FIRST_WITH_BEDS
        self.is_laid_out = self._bed is not None

    def name_of(self, object_id: int) -> str:
        if object_id not in self._objects:
            return ""
        return _value(self._objects[object_id], "name", "")

    def ranges_of(self, object_id: int) -> list[tuple[slice, Use]] | None:
        return self._ranges.get(object_id) or None

    def plate_of(self, object_id: int, copy: int, centre: Point) -> ProjectPlate | None:
        """No file says which bed holds an object: it is on the nearest."""
        bed = self._bed
        if bed is None or not self._has_beds:
            return None
        gap = min(_WIDEST_GAP, _GAP_BY_DIAGONAL * math.hypot(bed.width, bed.depth))
        across = bed.width + gap
        along = bed.depth + gap
        column = _nearest((centre[0] - bed.centre[0]) / across)
        row = _nearest((centre[1] - bed.centre[1]) / along)
        return ProjectPlate(_BED_NUMBERS[row][column], (column * across, row * along))


def _nearest(steps: float) -> int:
    return min(range(len(_BED_NUMBERS)), key=lambda step: abs(step - steps))


def _value(node: Element, key: str, default: str) -> str:
    entry = node.find(f"metadata[@key='{key}']")
    return default if entry is None else entry.get("value", default)


def _ranges(node: Element) -> list[tuple[slice, Use]]:
    """An object's parts and modifiers are kept in one mesh, as ranges of triangles."""
    ranges = []
    for volume in node.iterfind("volume"):
        triangles = slice(int(volume.attrib["firstid"]), int(volume.attrib["lastid"]) + 1)
        # Slic3r PE wrote only the key "modifier".
        usual = "ParameterModifier" if _value(volume, "modifier", "0") == "1" else "ModelPart"
        ranges.append((triangles, _USES.get(_value(volume, "volume_type", usual), Use.SETTING)))
    return ranges


def _bed(config: bytes | None) -> Area | None:
    line = re.search(rb"^; bed_shape = (\S+)", config or b"", re.MULTILINE)
    if not line:
        return None
    try:
        return bed_around(line[1].decode().split(","))
    except ValueError:
        raise broken(f"the bed_shape in {PRINT_CONFIG} is not a list of corners") from None


def _version(notes: Notes) -> tuple[int, ...]:
    match = re.match(r"PrusaSlicer-(\d{1,4})\.(\d{1,4})", notes.metadata.get("Application", ""))
    return tuple(map(int, match.groups())) if match else ()


def _read(notes: Notes) -> Project | None:
    config = notes.member(MODEL_CONFIG)
    return None if config is None else _PrusaProject(notes, config)


DIALECT: Dialect = _read
