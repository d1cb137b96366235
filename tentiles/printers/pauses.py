"""Commands that stop a printer: knowing one, choosing one, and what to say of it."""

import re

from ..formats.gcode import command_of

_STOPS = re.compile(r"(M600|M601|M0|M1|M25|M125|M226|M400 U1|PAUSE)\b")
_CANNOT_STOP = re.compile(r"(G[0-4]|G9\d|M8[23]|M117|M300|M400)\b|[^A-Z]", re.IGNORECASE)
_USUAL = {"klipper": "PAUSE", "reprapfirmware": "M226"}
_TRY_IT = "Print `--sample` first, and see that the printer stops with the nozzle off the tile."
_MAY_NOT_PARK = ("M0", "M1", "M25")


def known_pause(gcode: str) -> str | None:
    """The first line that is one of the common pause commands."""
    return next(filter(_STOPS.match, map(command_of, gcode.splitlines())), None)


def pause_of(gcode: str) -> str:
    """The line that stops the printer, or nothing if none can.

    Without a known pause it is the last line that might be one: presumably the user's macro.
    """
    lines = [line for line in map(command_of, gcode.splitlines()) if line]
    others = [line for line in lines if not _CANNOT_STOP.match(line)]
    return known_pause(gcode) or (others[-1] if others else "")


def usual_pause(flavour: str) -> str:
    """The command that parks and waits in most firmware of a slicer's G-code flavour."""
    return _USUAL.get(flavour, "M600")


def untried_note(gcode: str, source: str) -> str:
    """For a command that nobody has checked on this printer. `source` says whose it is."""
    command = pause_of(gcode) or gcode.splitlines()[0]
    note = f"The pause is `{command}`, {source}, and it is untried on this printer. {_TRY_IT}"
    if command.split()[0] in _MAY_NOT_PARK:
        note += " Some firmware stops for it without parking, and the hot nozzle melts the tile."
    return note
