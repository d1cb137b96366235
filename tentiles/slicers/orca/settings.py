"""The print settings in the words of OrcaSlicer and Bambu Studio."""

from ...design.settings import PrintSettings
from ..slicer import Values

_NOT_PER_OBJECT = ("initial_layer_print_height", "print_sequence")


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "initial_layer_print_height": f"{settings.first_layer:g}",
        "sparse_infill_density": f"{settings.infill}%",
        "enable_support": "0",
    }


def print_settings(settings: PrintSettings) -> Values:
    """With those that would otherwise drop a stroke or the change, or stop the slicer."""
    values = core_settings(settings) | {
        "wall_generator": "arachne",  # classic walls drop strokes as wide as the nozzle
        "print_sequence": "by layer",
    }
    if settings.infill == 100:
        values["sparse_infill_pattern"] = "zig-zag"
    return values


def object_settings(settings: PrintSettings) -> Values:
    """Those of the print settings that an object can carry."""
    values = print_settings(settings)
    return {key: value for key, value in values.items() if key not in _NOT_PER_OBJECT}
