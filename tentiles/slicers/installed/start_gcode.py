"""Where a printer's start G-code lays its purge line, as far as it says so in plain numbers."""

import re
from collections.abc import Iterator

from ...geometry.area import Area
from ...plates.listed import listed_model
from ...plates.printer import SlicerName
from .preset import NUMBER

_HALF_WIDTH = 0.5  # mm
_WIDEST = 5  # mm: anything broader is a diagonal move, or a misreading of the G-code's branches
_WIDEST_STRIP = 16  # mm
_TEMPLATE = re.compile(r"\{[^{}]*\}|\[[^][]*\]")
_UNKNOWN = "?"


def purge_lines(slicer: SlicerName, model: str, gcode: str, bed: Area) -> tuple[Area, ...]:
    """The lines on the bed. Those of a macro, or at computed places, only a listed model gives."""
    listed = listed_model(slicer, model)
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
