"""A settings folder of OrcaSlicer, Bambu Studio or one of their kin."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import quoted
from ...geometry.area import Area, Point
from ...geometry.bed import contains, covering
from ...plates.pauses import known_pause
from ...plates.printer import Presets, Setting, SlicerName
from ..installed.choosing import Chooser
from ..installed.feeders import feeder_slots, has_built_in_feeder, prints_one_colour
from ..installed.installation import (
    DamagedError,
    Entry,
    Installation,
    Opener,
    UnknownFormatError,
    read_json,
    settings_files,
    table_at,
    tables_at,
)
from ..installed.names import without_nozzle
from ..installed.own_gcode import pause_for, purge_lines
from ..installed.preset import Preset, points_in
from ..installed.privacy import SCRIPT, public_settings
from ..installed.record import Record
from ..installed.spoilers import noted_in
from . import packed
from .library import OrcaLibrary
from .project_settings import USUAL_FLOW
from .variants import VARIANTS

_NO_PRINTER = "Default Printer"
_BAMBU_LAB = "BBL"
_ABOUT_THE_FILE = re.compile(
    r"from|type|version|description|is_custom_defined|updated_time|sync_info|compatible_.*"
)
_LAST_WITH_ONE_FLUSH_MATRIX = (2, 3, 1)  # of OrcaSlicer's releases
_USUAL_BED = "High Temp Plate"


def installations(slicer: SlicerName) -> dict[Path, Opener]:
    """See `Slicer`."""
    paths = settings_files(*VARIANTS[slicer].main_files)
    return {path: partial(OrcaInstallation, slicer, path) for path in paths}


class OrcaInstallation(Installation):
    """What differs between the programs is in `VARIANTS`."""

    def __init__(self, slicer: SlicerName, main_file: Path) -> None:
        self.slicer = slicer
        self.main_file = main_file
        self._variant = VARIANTS[slicer]
        self._config = read_json(slicer, main_file)
        self._app = table_at(self._config, "app")
        selected = str(table_at(self._config, "presets").get("machine") or "")
        self.selected = "" if selected == _NO_PRINTER else selected
        account = str(self._app.get("preset_folder") or "default")
        folder = main_file.parent
        self._library = OrcaLibrary(slicer, folder / "system", folder / "user" / account)

    def keys(self) -> list[str]:
        """The names of all printer presets. Of packed ones, those that the user has used."""
        names = self._library.names("printer")
        if self._library.packed:
            models = {without_nozzle(str(own.get("model"))) for own in self._models()}
            used = [str(own.get("machine")) for own in self._remembered()]
            names += filter(None, [self.selected])
            names += [name for name in used if without_nozzle(name) in models]
        return list(dict.fromkeys(names))

    def entries(self, damage: list[DamagedError]) -> list[Entry]:
        """A vendor whose list is damaged has none."""
        damage += self._library.damage
        return super().entries(damage)

    def entry(self, key: str) -> Entry | None:
        """None for a base."""
        printer = self._library.find("printer", key)
        if printer is None or printer.is_base:
            return None
        if packed.is_unread(printer) and not packed.gives_enough(printer):
            raise UnknownFormatError(
                self.slicer,
                f"{self.title} has the printer {quoted(printer.public_name)}, but keeps its "
                f"maker's presets in a binary file ({packed.SUFFIX}) that tentiles cannot read.",
            )
        if not printer.numbers("nozzle_diameter"):
            raise DamagedError(self.slicer, printer.path, "gives no nozzle")
        return Entry(
            slicer=self.slicer,
            name=printer.public_name,
            key=printer.name,
            model=printer.text("printer_model"),
            vendor=printer.vendor,
            nozzle=printer.number("nozzle_diameter"),
            bed=printer.size("printable_area"),
            is_selected=key == self.selected,
            is_added=printer.is_own or self._is_added(printer),
            is_own=printer.is_own,
        )

    def record(self, entry: Entry, notices: list[str]) -> Record:
        """With the process, filament and bed type last used with this printer."""
        printer = self._library.find("printer", entry.key)
        assert printer, "an entry's preset has been read"
        is_unread = packed.is_unread(printer)
        # An unread process does not say which nozzle it is for.
        last_used = self._last_used(entry, entry.key if is_unread else entry.stands_in_for)
        chooser = Chooser(self._library, printer, self.title)
        process = chooser.require("process", last_used["process"], notices)
        filament = chooser.require("filament", last_used["filament"], notices)
        outline = printer.points("printable_area")
        if len(outline) < 3:
            raise DamagedError(self.slicer, printer.path, "gives no bed")
        bed = Area.around(outline)
        barred = printer.points("bed_exclude_area")
        excludes_whole_bed = contains(barred, bed.centre) and len(barred) > 4
        start_gcode = printer.text("machine_start_gcode")
        changes_filament = _changes_filament(printer)
        seen_slots = self._ams_slots() if changes_filament and entry.is_selected else 0
        nozzles = tuple(printer.numbers("nozzle_diameter"))
        pause = pause_for(self.slicer, printer, "machine_pause_gcode", notices)
        presets = {"printer": printer, "process": process, "filament": filament}
        record = Record(
            name=entry.name,
            slicer=self.slicer,
            model=entry.model,
            variant=printer.text("printer_variant"),
            nozzles=nozzles,
            nozzle_flows=self._nozzle_flows(printer, len(nozzles)),
            flushes_by_nozzle=len(nozzles) > 1 and self._is_newer_orca(),
            extruder_types=tuple(printer.names("extruder_type")),
            process=process.public_name,
            filament=filament.public_name,
            filament_diameter=filament.number("filament_diameter", Presets.filament_diameter),
            bed_type=self._bed_type(printer, filament, last_used["curr_bed_type"], notices),
            outline=tuple(outline),
            height=printer.number("printable_height"),
            excluded=(*_covering(barred, in_fours=excludes_whole_bed), *_unreached(printer, bed)),
            excludes_whole_bed=excludes_whole_bed,
            purge_lines=purge_lines(entry.model, start_gcode, bed),
            layer_range=printer.layer_range(),
            head_clearance=max(
                printer.number("extruder_clearance_radius"),
                printer.number("extruder_clearance_max_radius"),
            ),
            changes_filament=changes_filament,
            has_feeder=seen_slots > 0 or has_built_in_feeder(entry.model),
            filament_slots=seen_slots,
            purges_without_tower=_flushes(printer) and not _purges_into_tower(printer),
            purges_into_tower=changes_filament and _purges_into_tower(printer),
            flavour=printer.text("gcode_flavor"),
            maker=printer.vendor,
            change_gcode=pause.command,
            preset_pauses=pause.is_in_preset,
            users_pause=pause.is_users,
            noted=noted_in(self.slicer, printer.values, filament.values),
            has_script=process.is_own and bool(process.text(SCRIPT)),
            own={kind: _own_settings(preset) for kind, preset in presets.items() if preset.is_own},
        )
        return packed.completed(record, printer, notices) if is_unread else record

    def _models(self) -> list[dict[str, Any]]:
        return tables_at(self._config, "models")

    def _remembered(self) -> list[dict[str, Any]]:
        return tables_at(self._config, self._variant.last_used)

    def _is_added(self, printer: Preset) -> bool:
        for model in self._models():
            if model.get("model") == printer.text("printer_model"):
                variants = str(model.get("nozzle_diameter")).split(";")
                return printer.text("printer_variant") in variants
        return False

    def _ams_slots(self) -> int:
        """Bambu Studio writes 4#1 for one AMS of four spools. A second filament proves nothing."""
        counts = table_at(self._config, "presets").get("extruder_ams_count")
        units = re.findall(r"(\d{1,2})#(\d{1,2})", str(counts))
        return sum(int(slots) * int(count) for slots, count in units)

    def _nozzle_flows(self, printer: Preset, count: int) -> tuple[str, ...]:
        """The user's choice for each nozzle, which is kept under the maker's preset's name."""
        chosen = table_at(self._config, "nozzle_volume_types").get((printer.parent or printer).name)
        flows = str(chosen).split(",") if chosen else printer.names("default_nozzle_volume_type")
        flows = (flows + [USUAL_FLOW] * count)[:count]
        return () if set(flows) == {USUAL_FLOW} else tuple(flows)

    def _is_newer_orca(self) -> bool:
        """Whether this is OrcaSlicer itself, in a release with flush volumes for each nozzle."""
        release = re.match(r"OrcaSlicer (\d+)\.(\d+)\.(\d+)", str(self._config.get("header")))
        if self.slicer != "orca" or not release:
            return False
        return tuple(map(int, release.groups())) > _LAST_WITH_ONE_FLUSH_MATRIX

    def _last_used(self, entry: Entry, with_printer: str) -> dict[str, str]:
        """OrcaSlicer remembers them for each printer, and Bambu Studio for the selected one."""
        chosen: dict[str, Any] = {}
        if entry.is_selected:
            chosen = dict(table_at(self._config, "presets"))
            filaments = chosen.get("filaments")
            if isinstance(filaments, list) and filaments:
                chosen["filament"] = filaments[0]
            if self._variant.is_like_bambu:
                chosen["curr_bed_type"] = self._app.get("curr_bed_type")
        for remembered in self._remembered():
            if remembered.get("machine") == (with_printer or entry.key):
                chosen |= remembered
        return {key: str(chosen.get(key) or "") for key in ("process", "filament", "curr_bed_type")}

    def _bed_type(self, printer: Preset, filament: Preset, chosen: str, notices: list[str]) -> str:
        """The slicer shows the chosen type only where the printer offers it, and so do we."""
        temperature_keys = self._variant.bed_types
        by_number = {str(number): name for number, name in enumerate(temperature_keys, 1)}
        model = self._library.find("model", printer.text("printer_model"), printer.vendor)
        wanted = [printer.text("default_bed_type")]
        if printer.vendor == _BAMBU_LAB or printer.is_on("support_multi_bed_types"):
            wanted = [chosen, *wanted, model.text("default_bed_type") if model else ""]
        lacking = model.names("not_support_bed_type") if model else []
        lacking += self._variant.hidden_beds
        names = [by_number.get(name, name) for name in (*wanted, _USUAL_BED, *temperature_keys)]
        offered = [name for name in names if name in temperature_keys and name not in lacking]
        heated = [name for name in offered if filament.text(temperature_keys[name]) != "0"]
        bed_type = next(iter(heated + offered), _USUAL_BED)
        if by_number.get(wanted[0], bed_type) != bed_type:
            notices.append(
                f"The {by_number[wanted[0]]} does not go with this printer and filament, "
                f"so the {bed_type} is used."
            )
        return bed_type


