"""A project's settings: three presets by name, and the keys that differ from the maker's.

The loader resets every other key, start G-code included, to the maker's presets.
"""

from collections.abc import Mapping
from typing import Any

from ...colours import hex_of
from ...plates.plate import Plate
from ...plates.printer import Presets, Setting
from ...plates.settings import PrintSettings
from .settings import VERSION, print_settings
from .variants import VARIANTS

FLUSH = 600  # mm³: white after black needs much
_FAST_FLUSH = "1.2"  # the slicer's own multiplier for its fast purge
BY_OBJECT = "by object"
USUAL_FLOW = "Standard"
_NO_AREA = ("0x0",)


def project_settings(plate: Plate, settings: PrintSettings, presets: Presets) -> dict[str, Any]:
    """The content of the project's settings file."""
    colours = plate.loaded or plate.spools[:1]
    count = len(colours)
    process = _own_changes(presets, "process") | print_settings(settings)
    if plate.tower and presets.purges_into_tower:  # a narrower one would outgrow its space
        process["prime_tower_width"] = f"{plate.tower.width:g}"
    if plate.is_by_object:
        process["print_sequence"] = BY_OBJECT
        process |= dict.fromkeys(presets.against_by_object, "0")
    filament = _own_changes(presets, "filament") | dict(presets.overrides)
    printer = _own_changes(presets, "printer")
    if presets.excludes_whole_bed:  # the pieces keep off what was meant
        printer["bed_exclude_area"] = _NO_AREA
    # These two have an entry for the process, for each filament and for the printer.
    kinds = ["process", *["filament"] * count, "printer"]
    changes = [process, *[filament] * count, printer]
    groups = {
        "inherits_group": [presets.own.get(kind, {}).get("inherits", "") for kind in kinds],
        "different_settings_to_system": [";".join(sorted(keys)) for keys in changes],
    }
    for_each_filament = {key: _first(value) * count for key, value in filament.items()}
    values = _bed(settings) | for_each_filament | printer | process
    values |= _presets(colours, presets) | groups
    if count > 1:
        values |= _flushing(count, settings, presets)
    if plate.tower:
        values["wipe_tower_x"] = [f"{plate.tower.x0:g}"]
        values["wipe_tower_y"] = [f"{plate.tower.y0:g}"]
    return values


def _own_changes(presets: Presets, kind: str) -> dict[str, Setting]:
    own: Mapping[str, Setting] = presets.own.get(kind, {})
    return {key: value for key, value in own.items() if key != "inherits"}


def _first(value: Setting) -> list[str]:
    """A filament has a value for each kind of nozzle, and the project is for the standard one."""
    return [value] if isinstance(value, str) else list(value[:1])


def _presets(colours: tuple[str, ...], presets: Presets) -> dict[str, Any]:
    count = len(colours)
    values = {
        "name": "project_settings",
        "from": "project",
        "version": VERSION,
        "printer_settings_id": presets.printer,
        "print_settings_id": presets.process,
        "filament_settings_id": [presets.filament] * count,
        "printer_model": presets.models[0],
        "printer_variant": presets.variant,
        "printer_technology": "FFF",
        "nozzle_diameter": [f"{nozzle:g}" for nozzle in presets.nozzles],
        "filament_colour": [hex_of(colour) for colour in colours],
        "filament_diameter": [f"{presets.filament_diameter:g}"] * count,
        "filament_extruder_variant": ["Direct Drive Standard"] * count,
        "filament_self_index": [str(number) for number in range(1, count + 1)],
        "nozzle_volume_type": list(presets.nozzle_flows or [USUAL_FLOW] * len(presets.nozzles)),
        # It belongs to the project, and left out it is the cool plate, with a cool bed.
        "curr_bed_type": presets.bed_type,
    }
    if len(presets.extruder_types) > 1:  # Bambu Studio needs one for each nozzle
        values["extruder_type"] = list(presets.extruder_types)
    return values


def _bed(settings: PrintSettings) -> dict[str, Any]:
    """Both command lines read these without looking whether they are there."""
    bed = settings.printer.bed
    return {
        "printable_area": [f"{x:g}x{y:g}" for x, y in bed.outline],
        "printable_height": f"{bed.height:g}",
    }


def _flushing(count: int, settings: PrintSettings, presets: Presets) -> dict[str, Any]:
    matrix = []
    for old in range(count):
        matrix += ["0" if new == old else str(FLUSH) for new in range(count)]
    values: dict[str, Any] = {
        "flush_volumes_matrix": matrix,
        "flush_volumes_vector": ["140"] * (2 * count),
        "flush_multiplier": "1",  # OrcaSlicer's own is 0.3
        "filament_map": ["1"] * count,
    }
    if VARIANTS[settings.printer.slicer].is_like_bambu or presets.flushes_by_nozzle:
        values["flush_volumes_matrix"] = matrix * len(presets.nozzles)
        values["flush_multiplier"] = ["1"] * len(presets.nozzles)
        values["flush_multiplier_fast"] = [_FAST_FLUSH] * len(presets.nozzles)
    return values
