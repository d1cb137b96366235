"""The print settings in Cura's words."""

from ...design.settings import PrintSettings
from ..slicer import Values


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "layer_height_0": f"{settings.first_layer:g}",
        "infill_sparse_density": str(settings.infill),
        "support_enable": "False",
    }


def print_settings(settings: PrintSettings) -> Values:
    """With those that would otherwise drop a stroke, or change the number of the marks' layer."""
    return core_settings(settings) | {
        "adhesion_type": "skirt",
        "adaptive_layer_height_enabled": "False",
        "print_sequence": "all_at_once",
        "fill_outline_gaps": "True",
    }
