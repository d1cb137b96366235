"""A whole PrusaSlicer config, from the maker's presets or the user's export. None is invented."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...design.settings import PrintSettings
from ...errors import DesignError
from ...formats.ini import read_ini
from ...geometry.area import Area

Config = dict[str, str]
Bundle = dict[str, Config]  # a vendor's file, by section
_SUPPLY = (
    "In PrusaSlicer, select your printer and filament, choose File > Export > Export Config, "
    "and give that file with --config."
)
_LARGEST = 4 << 20
_DEEPEST = 30
_NOT_SETTINGS = ("inherits", "renamed_from", "alias")
_NEEDED = ("start_gcode", "bed_shape", "nozzle_diameter", "temperature")


def nozzles(config: Config) -> list[float]:
    """The diameter of each extruder's nozzle."""
    return [float(number) for number in re.findall(r"\d*\.?\d+", config.get("nozzle_diameter", ""))]


def bed_of(config: Config) -> Area:
    """The bounds of the config's bed."""
    points = re.findall(r"(-?\d*\.?\d+)x(-?\d*\.?\d+)", config.get("bed_shape", ""))
    if len(points) < 3:
        raise DesignError(f"The config has no bed shape. {_SUPPLY}")
    return Area.around((float(x), float(y)) for x, y in points)


def exported(path: Path, settings: PrintSettings) -> Config:
    """A config that the user exported, if it is whole and suits the plates."""
    try:
        with path.open("rb") as file:
            config = read_ini(file.read(_LARGEST).decode(errors="replace"))[""]
    except OSError as error:
        raise DesignError(f"Cannot read {path}: {error.strerror}. {_SUPPLY}") from None
    for key in _NEEDED:
        if not config.get(key):
            raise DesignError(f"{path} is not a whole exported config: it has no {key}. {_SUPPLY}")
    if nozzles(config)[:1] != [settings.nozzle]:
        raise DesignError(
            f"{path} is for a {config['nozzle_diameter']} mm nozzle, and the plates for "
            f"{settings.nozzle:g} mm. Build again with --nozzle, or export another config."
        )
    if settings.is_multi_material and len(nozzles(config)) < 2:
        raise DesignError(
            f"{path} has one extruder, and these plates need two. "
            "Build a raised or cutout set instead."
        )
    return config


def stock(settings: PrintSettings, folders: Sequence[Path]) -> Config:
    """The printer's preset, with the print and filament presets that it names as its defaults."""
    printer = settings.printer
    if printer.name == "generic":
        raise DesignError(
            f"Say which printer with --printer (`tentiles printers` lists them). Or: {_SUPPLY}"
        )
    names = printer.presets.get("prusa")
    if names and printer.has_stock_bed:
        for file in filter(Path.is_file, (folder / f"{names.vendor}.ini" for folder in folders)):
            bundle = read_ini(file.read_text(encoding="utf-8", errors="replace"))
            config = _choose(bundle, names.models, settings)
            if config:
                return config
    wanted = f"a {printer.bed.describe()} mm bed, a {settings.nozzle:g} mm nozzle"
    if settings.is_multi_material:
        wanted += " and two filaments"
    raise DesignError(
        f"This PrusaSlicer has no preset for the {printer.title} with {wanted}, "
        f"and tentiles does not invent start G-code. {_SUPPLY}"
    )


def _flattened(bundle: Bundle, kind: str, name: str, depth: int = 0) -> Config:
    """A preset with all that it inherits; later parents win."""
    own = bundle.get(f"{kind}:{name}")
    if own is None or depth > _DEEPEST:
        cause = f"This PrusaSlicer's {kind} preset {name!r} is missing or damaged."
        raise DesignError(f"{cause} {_SUPPLY}")
    values: Config = {}
    for parent in filter(None, _names(own.get("inherits", ""))):
        values |= _flattened(bundle, kind, parent, depth + 1)
    return values | {key: value for key, value in own.items() if key not in _NOT_SETTINGS}


def _choose(bundle: Bundle, models: Sequence[str], settings: PrintSettings) -> Config | None:
    sections = [key for key in bundle if key.startswith("printer:") and "*" not in key]
    names = [section.removeprefix("printer:") for section in sections]
    printers = {name: _flattened(bundle, "printer", name) for name in names}
    for model in models:
        for name, printer in printers.items():
            if printer.get("printer_model") == model and _suits(printer, settings):
                return _with_defaults(bundle, name, printer)
    return None


def _suits(printer: Config, settings: PrintSettings) -> bool:
    has_nozzle = printer.get("printer_variant") == f"{settings.nozzle:g}"
    has_several = len(nozzles(printer)) > 1
    can_start = bool(printer.get("start_gcode"))
    return has_nozzle and can_start and has_several == settings.is_multi_material


def _with_defaults(bundle: Bundle, name: str, printer: Config) -> Config:
    model = printer["printer_model"]
    process = _print_preset(bundle, _names(printer.get("default_print_profile", ""))[0], model)
    materials = bundle.get(f"printer_model:{model}", {}).get("default_materials", "")
    filament = _names(printer.get("default_filament_profile") or materials)[0]
    ids = {
        "printer_settings_id": name,
        "print_settings_id": process,
        "filament_settings_id": f'"{filament}"',
    }
    defaults = _flattened(bundle, "print", process) | _flattened(bundle, "filament", filament)
    return defaults | printer | ids


def _print_preset(bundle: Bundle, name: str, model: str) -> str:
    """Voron's printers name a preset that exists only with a suffix for each model."""
    if f"print:{name}" in bundle:
        return name
    for section, preset in bundle.items():
        condition = preset.get("compatible_printers_condition", "")
        models = re.search(r"printer_model=~/\.\*(\w+)\.\*/", condition)
        if section.startswith(f"print:{name} ") and models and models[1] in model:
            return section.removeprefix("print:")
    return name


def _names(text: str) -> list[str]:
    return [name.strip(' "') for name in text.split(";")]
