"""The print settings in the words of OrcaSlicer and Bambu Studio, and presets that hold them."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ...plates.printer import PRINTERS, Presets, Printer
from ...plates.settings import PrintSettings
from ..slicer import Values, preset_name
from .variants import VARIANTS

_NOT_PER_OBJECT = ("initial_layer_print_height", "print_sequence", "spiral_mode")
# Against whatever in a user's preset would spoil the tiles.
_SAFEGUARDS = {
    "wall_generator": "arachne",  # classic walls drop strokes as wide as the nozzle
    "min_feature_size": "25%",
    "min_bead_width": "85%",
    "xy_contour_compensation": "0",  # it shrinks a thin mark to nothing
    "xy_hole_compensation": "0",
    "slice_closing_radius": "0.049",  # a wider one closes the hole of a 6
    "slicing_mode": "regular",
    "precise_z_height": "0",  # it changes the heights of the last layers
    "print_sequence": "by layer",  # by object, the pause is dropped
    "spiral_mode": "0",
    "raft_layers": "0",  # it moves the change to another layer
    "seam_position": "back",  # an aligned seam follows the marks, and so betrays the value
    "fuzzy_skin": "none",  # each value would get a pattern of its own
    "flush_into_objects": "0",  # an inlay's marks would get the body's colour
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
VERSION = "02.00.00.00"  # older ones are migrated on load, and newer ones bring up a dialog
_LONGEST_NAME = 60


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
    if not VARIANTS[settings.printer.slicer].is_like_bambu:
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


def _known_presets(printer: Printer, settings: PrintSettings) -> Presets | None:
    """Those that the settings' slicer has for a printer with the settings' nozzle."""
    presets = printer.presets.get(settings.printer.slicer)
    if presets is None or presets.nozzles[0] != settings.nozzle:
        return None
    return presets


def project_presets(settings: PrintSettings) -> Presets | None:
    """Those that a project names; None where they cannot be relied on."""
    printer = settings.printer
    if not printer.has_stock_bed or (settings.is_multi_material and not printer.feeds_filaments):
        return None
    return _known_presets(printer, settings)


def prints_by_object(settings: PrintSettings) -> bool:
    """By object there is no wipe tower, so the printer must purge without one."""
    return settings.printer.purges_without_tower and project_presets(settings) is not None


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """See `Slicer`."""
    printers = PRINTERS.values() if for_every_printer else [settings.printer]
    return {profile_name(printer, settings): _profile(printer, settings) for printer in printers}


def profile_name(printer: Printer, settings: PrintSettings) -> str:
    """Printers whose presets are unknown share one file."""
    prefix = VARIANTS[settings.printer.slicer].prefix
    if _known_presets(printer, settings):
        return f"{prefix}-{_short_name(printer)}.json"
    return f"{prefix}-generic.json"


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if not name.startswith(tuple(own.prefix for own in VARIANTS.values())):
        return None
    return dict(json.loads(data))


def as_json(values: Mapping[str, Any]) -> bytes:
    """Settings, laid out as the programs do."""
    return (json.dumps(values, indent=4) + "\n").encode()


def _short_name(printer: Printer) -> str:
    """Safe in a file's name."""
    words = re.findall(r"[a-z0-9]+(?:\.\d+)?", printer.name.casefold())
    return "-".join(words)[:_LONGEST_NAME] or "installed"


def _profile(printer: Printer, settings: PrintSettings) -> bytes:
    name = preset_name(settings)
    parent = ""
    presets = _known_presets(printer, settings)
    if presets:
        name += f" @{_short_name(printer)}"
        # A preset can inherit only from one of the maker's.
        parent = str(presets.own.get("process", {}).get("inherits", presets.process))
    head = {
        "type": "process",
        "from": "User",
        "version": VERSION,
        "name": name,
        "print_settings_id": name,
        "inherits": parent,
    }
    return as_json(head | print_settings(settings))
