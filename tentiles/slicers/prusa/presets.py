"""A whole PrusaSlicer configuration, from the maker's presets or the user's export. None is invented."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...design.derived import machine, two_parts
from ...design.parameters import Design
from ...errors import DesignError
from ...geometry.area import Area
from ...printers.printer import Presets
from .project import read_ini

Config = dict[str, str]
SUPPLY = (
    "In PrusaSlicer, select your printer and filament, choose File > Export > Export Config, "
    "and give that file with --config."
)
_LARGEST = 4 << 20
_NOT_SETTINGS = ("inherits", "renamed_from", "alias")


def nozzles(config: Config) -> list[float]:
    return [float(number) for number in re.findall(r"\d*\.?\d+", config.get("nozzle_diameter", ""))]


def bed_of(config: Config) -> Area:
    points = re.findall(r"(-?\d*\.?\d+)x(-?\d*\.?\d+)", config.get("bed_shape", ""))
    if len(points) < 3:
        raise DesignError(f"The config has no bed shape. {SUPPLY}")
    xs, ys = ([float(point[axis]) for point in points] for axis in (0, 1))
    return Area(min(xs), min(ys), max(xs), max(ys))


def exported(path: Path, design: Design) -> Config:
    try:
        with path.open("rb") as file:
            config = read_ini(file.read(_LARGEST).decode(errors="replace"))[""]
    except OSError as error:
        raise DesignError(f"Cannot read {path}: {error.strerror}. {SUPPLY}") from None
    missing = [
        key
        for key in ("start_gcode", "bed_shape", "nozzle_diameter", "temperature")
        if not config.get(key)
    ]
    if missing:
        raise DesignError(
            f"{path} is not a whole exported config: it has no {missing[0]}. {SUPPLY}"
        )
    if nozzles(config)[:1] != [design.nozzle]:
        raise DesignError(
            f"{path} is for a {config['nozzle_diameter']} mm nozzle, and the plates for {design.nozzle:g} mm. "
            "Build again with --nozzle, or export another config."
        )
    if two_parts(design) and len(nozzles(config)) < 2:
        raise DesignError(
            f"{path} has one extruder, and these plates need two. Build a raised or cutout set instead."
        )
    return config


def stock(design: Design, folders: Sequence[Path]) -> Config:
    """The printer's preset, with the print and filament presets that it names as its defaults."""
    printer = machine(design)
    if design.printer == "generic":
        raise DesignError(
            f"Say which printer with --printer (`tentiles printers` lists them). Or: {SUPPLY}"
        )
    names = printer.presets.get("prusa", Presets())
    files = [folder / f"{names.vendor}.ini" for folder in folders if names.vendor]
    for file in files if printer.has_stock_bed else ():
        if file.is_file():
            bundle = read_ini(file.read_text(encoding="utf-8", errors="replace"))
            if config := _choose(bundle, names.models, design):
                return config
    kind = f"a {printer.bed.describe()} mm bed, a {design.nozzle:g} mm nozzle" + (
        " and two filaments" if two_parts(design) else ""
    )
    raise DesignError(
        f"This PrusaSlicer has no preset for the {printer.title} with {kind}, and tentiles does not invent "
        f"start G-code. {SUPPLY}"
    )


def flattened(bundle: dict[str, Config], kind: str, name: str, depth: int = 0) -> Config:
    """A preset with all that it inherits; later parents win."""
    if f"{kind}:{name}" not in bundle or depth > 30:
        raise DesignError(
            f"This PrusaSlicer's {kind} preset {name!r} is missing or damaged. {SUPPLY}"
        )
    own, values = bundle[f"{kind}:{name}"], Config()
    for parent in filter(None, (part.strip(' "') for part in own.get("inherits", "").split(";"))):
        values |= flattened(bundle, kind, parent, depth + 1)
    return values | {key: value for key, value in own.items() if key not in _NOT_SETTINGS}


def _choose(bundle: dict[str, Config], models: Sequence[str], design: Design) -> Config | None:
    names = [
        key.removeprefix("printer:")
        for key in bundle
        if key.startswith("printer:") and "*" not in key
    ]
    presets = {name: flattened(bundle, "printer", name) for name in names}
    for model in models:
        for name, printer in presets.items():
            fits = (
                printer.get("printer_model") == model
                and printer.get("printer_variant") == f"{design.nozzle:g}"
            )
            if (
                fits
                and (len(nozzles(printer)) > 1) == two_parts(design)
                and printer.get("start_gcode")
            ):
                process = _print_preset(
                    bundle, _first(printer.get("default_print_profile", "")), model
                )
                materials = bundle.get(f"printer_model:{model}", {}).get("default_materials", "")
                filament = _first(printer.get("default_filament_profile") or materials)
                ids = {
                    "printer_settings_id": name,
                    "print_settings_id": process,
                    "filament_settings_id": f'"{filament}"',
                }
                return (
                    flattened(bundle, "print", process)
                    | flattened(bundle, "filament", filament)
                    | printer
                    | ids
                )
    return None


def _print_preset(bundle: dict[str, Config], name: str, model: str) -> str:
    """Voron's printers name a preset that exists only with a suffix for each model."""
    if f"print:{name}" in bundle:
        return name
    for key, preset in bundle.items():
        models = re.search(
            r"printer_model=~/\.\*(\w+)\.\*/", preset.get("compatible_printers_condition", "")
        )
        if key.startswith(f"print:{name} ") and models and models[1] in model:
            return key.removeprefix("print:")
    return name


def _first(names: str) -> str:
    return names.split(";")[0].strip(' "')
