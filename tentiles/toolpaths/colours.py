"""Whether G-code puts the colours where a plate means them."""

import numpy as np
import shapely
from shapely import affinity

from ..formats.gcode import Gcode
from ..geometry.regions import from_section
from ..models.parts import MARKS
from ..plates.plate import Plate
from ..printers.pauses import pause_of
from ..validator.topology import solid_of

_ASTRAY = 0.15  # mm that a line's middle may lie on the wrong side of a mark's edge
_SAME_HEIGHT = 1e-3


def change_lines(gcode: Gcode, command: str) -> list[int]:
    """Where the printer stops in mid-print. Start and end G-code may use the command too."""
    first = gcode.object_strokes[0].line
    last = gcode.object_strokes[-1].line
    wanted = pause_of(command)
    return [
        line
        for line, text in gcode.commands
        if first < line < last and (text == wanted or text.split()[0] == "M600")
    ]


def colour_fault(gcode: Gcode, plate: Plate, command: str) -> str | None:
    """What is wrong with the G-code, if anything."""
    strokes = gcode.object_strokes
    if not strokes:
        return "prints nothing"
    if any(stroke.feature.startswith("Support") for stroke in strokes):
        return "has support"
    stops = change_lines(gcode, command)
    if len(stops) != len(plate.changes):
        return f"has {len(stops)} filament changes, and the plate needs {len(plate.changes)}"
    if plate.is_multi_material:
        return _tool_fault(gcode, plate)
    if len({stroke.tool for stroke in strokes}) > 1:
        return "uses a second tool"
    for line, (layers, _) in zip(stops, plate.changes, strict=True):
        before = max(stroke.z for stroke in strokes if stroke.line < line)
        after = min(stroke.z for stroke in strokes if stroke.line > line)
        if max(abs(before - layers.thickness), abs(after - layers.change_z)) > _SAME_HEIGHT:
            return (
                f"changes colour above {before:g} mm, "
                f"and the marks begin at {layers.thickness:g} mm"
            )
    return None


def _tool_fault(gcode: Gcode, plate: Plate) -> str | None:
    body_top = plate.layers.thickness + _SAME_HEIGHT
    if any(stroke.tool != 0 for stroke in gcode.object_strokes if stroke.z <= body_top):
        return "uses the second tool on the body"
    sections = {
        piece: from_section(solid_of(piece.parts[MARKS]).slice(plate.layers.change_plane))
        for piece in plate.pieces
    }
    marks = shapely.union_all(
        [affinity.translate(sections[own.piece], own.x, own.y) for own in plate.placements]
    )
    top = [stroke for stroke in gcode.object_strokes if stroke.z > body_top]
    middles = np.array([np.add(stroke.start, stroke.end) / 2 for stroke in top]).reshape(-1, 2)
    is_second = np.array([stroke.tool == 1 for stroke in top], dtype=bool)
    if not is_second.any():
        return "never uses the second tool"
    if not shapely.contains_xy(marks.buffer(_ASTRAY), middles[is_second]).all():
        return "uses the second tool beside the marks"
    if shapely.contains_xy(marks.buffer(-_ASTRAY), middles[~is_second]).any():
        return "uses another tool on the marks"
    return None
