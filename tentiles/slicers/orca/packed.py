"""Makers' presets that newer releases of OrcaSlicer pack into one binary file, which is not read.

The main file still names the selected presets, and a project needs no more than their names. So
a stand-in takes each one's place, with what a listed printer of that name says.
"""

from dataclasses import replace
from pathlib import Path

from ...plates.printer import PRINTERS, SLICER_TITLES, Presets, Printer, Setting, SlicerName
from ..installed.names import model_in, nozzle_in, without_nozzle
from ..installed.preset import Preset
from ..installed.record import Record
from .variants import VARIANTS

SUFFIX = ".opc"


def stand_in(slicer: SlicerName, kind: str, name: str, packed_file: Path) -> Preset:
    """For a preset that is known only by its name."""
    values = _printer_values(slicer, name) if kind == "printer" else {}
    return Preset(name, vendor="", path=packed_file, values=values)


def is_unread(preset: Preset) -> bool:
    """Whether it is a stand-in, or the user's changes to one."""
    return (preset.parent or preset).path.suffix == SUFFIX


def gives_enough(printer: Preset) -> bool:
    """Whether the volume, the nozzle and a way to pause are known."""
    sizes = ("printable_area", "printable_height", "nozzle_diameter")
    pauses = ("gcode_flavor", "machine_pause_gcode")
    return all(map(printer.text, sizes)) and any(map(printer.text, pauses))


def completed(record: Record, printer: Preset, notices: list[str]) -> Record:
    """With what only G-code that was not read would say, and a notice of what was taken."""
    cause = (
        f"{SLICER_TITLES[record.slicer]} keeps the maker's presets in a form that cannot be read"
    )
    check = "Check the bed type when you open a plate."
    match = _listed((printer.parent or printer).name)
    if match is None:
        notices.append(
            f"{cause}, so only your own preset is used. Keep the pieces off any purge line or "
            f"excluded area of the maker's. {check}"
        )
        return record
    listed, presets = match
    notices.append(f"{cause}, so the built-in {listed.title} stands in for them. {check}")
    if "bed_exclude_area" not in printer.changes:
        record = replace(
            record,
            excluded=(*record.excluded, *listed.bed.excluded),
            excludes_whole_bed=presets.excludes_whole_bed,
        )
    return replace(
        record,
        purges_without_tower=listed.purges_without_tower,
        purges_into_tower=record.changes_filament and not listed.purges_without_tower,
    )


def _listed(name: str) -> tuple[Printer, Presets] | None:
    """The listed printer that has a preset of this name, for whichever nozzle."""
    for printer in PRINTERS.values():
        for slicer, presets in printer.presets.items():
            if slicer in VARIANTS and without_nozzle(presets.printer) == without_nozzle(name):
                return printer, presets
    return None


def _printer_values(slicer: SlicerName, name: str) -> dict[str, Setting]:
    """It gives no pause, so that a plate spells out the listed printer's."""
    nozzle = nozzle_in(name)
    if nozzle is None:
        return {}
    values: dict[str, Setting] = {
        "printer_model": model_in(name),
        "printer_variant": f"{nozzle:g}",
        "nozzle_diameter": (f"{nozzle:g}",),
    }
    match = _listed(name)
    if match is None:
        return values
    listed, presets = match
    values |= {
        "printer_model": presets.models[0],
        "nozzle_diameter": (f"{nozzle:g}",) * len(presets.nozzles),
        "extruder_type": presets.extruder_types,
        "printable_area": tuple(f"{x:g}x{y:g}" for x, y in listed.bed.outline),
        "printable_height": f"{listed.bed.height:g}",
        "gcode_flavor": listed.flavour or "",
        "extruder_clearance_radius": f"{listed.head_clearance or 0:g}",
        "default_bed_type": presets.bed_type,
    }
    usual = listed.presets.get(slicer)
    if usual and usual.printer == name:
        values["default_print_profile"] = usual.process
        values["default_filament_profile"] = usual.filament
    return values
