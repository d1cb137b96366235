"""A project's settings: three system presets by name, and the keys that it changes.

The loader resets every other key, start G-code included, to those presets.
"""

from typing import Any

from ...design.settings import PrintSettings
from ...inputs.colours import hex_of
from ...plates.plate import Plate
from ...printers.printer import Presets
from .profiles import VERSION
from .settings import print_settings


def project_settings(plate: Plate, settings: PrintSettings, presets: Presets) -> dict[str, Any]:
    """The content of the project's settings file."""
    count = len(plate.filaments)
    changed = print_settings(settings)
    values: dict[str, Any] = {
        "name": "project_settings",
        "from": "project",
        "version": VERSION,
        "printer_settings_id": presets.printer,
        "print_settings_id": presets.process,
        "filament_settings_id": [presets.filament] * count,
        "printer_model": presets.models[0],
        "printer_variant": "0.4",
        "printer_technology": "FFF",
        "nozzle_diameter": ["0.4"],
        "filament_colour": [hex_of(filament.colour) for filament in plate.filaments],
        "filament_diameter": ["1.75"] * count,
        "filament_extruder_variant": ["Direct Drive Standard"] * count,
        "filament_self_index": [str(filament.number) for filament in plate.filaments],
        # It belongs to the project, and left out it is the cool plate, with a cool bed.
        "curr_bed_type": presets.bed_type,
        # These two have an entry for the process, for each filament and for the printer.
        "inherits_group": [""] * (count + 2),
        "different_settings_to_system": [";".join(sorted(changed))] + [""] * (count + 1),
    }
    if plate.tower:
        values |= {
            "flush_volumes_matrix": ["0", "600", "600", "0"],  # mm³: white after black needs much
            "flush_volumes_vector": ["140"] * 4,
            "filament_map": ["1", "1"],
            "wipe_tower_x": [f"{plate.tower.x0:g}"],
            "wipe_tower_y": [f"{plate.tower.y0:g}"],
        }
    return values | changed
