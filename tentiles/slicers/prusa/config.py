"""The config that `slice` gives PrusaSlicer, and whether the G-code shows that it was obeyed."""

import math
import re
from dataclasses import replace
from pathlib import Path

from ...errors import DesignError, Message, quoted
from ...geometry.bed import Bed
from ...plates.printer import Printer
from ...plates.settings import PrintSettings
from ..installed.own_gcode import has_klippers_start
from ..installed.preset import NUMBER, points_in
from ..installed.privacy import SCRIPT
from ..toolpaths.gcode import Gcode
from . import presets
from .presets import Config
from .program import Program
from .settings import print_settings

_KNOWN_RELEASES = "PrusaSlicer 2."  # the tests run 2.5 and 2.9
_PRINTER_KEYS = ("printer_model", "printer_variant", "gcode_flavor")
_PRUSAS_MODELS = re.compile(r"MK\d|MINI|XL|COREONE")
_SHRINKAGE = ("filament_shrinkage_compensation_xy", "filament_shrinkage_compensation_z")
_USES_NOTES = re.compile(r"\bnotes\b")
_NOTES = re.compile(rb"^(; \w*notes = )[^\r\n]*", re.MULTILINE)


def config_for(
    settings: PrintSettings, program: Program, exported: Path | None, notices: list[Message]
) -> Config:
    """The user's export or the printer's presets, under the design's print settings."""
    if exported:
        config = presets.exported(exported, settings)
    else:
        config = presets.stock(settings, program.vendor_folders)
    if config.pop(SCRIPT, "").strip('"'):
        notices.append(Message("tentiles does not run your post-processing script."))
    for key in _SHRINKAGE:
        if any(map(float, re.findall(NUMBER, config.pop(key, "")))):
            notices.append(Message(f"Your {key} is left out, since it would stretch the pieces."))
    if not any(_USES_NOTES.search(config[key]) for key in config if key.endswith("_gcode")):
        config.pop("notes", None)  # PrusaSlicer copies them to the head of the G-code
    if "binary_gcode" in config:
        config["binary_gcode"] = "0"  # it is read back as text
    if settings.is_multi_material:
        config["wipe_tower_rotation_angle"] = "0"
    return config | print_settings(settings)


def require_printer(config: Config, path: Path, printer: Printer) -> None:
    """Refuse an exported config that names another model than this printer's."""
    names = printer.presets.get("prusa")
    model = config.get("printer_model")
    if names and names.models and model and model not in names.models:
        raise DesignError(
            f"{path} is for the model {quoted(model)}, and --printer asks for the {printer.title}. "
            "Export that printer's config, or leave out --printer."
        )


def bed_in(config: Config, printers_own: Bed) -> Bed:
    """The config's bed, with the areas that are kept clear on the printer's own."""
    area = presets.bed_of(config)
    outline = tuple(points_in(config["bed_shape"]))
    is_rectangle = set(outline) == set(area.corners)
    old = printers_own.area
    if (area.width, area.depth) == printers_own.size:  # the same bed, perhaps with another origin
        printers_own = printers_own.moved(area.x0 - old.x0, area.y0 - old.y0)
    return replace(printers_own, area=area, shape=() if is_rectangle else outline)


def with_firmware_of(config: Config, printer: Printer) -> Printer:
    """An exported config knows better than the design what will run the G-code."""
    is_klipper = has_klippers_start(config["start_gcode"])
    is_prusas = _PRUSAS_MODELS.match(config.get("printer_model", ""))
    return replace(
        printer,
        flavour="klipper" if is_klipper else config.get("gcode_flavor"),
        maker="Prusa" if is_prusas else printer.maker,
    )


def z_offset_in(config: Config) -> float:
    """What PrusaSlicer adds to every height."""
    return _number(config, "z_offset", 0)


def feed_volume_in(config: Config) -> float:
    """The mm³ of the pieces that one unit of E fills."""
    is_volumetric = _number(config, "use_volumetric_e", 0)
    volume = 1 if is_volumetric else math.pi * (_number(config, "filament_diameter", 1.75) / 2) ** 2
    return volume / (_number(config, "extrusion_multiplier", 1) or 1)


def _number(config: Config, key: str, prusaslicers_default: float) -> float:
    return float(next(iter(re.findall(NUMBER, config.get(key, ""))), prusaslicers_default))


def without_notes(gcode: bytes) -> bytes:
    """Start G-code may need a user's notes. The copy of the config at the file's end does not."""
    return _NOTES.sub(rb"\1", gcode)


def change_gcode_in(config: Config) -> str:
    """What PrusaSlicer writes for a colour change."""
    return config.get("color_change_gcode", "M600").replace("\\n", "\n")


def preset_names(config: Config) -> str:
    """Those of the printer, the print settings and the filament, for a message."""
    keys = ("printer_settings_id", "print_settings_id", "filament_settings_id")
    names = [config.get(key, "").strip('"') for key in keys]
    return ", ".join(filter(None, names))


def other_printer_in(gcode: Gcode, config: Config) -> str | None:
    """How the printer that the G-code describes differs from the config's, if it does."""
    for key in _PRINTER_KEYS:
        used = gcode.notes.get(key, "").strip()
        if config.get(key) and used != config[key]:
            return f"its {key} is {quoted(used)}, not {quoted(config[key])}"
    if points_in(gcode.notes.get("bed_shape", "")) != points_in(config["bed_shape"]):
        return "its bed has another shape"
    return None


def release_notice(gcode: Gcode) -> str | None:
    """A warning, if the G-code is from a major release that tentiles has not been run with."""
    if gcode.generator.startswith(_KNOWN_RELEASES):
        return None
    return (
        f"This slicer calls itself {quoted(gcode.generator)}, and tentiles has only been run with "
        "PrusaSlicer 2.5 and 2.9. Look at the G-code in its viewer before you print."
    )
