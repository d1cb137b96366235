"""Commands that stop a printer: knowing one, choosing one, and what to say of it."""

import re
from typing import NamedTuple

from ..errors import Message, quoted

_COMMON = re.compile(r"(M600|M601|M0|M1|M25|M125|M226|M400 U1|PAUSE)\b")
_MOVES = r"G0?[0-4]|G1[01]|G2[789]|G9\d|T\d+|M1[78]|M8[2-4]|M400"
_SETTINGS = r"M10[4-9]|M1[49][01]|M20\d|M22[01]|M572|M900"
_MESSAGES = r"M73|M11[4-9]|M300|RESPOND"
_CANNOT_STOP = re.compile(rf"({_MOVES}|{_SETTINGS}|{_MESSAGES})\b|[^A-Z@]", re.IGNORECASE)
_SEE_IT = "first: it must stop with the nozzle off the tile."
_MAY_NOT_PARK = ("M0", "M1", "M25")


class _Firmware(NamedTuple):
    """docs/maintainers/pauses.md has the sources."""

    flavours: str  # a pattern for a preset's gcode_flavor
    makers: str  # a pattern for the start of the maker's name
    stops_for: tuple[str, ...]  # the best first
    ignores: tuple[str, ...]  # those of the common commands that it surely does not wait for


_MARLIN = ("M600", "M0", "M1", "M25", "M125")
_FIRMWARES = (  # the first that fits
    _Firmware("(marlin2?)?", "BBL|Bambu", ("M400 U1",), ()),
    _Firmware("marlin2?", "Prusa", (*_MARLIN, "M601"), ("M400 U1", "M226")),
    _Firmware("marlin2?", "", _MARLIN, ("M400 U1", "M226", "M601")),
    _Firmware("klipper", "Elegoo", ("PAUSE", "M25", "M600"), ("M400 U1",)),
    _Firmware("klipper", "", ("PAUSE", "M25"), ("M400 U1",)),
    _Firmware(
        "reprapfirmware", "", ("M226", "M600", "M601", "M25"), ("M400 U1", "M0", "M1", "PAUSE")
    ),
    _Firmware("griffin|ultigcode", "", ("M0",), ("M400 U1",)),
    _Firmware(".*", "", (), ("M400 U1",)),
)
# Release 1.1.0 recorded no flavour. These are the models that it gave a pause of other firmware.
_UNRECORDED_FLAVOURS = {
    r"Anycubic Kobra (2 (Max|Plus|Pro)|3|S1)": "klipper",
    r"Anycubic ": "marlin",
    r"Troodon.*RRF": "reprapfirmware",
    r"ultimaker(3|_s\d)": "griffin",
}


def command_of(line: str) -> str:
    """A line of G-code without its comment and its spare spaces."""
    return " ".join(line.partition(";")[0].split())


def is_priming(line: str) -> bool:
    """Whether a line of G-code feeds filament while the head stands still."""
    return bool(re.fullmatch(r"G1 E[\d.]+( F\d+)?", command_of(line)))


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


def flavour_by_model(model: str) -> str:
    """For a record that gives none. Empty if it is unknown."""
    return next((own for start, own in _UNRECORDED_FLAVOURS.items() if re.match(start, model)), "")


def sure_pause(
    command: str, flavour: str, maker: str, *, is_users: bool
) -> tuple[str, Message | None]:
    """A preset's command or one that does stop, and a notice if it is replaced or doubtful."""
    pause = pause_of(command) or command
    verdict = stops(pause, flavour, maker)
    usual = usual_pause(flavour, maker)
    is_common = bool(known_pause(pause))
    if verdict or (verdict is None and is_common and not flavour):
        return command, None
    subject = f"The printer preset pauses with {quoted(pause)}, which"
    if verdict is False:
        text = f"{subject} does not stop this firmware. The plates use {usual} in its place."
        return usual, Message(text)
    if flavour == "klipper" and is_common and not is_users:
        text = f"{subject} Klipper knows only as a macro. The plates use {usual} instead."
        return usual, Message(text)
    typed = plain = "see your printer's manual"
    if usual != pause:
        typed, plain = f"give --change-gcode {usual}", f"make {usual} the pause command"
    return command, Message(
        f"The plates pause with {quoted(pause)}, and tentiles cannot know whether that stops this "
        "printer.",
        typed=f"Print --sample first. If it does not stop, {typed}.",
        plain=f"Print one test piece first. If it does not stop, {plain}.",
    )


def untried_note(gcode: str, source: str) -> Message:
    """For a command that nobody has checked on this printer. `source` says whose it is."""
    command = pause_of(gcode) or gcode.splitlines()[0]
    text = f"The pause is `{command}`, {source}, and is untried on this printer."
    advice = _SEE_IT
    if command.split()[0] in _MAY_NOT_PARK:
        advice += " Some firmware stops for it without parking, and the hot nozzle melts the tile."
    return Message(text, f"Print `--sample` {advice}", f"Print one test piece {advice}")


def _firmware(flavour: str | None, maker: str) -> _Firmware:
    return next(
        firmware
        for firmware in _FIRMWARES
        if re.fullmatch(firmware.flavours, flavour or "")
        and re.match(firmware.makers, maker, re.IGNORECASE)
    )
