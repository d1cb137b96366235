"""Whether the printer stops just where the plate changes colour, and starts again well."""

import math
from collections.abc import Iterator

import shapely

from ...errors import quoted
from ...geometry.area import Point
from ...pieces.batch import Change
from ...plates.pauses import command_of, pause_of, stops
from ...plates.plate import Placement
from .job import SAME_HEIGHT, Cure, Fault, Job, section

_CHECK_COMMAND = "Check the custom G-code in the printer's settings, or set the change command."
_AT_START = 0.15  # mm
_STARVING = 0.2  # mm of filament


def stop_faults(job: Job) -> Iterator[Fault]:
    """One stop for each change, between the body and the marks, and no other."""
    changes = job.plate.changes
    printer = job.printer
    if changes and stops(pause_of(printer.change_gcode), printer.flavour, printer.maker) is False:
        cause = f"changes filament with {quoted(printer.change_gcode)}, which stops no such printer"
        yield Fault(cause, _CHECK_COMMAND)
    if len(job.change_lines) != len(changes):
        cause = f"has {len(job.change_lines)} filament changes, and the plate needs {len(changes)}"
        yield Fault(cause, _CHECK_COMMAND)
    strokes = job.piece_strokes
    for line, change in zip(job.change_lines, changes, strict=True):
        before = strokes.heights[strokes.lines < line].max()
        after = strokes.heights[strokes.lines > line].min()
        bottom = change.layers.bottom_of(change.layer)
        is_early = after < bottom + SAME_HEIGHT
        if is_early or before > bottom + SAME_HEIGHT:
            yield Fault(
                f"changes colour above {before:g} mm, and the marks begin at {bottom:g} mm",
                "Build the plates again, and check that no script in the config moves the change.",
            )
    yield from _extra_stop_faults(job)


def _extra_stop_faults(job: Job) -> Iterator[Fault]:
    """The G-code for a change may itself stop twice, to unload and to load."""
    strokes = job.piece_strokes
    of_change = [command_of(line).upper() for line in job.printer.change_gcode.splitlines()]
    gaps_with_change = strokes.lines.searchsorted(job.change_lines)
    for line, command in job.stops.items():
        gap = strokes.lines.searchsorted(line)
        if job.is_in_print(line) and not (gap in gaps_with_change and command in of_change):
            yield Fault(
                f"also stops with {quoted(command)} above {strokes.heights[gap - 1]:g} mm",
                "Take that command out of the custom G-code in the printer's settings.",
            )


def stop_notices(job: Job) -> Iterator[str]:
    """A stop before or after the print spoils nothing, and may be meant."""
    for line, command in job.stops.items():
        if not job.is_in_print(line):
            yield f"The printer also stops for {quoted(command)}, in your start or end G-code."


def feed_faults(job: Job) -> Iterator[Fault]:
    """After a change the nozzle is full, and it must stay so until the first stroke."""
    moves = job.gcode.moves
    strokes = job.piece_strokes
    for stop in job.change_lines:
        resumed = strokes.lines[strokes.lines > stop][0]
        fed = moves.feeds[(moves.lines > stop) & (moves.lines < resumed)].sum()
        if fed < -_STARVING:
            yield Fault(
                f"pulls the filament back by {-fed:.1f} mm after the change",
                "The first mark would starve. Take the move G1 E out of the G-code for the change.",
                Cure.NO_PRIMING,
            )


def priming_faults(job: Job) -> Iterator[Fault]:
    """Whatever is fed between a change and the first stroke comes out.

    Where that stroke starts it joins a mark. Anywhere else on a piece it spreads over the face.
    """
    moves = job.gcode.moves
    strokes = job.piece_strokes
    for stop, change in zip(job.change_lines, job.plate.changes, strict=True):
        first = strokes.lines.searchsorted(stop)
        between = moves.only((moves.lines > stop) & (moves.lines < strokes.lines[first]))
        for x, y, _ in between.ends[between.feeds > 0, 1]:
            is_astray = math.dist((x, y), strokes.ends[first, 0]) > _AT_START
            if is_astray and any(_is_on(own, change, (x, y)) for own in job.plate.placements):
                yield Fault(
                    "primes the new colour on the bare face of a piece",
                    "Take the priming move (G1 E) out of the G-code for the change, "
                    "or use PrusaSlicer 2.7.2 or later.",
                    Cure.STEP_ASIDE,
                )


def _is_on(placement: Placement, change: Change, spot: Point) -> bool:
    face = section(placement.piece.whole, change.layers.middle_of(change.layer - 1))
    return bool(shapely.contains_xy(face, spot[0] - placement.x, spot[1] - placement.y))
