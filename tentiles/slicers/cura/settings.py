"""The print settings in Cura's words, and the profiles that hold them."""

import io
import re
import zipfile

from ...geometry.files.archive import zipped
from ...plates.printer import Presets, Printer
from ...plates.settings import PrintSettings
from ..ini import ini, read_ini
from ..slicer import Values, preset_name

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
# Cura refuses a profile whose quality type the active printer lacks, so each family has its file.
_FAMILIES = {"normal": "generic", "standard": "creality", "Elegoo_layer_015": "neptune-4"}
_USUAL_TYPE = "normal"
_SETTING_VERSION = "19"  # Cura 4.13's; later releases upgrade it
_SUFFIX = ".curaprofile"
_LARGEST = 1 << 20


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


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """See `Slicer`."""
    types = _FAMILIES if for_every_printer else [quality_type_of(settings.printer)]
    return {profile_name(quality): _profile(quality, settings) for quality in types}


def quality_type_of(printer: Printer) -> str:
    """One that Cura has for the printer; its usual one if that is unknown."""
    return printer.presets.get("cura", Presets()).process or _USUAL_TYPE


def profile_name(quality_type: str) -> str:
    """Cura names a profile after its file."""
    return f"tentiles-{_family(quality_type)}{_SUFFIX}"


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if not name.endswith(_SUFFIX):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(archive.infolist()[0]) as file:
        return read_ini(file.read(_LARGEST).decode()).get("values", {})


def _family(quality_type: str) -> str:
    """Safe in a file's name."""
    return _FAMILIES.get(quality_type) or re.sub(r"[^a-z0-9]+", "-", quality_type.casefold())[:40]


def _profile(quality_type: str, settings: PrintSettings) -> bytes:
    sections = {
        "general": {"version": "4", "name": preset_name(settings), "definition": "fdmprinter"},
        "metadata": {
            "type": "quality_changes",
            "quality_type": quality_type,
            "setting_version": _SETTING_VERSION,
        },
        "values": print_settings(settings),
    }
    text = "\n".join(f"[{name}]\n{ini(values)}" for name, values in sections.items())
    return zipped({f"tentiles_{_family(quality_type)}": text.encode()})
