"""A found printer's firmware, and the command that its settings give for a pause."""

import re
from typing import NamedTuple

from ...errors import WrongValue
from ...kinds import Commands
from ...plates.listed import listed_model
from ...plates.pauses import command_of, is_priming, pause_of, stops, usual_pause
from ...plates.printer import SlicerName
from .preset import Preset

_KLIPPERS_START = re.compile(r"(^|\\n)\s*(PRINT_START|START_PRINT)\b", re.IGNORECASE | re.MULTILINE)


class Pause(NamedTuple):
    """A command. Whether it stops the printer is judged whenever the record is used."""

    command: str
    is_in_preset: bool  # whether the slicer's own event gives it
    is_users: bool = False


def has_klippers_start(start_gcode: str) -> bool:
    """Cura, and PrusaSlicer before 2.6, have no flavour for Klipper. These macros stand for it."""
    return bool(_KLIPPERS_START.search(start_gcode))


def flavour_of(printer: Preset) -> str:
    """Only PrusaSlicer's start G-code is read: some of OrcaSlicer's for Marlin has the macro."""
    is_klipper = has_klippers_start(printer.text("start_gcode"))
    return "klipper" if is_klipper else printer.text("gcode_flavor")


def pause_for(slicer: SlicerName, printer: Preset, key: str, notices: list[str]) -> Pause:
    """The user's own command, else a listed printer's, else the maker's, else the usual one."""
    gcode = printer.text(key)
    flavour = flavour_of(printer)
    maker = printer.vendor or printer.text("printer_model")
    lines = [command_of(line) for line in gcode.replace("\\n", "\n").splitlines()]
    stopping = (line for line in lines if stops(line, flavour, maker))
    command = _plain(next(stopping, pause_of("\n".join(lines))))
    is_users = printer.is_own and (not printer.parent or gcode != printer.parent.text(key))
    if command and is_users:
        return Pause(command, is_in_preset=True, is_users=True)
    if any(lines) and is_users:
        notices.append(f"Your preset's {key} has no command that stops, so it is not used.")
    listed = listed_model(slicer, printer.text("printer_model"))
    if slicer == "prusa" and command and _starves(lines, printer):
        return Pause(command, is_in_preset=False)
    if printer.parent and flavour != flavour_of(printer.parent):  # it has other firmware now
        return Pause(usual_pause(flavour, maker), is_in_preset=False)
    if listed:
        return Pause(listed.change_gcode, is_in_preset=command == listed.change_gcode)
    return Pause(command or usual_pause(flavour, maker), is_in_preset=bool(command))


def _starves(lines: list[str], printer: Preset) -> bool:
    """With absolute extrusion, a move that is meant to prime pulls the filament back."""
    is_relative = printer.text("use_relative_e_distances") == "1" or "M83" in lines
    return not is_relative and any(map(is_priming, lines))


def _plain(line: str) -> str:
    """A command without the slicer's templates in it."""
    try:
        return Commands().read(re.split(r"[][{}\\`]", line)[0])
    except WrongValue:
        return ""
