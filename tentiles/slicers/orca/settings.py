"""The print settings in the words of OrcaSlicer and Bambu Studio."""

from ...plates.settings import PrintSettings
from ..slicer import Values
from .presets import project_presets

_NOT_PER_OBJECT = ("initial_layer_print_height", "print_sequence", "spiral_mode")
# Against whatever in a user's preset would spoil the tiles.
_SAFEGUARDS = {
    "wall_generator": "arachne",  # classic walls drop strokes as wide as the nozzle
    "min_feature_size": "25%",
    "min_bead_width": "85%",
    "xy_contour_compensation": "0",  # it shrinks a thin mark to nothing
    "xy_hole_compensation": "0",
    "slice_closing_radius": "0.049",
    "slicing_mode": "regular",
    "precise_z_height": "0",  # it changes the heights of the last layers
    "print_sequence": "by layer",  # by object, the pause is dropped
    "spiral_mode": "0",
    "raft_layers": "0",
    "seam_position": "back",  # an aligned seam follows the marks, and so betrays the value
    "fuzzy_skin": "none",  # each value would get a pattern of its own
    "flush_into_objects": "0",
    "flush_into_infill": "0",
}
_ORCAS_OWN_SAFEGUARDS = {
    "make_overhang_printable": "0",  # it fills a recess in the back
    "hole_to_polyhole": "0",
    "interlocking_beam": "0",  # it would weave an inlay's colours together
}
_DRAFT = {
    "infill_combination": "1",
    "top_shell_thickness": "0",  # so that the counts of layers decide
    "bottom_shell_thickness": "0",
}


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "initial_layer_print_height": f"{settings.first_layer:g}",
        "sparse_infill_density": f"{settings.infill}%",
        "enable_support": "0",
    }


def print_settings(settings: PrintSettings) -> Values:
    """All that a process preset can hold."""
    values = core_settings(settings) | _SAFEGUARDS
    if settings.printer.slicer == "orca":
        values |= _ORCAS_OWN_SAFEGUARDS
    values["top_shell_layers"] = str(settings.shell.top)
    values["bottom_shell_layers"] = str(settings.shell.bottom)
    values["wall_loops"] = str(settings.shell.walls)
    if settings.is_draft or settings.infill == 100:
        values["sparse_infill_pattern"] = "zig-zag"
    if settings.is_draft:
        values |= _DRAFT
        values["internal_solid_infill_line_width"] = f"{settings.draft_line_width:g}"
    return values


def object_settings(settings: PrintSettings) -> Values:
    """Those of the print settings that an object can carry."""
    values = print_settings(settings)
    return {key: value for key, value in values.items() if key not in _NOT_PER_OBJECT}


def checks(settings: PrintSettings) -> str:
    """See `Slicer`. A project sets all that matters."""
    if project_presets(settings):
        return ""
    return "Under **Others**, turn off *Spiral vase* and set *Print sequence* to *By layer*."
