"""Whether G-code puts the colours where a plate means them. Each check gives the fault, or nothing."""

import numpy as np
import shapely
from shapely import affinity

from ..formats.gcode import Gcode
from ..geometry.regions import from_section
from ..plates.plate import Plate
from ..printers.pauses import pause_of
from ..validator.topology import solid_of

_ASTRAY = 0.15  # mm that a line's middle may lie on the wrong side of a mark's edge


def change_lines(gcode: Gcode, command: str) -> list[int]:
    """Where the printer stops in mid-print. Start and end G-code may use the same command for other ends."""
    strokes = gcode.object_strokes
    wanted = pause_of(command)
    during = [
        (line, text) for line, text in gcode.commands if strokes[0].line < line < strokes[-1].line
    ]
    return [line for line, text in during if text == wanted or text.split()[0] == "M600"]


def colour_fault(gcode: Gcode, plate: Plate, command: str) -> str | None:
    strokes = gcode.object_strokes
    if not strokes:
        return "prints nothing"
    if any(stroke.feature.startswith("Support") for stroke in strokes):
        return "has support"
    changes = change_lines(gcode, command)
    if len(changes) != plate.has_change:
        return f"has {len(changes)} filament changes, and the plate needs {int(plate.has_change)}"
    if plate.has_parts:
        return _tool_fault(gcode, plate)
    if len({stroke.tool for stroke in strokes}) > 1:
        return "uses a second tool"
    if plate.has_change:
        before = max(stroke.z for stroke in strokes if stroke.line < changes[0])
        after = min(stroke.z for stroke in strokes if stroke.line > changes[0])
        if max(abs(before - plate.layers.thickness), abs(after - plate.layers.change_z)) > 1e-3:
            return f"changes colour above {before:g} mm, and the marks begin at {plate.layers.thickness:g} mm"
    return None


def _tool_fault(gcode: Gcode, plate: Plate) -> str | None:
    layers = plate.layers
    sections = {
        piece: from_section(solid_of(piece.parts[1]).slice(layers.change_plane))
        for piece in plate.pieces
    }
    marks = shapely.union_all(
        [affinity.translate(sections[piece], x, y) for piece, x, y in plate.placements]
    )
    top = [stroke for stroke in gcode.object_strokes if stroke.z > layers.thickness + 1e-3]
    if any(
        stroke.tool != 0 for stroke in gcode.object_strokes if stroke.z <= layers.thickness + 1e-3
    ):
        return "uses the second tool on the body"
    middles = np.array([np.add(stroke.start, stroke.end) / 2 for stroke in top]).reshape(-1, 2)
    is_second = np.array([stroke.tool == 1 for stroke in top], dtype=bool)
    if not is_second.any():
        return "never uses the second tool"
    if not shapely.contains_xy(marks.buffer(_ASTRAY), middles[is_second]).all():
        return "uses the second tool beside the marks"
    if shapely.contains_xy(marks.buffer(-_ASTRAY), middles[~is_second]).any():
        return "uses another tool on the marks"
    return None
