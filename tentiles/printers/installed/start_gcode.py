"""Where a printer's start G-code lays its purge line, as far as it says so in plain numbers."""

import re
from collections.abc import Iterator

from ...geometry.area import Area
from ..listed import listed_model
from ..printer import SlicerName
from .preset import NUMBER

_HALF_WIDTH = 0.5  # mm
_WIDEST = 5  # mm: anything broader is a diagonal move, or a misreading of the G-code's branches
_TEMPLATE = re.compile(r"\{[^{}]*\}|\[[^][]*\]")
_UNKNOWN = "?"


def purge_lines(slicer: SlicerName, model: str, gcode: str, bed: Area) -> tuple[Area, ...]:
    """The lines on the bed. Those of a macro, or at computed places, only a listed model gives."""
    listed = listed_model(slicer, model)
    lines = {line.grown(_HALF_WIDTH) for line in _extrusions(gcode)}
    on_bed = [line for line in lines if line.overlaps(bed)]
    known = list(listed.bed.purge_lines) if listed else []
    for line in sorted(on_bed, key=lambda line: (-line.width * line.depth, line)):
        is_known = any(other.grown(_HALF_WIDTH).holds(line) for other in known)
        if min(line.width, line.depth) < _WIDEST and not is_known:
            known.append(line)
    return tuple(known)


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
