"""What a found printer's own G-code says: its firmware, its pause and its purge lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import WrongValue
from ...geometry.area import Area
from ...kinds import Commands
from ...plates.pauses import command_of, is_priming, pause_of, stops, usual_pause
from ...plates.printer import SlicerName, listed_model
from .preset import NUMBER, Preset

_KLIPPERS_START = re.compile(r"(^|\\n)\s*(PRINT_START|START_PRINT)\b", re.IGNORECASE | re.MULTILINE)
_HALF_WIDTH = 0.5  # mm
_WIDEST = 5  # mm: anything broader is a diagonal move, or a misreading of the G-code's branches
_WIDEST_STRIP = 16  # mm
_TEMPLATE = re.compile(r"\{[^{}]*\}|\[[^][]*\]")
_UNKNOWN = "?"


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
    listed = listed_model(printer.text("printer_model"))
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


def purge_lines(model: str, gcode: str, bed: Area) -> tuple[Area, ...]:
    """The lines on the bed. Those of a macro, or at computed places, only a listed model gives."""
    listed = listed_model(model)
    lines = {line.grown(_HALF_WIDTH) for line in _extrusions(gcode)}
    on_bed = [line for line in lines if line.overlaps(bed)]
    known = list(listed.bed.purge_lines) if listed else []
    seen: list[Area] = []
    for line in sorted(on_bed):
        is_known = any(other.grown(_HALF_WIDTH).holds(line) for other in known)
        if _breadth(line) < _WIDEST and not is_known:
            _join(seen, line)
    return (*known, *seen)


def _breadth(area: Area) -> float:
    return min(area.width, area.depth)


def _join(strips: list[Area], line: Area) -> None:
    """A test pattern has hundreds of short lines, which make a few strips."""
    for index, strip in enumerate(strips):
        both = Area.around([*strip.corners, *line.corners])
        if strip.grown(_WIDEST).overlaps(line) and _breadth(both) < _WIDEST_STRIP:
            strips[index] = both
            return
    strips.append(line)


def _extrusions(gcode: str) -> Iterator[Area]:
    at: dict[str, float] = {}
    is_relative = False
    for line in gcode.splitlines():
        command, *words = _TEMPLATE.sub(_UNKNOWN, line).partition(";")[0].upper().split() or [""]
        if command in ("G90", "G91"):
            is_relative = command == "G91"
        elif command in ("G28", "G29"):
            at = {}
        elif command in ("G0", "G1", "G2", "G3"):
            given = {word[0]: word[1:] for word in words}
            to = _moved(at, given, is_relative=is_relative)
            is_feeding = not given.get("E", "-").startswith("-")
            if command in ("G0", "G1") and is_feeding and at != to and len(at) == len(to) == 2:
                yield Area.around([(at["X"], at["Y"]), (to["X"], to["Y"])])
            at = to


def _moved(at: dict[str, float], given: dict[str, str], *, is_relative: bool) -> dict[str, float]:
    """The known coordinates after a move."""
    to = dict(at)
    for axis in given.keys() & {"X", "Y"}:
        if not re.fullmatch(NUMBER, given[axis]):
            to.pop(axis, None)
        elif not is_relative:
            to[axis] = float(given[axis])
        elif axis in to:
            to[axis] += float(given[axis])
    return to
