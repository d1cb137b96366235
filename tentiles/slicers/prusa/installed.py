"""A settings folder of PrusaSlicer."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...geometry.area import Area
from ...geometry.layers import USUAL_NOZZLE
from ...plates.pauses import usual_pause
from ..ini import read_ini
from ..installed.choosing import Chooser
from ..installed.feeders import prints_one_colour
from ..installed.installation import (
    DamagedError,
    Entry,
    Installation,
    Opener,
    UnknownFormatError,
    files_in,
    read_text,
    settings_files,
)
from ..installed.own_gcode import flavour_of, pause_for, purge_lines
from ..installed.preset import Preset
from ..installed.privacy import SCRIPT
from ..installed.record import Record
from ..installed.spoilers import noted_in
from .library import PrusaLibrary

_FOLDERS = ("PrusaSlicer", "PrusaSlicer-alpha", "PrusaSlicer-beta")
_OF_RELEASE_3 = "PrusaSlicer3*/shared_runtime/PrusaSlicer.json"
_NO_PRINTER = "- default FFF -"
_CLEARANCE = "extruder_clearance_radius"
_CHANGE = "color_change_gcode"
_BUILT_IN_BED = Area(0, 0, 200, 200)
_BUILT_IN_HEIGHT = 200


def main_files() -> list[Path]:
    """The main file of each of PrusaSlicer's settings folders, the last used first."""
    paths = settings_files(*(f"{folder}/PrusaSlicer.ini" for folder in _FOLDERS))
    return sorted(paths, key=lambda path: -path.stat().st_mtime)


def installations() -> dict[Path, Opener]:
    """See `Slicer`."""
    openers: dict[Path, Opener] = {path: partial(PrusaInstallation, path) for path in main_files()}
    return openers | dict.fromkeys(settings_files(_OF_RELEASE_3), _refuse_release_3)


def _refuse_release_3() -> Installation:
    """Its main file gives the selected printer only as a code, so no name is there to go by."""
    raise UnknownFormatError(
        "prusa",
        "PrusaSlicer 3 was found, but tentiles cannot read its new kind of settings. It also opens "
        "a plate without the layer heights and the colour change, so open plates in PrusaSlicer 2.",
    )


class PrusaInstallation(Installation):
    """Only names are recorded, since a plate for PrusaSlicer leaves the user's presets alone."""

    def __init__(self, main_file: Path) -> None:
        self.slicer = "prusa"
        self.main_file = main_file
        self._config = read_ini(read_text("prusa", main_file))
        self._presets = self._config.get("presets", {})
        if "printer" not in self._presets:
            raise DamagedError("prusa", main_file, "names no printer, so it may be half-written")
        selected = self._presets["printer"]
        self.selected = "" if selected == _NO_PRINTER else selected
        folder = main_file.parent
        self.library = PrusaLibrary(files_in(folder / "vendor", "*.ini"), folder)

    def keys(self) -> list[str]:
        """The names of all printer presets."""
        return self.library.names("printer")

    def entries(self, damage: list[DamagedError]) -> list[Entry]:
        """A damaged bundle has none."""
        damage += self.library.damage
        return super().entries(damage)

    def entry(self, key: str) -> Entry | None:
        """None for a resin printer."""
        printer = self.library.find("printer", key)
        if printer is None or printer.text("printer_technology") == "SLA":
            return None
        model = printer.text("printer_model")
        added = self._config.get(f"vendor:{printer.vendor}", {}).get(f"model:{model}", "")
        variants = [variant.strip('"') for variant in added.split(";")]
        return Entry(
            slicer="prusa",
            name=printer.public_name,
            key=printer.name,
            model=model,
            vendor=printer.vendor,
            nozzle=printer.number("nozzle_diameter", USUAL_NOZZLE),
            bed=printer.size("bed_shape"),
            is_selected=key == self.selected,
            is_added=printer.is_own or printer.text("printer_variant") in variants,
            is_own=printer.is_own,
        )

    def record(self, entry: Entry, notices: list[str]) -> Record:
        """With the selected process and filament, if this is the selected printer."""
        printer = self.library.find("printer", entry.key)
        assert printer, "an entry's preset has been read"
        selected = self._presets if entry.is_selected else {}
        chooser = Chooser(self.library, printer, self.title)
        process = chooser.choose("process", selected.get("print", ""), notices)
        filament = chooser.choose("filament", selected.get("filament", ""), notices)
        outline = printer.points("bed_shape")
        if "bed_shape" not in printer.values:
            outline = list(_BUILT_IN_BED.corners)
        if len(outline) < 3:
            raise DamagedError("prusa", printer.path, "gives no bed")
        nozzles = printer.numbers("nozzle_diameter") or [USUAL_NOZZLE]
        start_gcode = printer.text("start_gcode").replace("\\n", "\n")
        clearance = printer.number(_CLEARANCE)
        if process and not clearance:  # where releases before 2.9 keep it
            clearance = process.number(_CLEARANCE)
        pause = pause_for("prusa", _with_built_in_change(printer), _CHANGE, notices)
        if process and process.is_own and process.names(SCRIPT):
            notices.append("`tentiles slice` does not run your post-processing script.")
        return Record(
            name=entry.name,
            slicer="prusa",
            model=entry.model,
            nozzles=tuple(nozzles),
            process=process.public_name if process else "",
            filament=filament.public_name if filament else "",
            outline=tuple(outline),
            height=printer.number("max_print_height", _BUILT_IN_HEIGHT),
            purge_lines=purge_lines(entry.model, start_gcode, Area.around(outline)),
            layer_range=printer.layer_range(),
            head_clearance=clearance,
            changes_filament=len(nozzles) > 1 and not prints_one_colour(printer),
            flavour=flavour_of(printer),
            maker=printer.vendor,
            change_gcode=pause.command,
            preset_pauses=pause.is_in_preset,
            users_pause=pause.is_users,
            noted=noted_in("prusa", printer.values, filament.values if filament else {}),
        )


def _with_built_in_change(printer: Preset) -> Preset:
    """A preset that gives no change gets M600, which counts only where it is the usual one."""
    parent = printer.parent
    if parent:
        parent = replace(parent, values={_CHANGE: "M600", **parent.values})
    values = dict(printer.values)
    if usual_pause(flavour_of(printer)) == "M600":
        values.setdefault(_CHANGE, "M600")
    return replace(printer, values=values, parent=parent)