def _changes_filament(printer: Preset) -> bool:
    """Whether the printer can change filament by itself, with this preset."""
    if printer.is_on("manual_filament_change") or prints_one_colour(printer):
        return False
    if feeder_slots(printer.text("printer_model")):
        return True
    gcode = printer.text("change_filament_gcode")
    has_several = len(printer.numbers("nozzle_diameter")) > 1 or "next_extruder" in gcode
    return has_several and not known_pause(gcode)


def _flushes(printer: Preset) -> bool:
    return "flush_length" in printer.text("change_filament_gcode")


def _purges_into_tower(printer: Preset) -> bool:
    """Both switches are on unless a preset turns them off. Bambu Lab's towers only prime."""
    switches = ("single_extruder_multi_material", "purge_in_prime_tower")
    return printer.vendor != _BAMBU_LAB and all(printer.text(key) != "0" for key in switches)


def _covering(barred: list[Point], *, in_fours: bool) -> list[Area]:
    """A frame may be written as rectangles of four points, which as one polygon is inside out."""
    if not in_fours:
        return covering(barred)
    return [Area.around(barred[first : first + 4]) for first in range(0, len(barred), 4)]


def _unreached(printer: Preset, bed: Area) -> list[Area]:
    """The sides of the bed that one of several nozzles cannot reach."""
    sides = []
    for points in map(points_in, printer.names("extruder_printable_area")):
        if len(points) >= 3:
            sides += bed.beside(Area.around(points))
    return sorted(sides)


def _own_settings(preset: Preset) -> dict[str, Setting]:
    keys = [key for key in preset.changes if not _ABOUT_THE_FILE.fullmatch(key)]
    changes = public_settings(preset.public_name, preset.values, keys)
    return changes | {"inherits": preset.parent.name if preset.parent else ""}
