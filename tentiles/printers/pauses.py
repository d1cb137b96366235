"""Which line of a change's G-code is the one that stops the printer."""

import re

from ..formats.gcode import command_of

_STOPS = re.compile(r"(M600|M601|M0|M1|M25|M125|M226|M400 U1|PAUSE)\b")


def known_pause(gcode: str) -> str | None:
    return next(filter(_STOPS.match, map(command_of, gcode.splitlines())), None)


def pause_of(gcode: str) -> str:
    """Without a known pause, the last line that is not a move: presumably the user's macro."""
    others = [
        line for line in map(command_of, gcode.splitlines()) if line and not re.match(r"G\d", line)
    ]
    return known_pause(gcode) or (others[-1] if others else "")
