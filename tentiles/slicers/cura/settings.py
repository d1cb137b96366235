"""The print settings in Cura's words."""

from ...plates.settings import PrintSettings
from ..slicer import Values

# Against whatever would spoil the tiles, or change the number of the marks' layer.
_SAFEGUARDS = {
    "adhesion_type": "skirt",
    "skirt_gap": "1",  # Cura takes the skirt off the bed, and a wide one bars the outer tiles
    "skirt_line_count": "1",
    "adaptive_layer_height_enabled": "False",
    "print_sequence": "all_at_once",
    "magic_spiralize": "False",
}
# The seam goes to the corner that is nearest to a point. One that is far off, behind and a little
# to the right, picks the same corner of every tile, even where a whole plate is one mesh.
_SEAM = {
    "z_seam_type": "back",
    "z_seam_corner": "z_seam_corner_none",
    "z_seam_relative": "True",
    "z_seam_x": "4000",
    "z_seam_y": "10000",
}


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "layer_height_0": f"{settings.first_layer:g}",
        "infill_sparse_density": str(settings.infill),
        "support_enable": "False",
    }


def object_settings(settings: PrintSettings) -> Values:
    """Those that a mesh in a 3MF can carry."""
    values = _SEAM | {
        "infill_sparse_density": str(settings.infill),
        "top_layers": str(settings.shell.top),
        "bottom_layers": str(settings.shell.bottom),
        "wall_line_count": str(settings.shell.walls),
        "fill_outline_gaps": "True",  # else strokes as wide as the nozzle are dropped
        "magic_fuzzy_skin_enabled": "False",
        "xy_offset": "0",  # it shrinks a thin mark to nothing
        "hole_xy_offset": "0",
        "slicing_tolerance": "middle",
        "meshfix_union_all_remove_holes": "False",
        "conical_overhang_enabled": "False",
    }
    if settings.is_draft:
        values["infill_pattern"] = "lines"
        values["infill_sparse_thickness"] = f"{_infill_thickness(settings):g}"
    return values


def print_settings(settings: PrintSettings) -> Values:
    """All that a profile holds."""
    return core_settings(settings) | _SAFEGUARDS | object_settings(settings)


def _infill_thickness(settings: PrintSettings) -> float:
    """Two layers at once, if the nozzle can lay them."""
    doubled = 2 * settings.layer_height
    return doubled if doubled <= settings.nozzle else settings.layer_height
