"""The print settings in PrusaSlicer's words."""

from ...design.settings import PrintSettings
from ...geometry.area import Area
from ..slicer import Values

_NOT_PER_OBJECT = ("first_layer_height", "complete_objects", "spiral_vase")


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "first_layer_height": f"{settings.first_layer:g}",
        "fill_density": f"{settings.infill}%",
        "support_material": "0",
    }


def print_settings(settings: PrintSettings) -> Values:
    """With those that would otherwise drop a stroke or the change, or stop the slicer."""
    values = core_settings(settings) | {
        "raft_layers": "0",
        "complete_objects": "0",
        "spiral_vase": "0",
        "perimeter_generator": "arachne",  # the classic one drops strokes as wide as the nozzle
    }
    if settings.infill == 100:
        values["fill_pattern"] = "rectilinear"
    return values


def object_settings(settings: PrintSettings) -> Values:
    """Those of the print settings that an object can carry."""
    values = print_settings(settings)
    return {key: value for key, value in values.items() if key not in _NOT_PER_OBJECT}


def all_settings(settings: PrintSettings) -> Values:
    """With the nozzle, unless there are several: one diameter would leave just one extruder."""
    if settings.is_multi_material:
        return print_settings(settings)
    return {"nozzle_diameter": f"{settings.nozzle:g}"} | print_settings(settings)


def tower_settings(tower: Area | None) -> Values:
    """Where the wipe tower stands."""
    if tower is None:
        return {}
    return {"wipe_tower_x": f"{tower.x0:g}", "wipe_tower_y": f"{tower.y0:g}"}


def own_command(settings: PrintSettings) -> str | None:
    """The command to write out; None leaves it to the colour change G-code of the user's preset."""
    command = settings.printer.change_gcode
    if settings.own_change_gcode or command != "M600":
        return command
    return None
