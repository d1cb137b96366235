"""The print settings in PrusaSlicer's words, and the profiles that hold them."""

from ...geometry.area import Area
from ...plates.settings import PrintSettings
from ..ini import ini, read_ini
from ..slicer import Values, preset_name
from .dialect import BUNDLE, PROFILE

_NOT_PER_OBJECT = ("first_layer_height", "complete_objects", "spiral_vase")
# Against whatever in a user's preset would spoil the tiles.
_SAFEGUARDS = {
    "raft_layers": "0",  # it moves the change to another layer
    "complete_objects": "0",  # it drops the colour change
    "spiral_vase": "0",
    "perimeter_generator": "arachne",  # the classic one drops strokes as wide as the nozzle
    "min_feature_size": "25%",
    "min_bead_width": "85%",
    "xy_size_compensation": "0",  # it shrinks a thin mark to nothing
    "slice_closing_radius": "0.049",  # a wider one closes the hole of a 6
    "slicing_mode": "regular",
    "interlocking_beam": "0",  # it would weave an inlay's colours together
    "support_material_enforce_layers": "0",
    "seam_position": "rear",  # an aligned seam follows the marks, and so betrays the value
    "fuzzy_skin": "none",  # each value would get a pattern of its own
    "wipe_into_objects": "0",  # an inlay's marks would get the body's colour
    "wipe_into_infill": "0",
}
_DRAFT = {
    "infill_every_layers": "2",
    "top_solid_min_thickness": "0",  # so that the counts of layers decide
    "bottom_solid_min_thickness": "0",
}


def core_settings(settings: PrintSettings) -> Values:
    """The design's own."""
    return {
        "layer_height": f"{settings.layer_height:g}",
        "first_layer_height": f"{settings.first_layer:g}",
        "fill_density": f"{settings.infill}%",
        "support_material": "0",
    }


def print_settings(settings: PrintSettings) -> Values:
    """All that a print preset can hold."""
    values = core_settings(settings) | _SAFEGUARDS
    values["top_solid_layers"] = str(settings.shell.top)
    values["bottom_solid_layers"] = str(settings.shell.bottom)
    values["perimeters"] = str(settings.shell.walls)
    values["fill_pattern"] = "rectilinear"  # it wins back the seam's time, and can fill 100%
    if settings.is_draft:
        values |= _DRAFT
        values["solid_infill_extrusion_width"] = f"{settings.draft_line_width:g}"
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


def checks(settings: PrintSettings) -> str:
    """See `Slicer`."""
    return "Under **Print Settings**, *Spiral vase* and *Complete individual objects* must be off."


def tower_settings(tower: Area | None) -> Values:
    """Where the wipe tower stands."""
    if tower is None:
        return {}
    return {"wipe_tower_x": f"{tower.x0:g}", "wipe_tower_y": f"{tower.y0:g}"}


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """One for the command line and one for the GUI. Both suit any printer."""
    tower = tower_settings(settings.tower_room.tower)
    profile = "# For prusa-slicer --load, after your printer's own settings.\n"
    profile += ini(all_settings(settings) | tower)
    bundle = "# For File > Import > Import Config Bundle. It adds one print preset.\n\n"
    bundle += f"[print:{preset_name(settings)}]\n"
    bundle += ini(print_settings(settings) | tower)
    return {PROFILE: profile.encode(), BUNDLE: bundle.encode()}


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if name not in (PROFILE, BUNDLE):
        return None
    values: Values = {}
    for section in read_ini(data.decode()).values():
        values |= section
    return values
