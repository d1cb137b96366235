"""Commands that stop a printer: knowing one, choosing one, and what to say of it."""

import re
from typing import NamedTuple

from ..formats.gcode import command_of

_COMMON = re.compile(r"(M600|M601|M0|M1|M25|M125|M226|M400 U1|PAUSE)\b")
_CANNOT_STOP = re.compile(r"(G[0-4]|G9\d|M8[23]|M117|M300|M400)\b|[^A-Z@]", re.IGNORECASE)
_TRY_IT = "Print `--sample` first, and see that the printer stops with the nozzle off the tile."
_MAY_NOT_PARK = ("M0", "M1", "M25")
_BAMBU_LAB = "BBL|Bambu"


class _Firmware(NamedTuple):
    """docs/maintainers/pauses.md has the sources."""

    flavours: str  # a pattern for a preset's gcode_flavor
    makers: str  # a pattern for the start of the maker's name
    stops_for: tuple[str, ...]  # the best first
    ignores: tuple[str, ...]  # those of the common commands that it surely does not wait for


_MARLIN = ("M600", "M0", "M1", "M25", "M125")
_FIRMWARES = (  # the first that fits
    _Firmware(".*", _BAMBU_LAB, ("M400 U1",), ()),
    _Firmware("marlin2?", "Prusa", (*_MARLIN, "M601"), ("M400 U1", "M226")),
    _Firmware("marlin2?", "", _MARLIN, ("M400 U1", "M226", "M601")),
    _Firmware("klipper", "Elegoo", ("PAUSE", "M25", "M600"), ("M400 U1",)),
    _Firmware("klipper", "Qidi", ("PAUSE", "M25", "M0"), ("M400 U1",)),
    _Firmware("klipper", "", ("PAUSE", "M25"), ("M400 U1",)),
    _Firmware(
        "reprapfirmware", "", ("M226", "M600", "M601", "M25"), ("M400 U1", "M0", "M1", "PAUSE")
    ),
    _Firmware(".*", "", (), ("M400 U1",)),
)


def stops(line: str, flavour: str | None, maker: str = "") -> bool | None:
    """Whether a line of G-code makes this firmware wait for its user. None if nobody can know.

    That is so for a macro, for a host's command such as @pause, and for an unknown firmware.
    """
    command = command_of(line).upper()
    common = _COMMON.match(command)
    if not common:
        return None if pause_of(command) else False
    firmware = _firmware(flavour, maker)
    if common[0] in firmware.stops_for:
        return True
    return False if common[0] in firmware.ignores else None


def known_pause(gcode: str) -> str | None:
    """The first line that is one of the common pause commands."""
    return next(filter(_COMMON.match, map(command_of, gcode.splitlines())), None)


def pause_of(gcode: str) -> str:
    """The line that stops the printer, or nothing if none can.

    Without a known pause it is the last line that might be one: presumably the user's macro.
    """
    lines = [line for line in map(command_of, gcode.splitlines()) if line]
    others = [line for line in lines if not _CANNOT_STOP.match(line)]
    return known_pause(gcode) or (others[-1] if others else "")


def usual_pause(flavour: str | None, maker: str = "") -> str:
    """The command that parks and waits in most firmware of a slicer's G-code flavour."""
    return next(iter(_firmware(flavour, maker).stops_for), "M600")


def untried_note(gcode: str, source: str) -> str:
    """For a command that nobody has checked on this printer. `source` says whose it is."""
    command = pause_of(gcode) or gcode.splitlines()[0]
    note = f"The pause is `{command}`, {source}, and it is untried on this printer. {_TRY_IT}"
    if command.split()[0] in _MAY_NOT_PARK:
        note += " Some firmware stops for it without parking, and the hot nozzle melts the tile."
    return note


def _firmware(flavour: str | None, maker: str) -> _Firmware:
    return next(
        firmware
        for firmware in _FIRMWARES
        if re.fullmatch(firmware.flavours, flavour or "")
        and re.match(firmware.makers, maker, re.IGNORECASE)
    )
