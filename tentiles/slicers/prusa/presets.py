"""A whole PrusaSlicer config, from its presets or the user's export. None is invented."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import DesignError, quoted, refusal
from ...geometry.area import Area
from ...plates.printer import Presets
from ...plates.settings import PrintSettings
from ...text import decoded
from ..ini import read_ini
from ..installed.choosing import Chooser
from ..installed.installation import files_in
from ..installed.preset import NUMBER, Preset, points_in
from ..installed.privacy import public_settings
from .installed import main_files
from .library import PrusaLibrary

Config = dict[str, str]
_SUPPLY = (
    "In PrusaSlicer, select your printer and filament, choose File > Export > Export Config, "
    "and give that file with --config."
)
_LARGEST = 4 << 20
_NEEDED = ("start_gcode", "bed_shape", "nozzle_diameter", "temperature")
_NOTES = ("notes", "printer_notes", "filament_notes")  # custom G-code may use them


def nozzles(config: Config) -> list[float]:
    """The diameter of each extruder's nozzle."""
    return [float(number) for number in re.findall(NUMBER, config.get("nozzle_diameter", ""))]


def bed_of(config: Config) -> Area:
    """The bounds of the config's bed."""
    points = points_in(config.get("bed_shape", ""))
    if len(points) < 3:
        raise refusal(None, "The config has no bed shape.", _SUPPLY)
    return Area.around(points)


def exported(path: Path, settings: PrintSettings) -> Config:
    """A config that the user exported, if it is whole and suits the plates."""
    try:
        with path.open("rb") as file:
            config = read_ini(decoded(file.read(_LARGEST)).text)[""]
    except OSError as error:
        raise refusal(None, f"Cannot read {path}: {error.strerror}.", _SUPPLY) from None
    for key in _NEEDED:
        if not config.get(key):
            raise refusal(None, f"{path} is not a whole exported config: it has no {key}.", _SUPPLY)
    _require_extruders(str(path), config, settings, _least_filaments(settings))
    return config


def stock(settings: PrintSettings, folders: Sequence[Path]) -> Config:
    """The presets for the settings' printer, as one config. `folders` hold the makers' bundles.

    A listed printer gets its maker's defaults, and one that was found in PrusaSlicer the presets
    that were found with it.
    """
    printer = settings.printer
    if printer.name == "generic":
        raise refusal(
            None,
            "",
            typed="Say which printer: --printer installed takes the one selected in PrusaSlicer, "
            f"and `tentiles printers` lists the others. Or: {_SUPPLY}",
            plain="Choose your printer first.",
        )
    names = printer.presets.get("prusa")
    filaments = _least_filaments(settings)
    if names and not printer.is_listed:
        config = _found(names, folders)
        _require_extruders(quoted(names.printer), config, settings, filaments)
        return config
    if names and printer.has_stock_bed:
        for bundle in filter(Path.is_file, (folder / f"{names.vendor}.ini" for folder in folders)):
            library = PrusaLibrary([bundle])
            if library.damage:
                raise library.damage[0]
            for preset in _makers_printers(library, names, settings.nozzle):
                if _has_filaments(preset, filaments):
                    return _config(library, preset, Presets())
    wanted = f"a {printer.bed.describe()} mm bed and a {settings.nozzle:g} mm nozzle"
    if filaments > 1:
        wanted += f", for {filaments} filaments"
    newer = "A newer PrusaSlicer may have one: give it with --prusa-slicer. " if names else ""
    own = "If you have one of your own, select it there and"
    raise refusal(
        None,
        f"This PrusaSlicer has no preset for the {printer.title} with {wanted}, "
        "and tentiles does not invent start G-code.",
        typed=f"{newer}{own} give --printer installed. Or: {_SUPPLY}",
        plain=f"{own} pick it in the list of printers.",
    )


def _least_filaments(settings: PrintSettings) -> int:
    return max(2, settings.slots_used) if settings.is_multi_material else 1


def _require_extruders(name: str, config: Config, settings: PrintSettings, filaments: int) -> None:
    if nozzles(config)[:1] != [settings.nozzle]:
        raise refusal(
            None,
            f"{name} is for a {config.get('nozzle_diameter')} mm nozzle, and the plates for "
            f"{settings.nozzle:g} mm.",
            "Build again with --nozzle, or export another config.",
        )
    extruders = len(nozzles(config))
    if extruders < filaments:
        has = "one extruder" if extruders == 1 else f"{extruders} extruders"
        raise refusal(
            None,
            f"{name} has {has}, and these plates need {filaments}. "
            "Use a preset with more, or build a raised or cutout set",
            typed="with --no-one-job and --no-multi-material.",
            plain="whose filament you change by hand.",
        )


def _makers_printers(library: PrusaLibrary, names: Presets, nozzle: float) -> Iterator[Preset]:
    """The best model first. A high-flow nozzle is another variant, which only the user can know."""
    printers = list(library.offered("printer", names.vendor))
    for model in names.models:
        for printer in printers:
            is_model = printer.text("printer_model") == model
            has_nozzle = printer.text("printer_variant") == f"{nozzle:g}"
            if is_model and has_nozzle and printer.text("start_gcode"):
                yield printer


def _has_filaments(printer: Preset, filaments: int) -> bool:
    extruders = len(printer.numbers("nozzle_diameter"))
    return extruders == 1 if filaments == 1 else extruders >= filaments


def _found(names: Presets, folders: Sequence[Path]) -> Config:
    """From the user's settings; or from the program's bundles, for a design made elsewhere."""
    settings_folders = [path.parent for path in main_files()]
    places: list[tuple[Path, Path | None]] = [(own / "vendor", own) for own in settings_folders]
    places += [(bundles, None) for bundles in folders]
    for bundles, settings_folder in places:
        library = PrusaLibrary(files_in(bundles, "*.ini"), settings_folder)
        printer = library.find("printer", names.printer)
        if printer:
            return _config(library, printer, names)
    raise _missing(names.printer)


def _config(library: PrusaLibrary, printer: Preset, names: Presets) -> Config:
    process = _preset(library, printer, "process", names.process)
    filament = _preset(library, printer, "filament", names.filament)
    ids = {
        "printer_settings_id": _escaped(printer.public_name),
        "print_settings_id": _escaped(process.public_name),
        "filament_settings_id": f'"{_escaped(filament.public_name)}"',
    }
    return _values(process) | _values(filament) | _values(printer) | ids


def _preset(library: PrusaLibrary, printer: Preset, kind: str, name: str) -> Preset:
    if not name:
        return Chooser(library, printer, "PrusaSlicer").require(kind, "", [])
    preset = library.find(kind, name, printer.vendor)
    if preset is None:
        raise _missing(name)
    return preset


def _missing(name: str) -> DesignError:
    return refusal(
        None,
        f"This PrusaSlicer has no preset {quoted(name)}, which the design names.",
        typed=f"Give --printer installed to take those that are selected there. Or: {_SUPPLY}",
        plain="Pick your printer again in the list.",
    )


def _values(preset: Preset) -> Config:
    """PrusaSlicer copies the whole config into the G-code, so only the notes are private in it."""
    if not preset.is_own:
        return {key: preset.text(key) for key in preset.values}
    public = public_settings(preset.public_name, preset.values, preset.values)
    notes = {key: preset.text(key) for key in _NOTES if key in preset.values}
    return {key: str(value) for key, value in public.items()} | notes


def _escaped(name: str) -> str:
    return name.replace("\\", "\\\\").replace('"', '\\"')
