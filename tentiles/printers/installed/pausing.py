"""Which command stops a printer that was found in a slicer."""

import re
from typing import NamedTuple

from ...inputs.kinds import Commands, Refusal
from ..listed import listed_model
from ..pauses import pause_of, usual_pause
from ..printer import SlicerName
from .preset import Preset

# M601 is Prusa's. Other makers' presets have it only because they descend from Prusa's.
_KNOWS_M601 = re.compile(r"Prusa|Anycubic")


class Pause(NamedTuple):
    """A command, and whether the slicer's own event gives it."""

    command: str
    is_in_preset: bool


def pause_for(slicer: SlicerName, printer: Preset, key: str) -> Pause:
    """The user's own command, else a listed printer's, else the maker's, else the usual one."""
    gcode = printer.text(key)
    command = _plain(pause_of(gcode.replace("\\n", "\n")))
    is_users = printer.is_own and (not printer.parent or gcode != printer.parent.text(key))
    listed = listed_model(slicer, printer.text("printer_model"))
    flavour = printer.text("gcode_flavor")
    is_reflashed = printer.parent and flavour != printer.parent.text("gcode_flavor")
    if command and is_users:
        return Pause(command, is_in_preset=True)
    if is_reflashed:
        return Pause(usual_pause(flavour), is_in_preset=False)
    if listed:
        return Pause(listed.change_gcode, is_in_preset=command == listed.change_gcode)
    if command == "M601" and not _KNOWS_M601.match(printer.vendor):
        command = ""
    return Pause(command or usual_pause(flavour), is_in_preset=bool(command))


def _plain(line: str) -> str:
    """A command without the slicer's templates in it."""
    try:
        return Commands().read(re.split(r"[][{}\\`]", line)[0])
    except Refusal:
        return ""
