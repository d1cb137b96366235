"""Whether each piece gets plastic of the right colour in the right places."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from ...geometry.mesh import Array
from ...geometry.regions import Region, islands
from ...pieces.stack import Part
from ...plates.plate import MeshedPiece, Placement
from .job import ASTRAY, SAME_HEIGHT, Fault, Job, Strokes, section

_SPREAD = 0.05  # mm beside a stroke that count as covered
_PITCH = 0.37  # mm between the points at which cover is tried; no multiple of a line's width
_MOST_POINTS = 400  # in any one area
_SHOWING = 0.5  # of an island, in the layer that is seen
_SOLID = 0.9
_EDGE = 0.5  # mm of a face that its walls may leave to a chamfer or to rounding
_LEAST_AREA = 4.0  # mm²: less is judged as a mark
_CHECK_TOOLS = (
    "Check that the config has an extruder for each colour, and that no script changes them."
)


def tool_faults(job: Job) -> Iterator[Fault]:
    """No band has a colour but its own."""
    plate = job.plate
    if not plate.loaded:
        if len(np.unique(job.piece_strokes.tools)) > 1:
            yield Fault("uses a second tool", "Set every feature to one extruder in the config.")
        return
    for placement, strokes in job.distinct.items():
        stack = placement.piece.stack
        layers = stack.layers
        tools = [_tool_of(job, placement, part) for part in stack.parts]
        for band in stack.bands:
            is_above = strokes.heights > layers.bottom_of(band.first) + SAME_HEIGHT
            is_below = strokes.heights < layers.top_of(band.layers[-1]) + SAME_HEIGHT
            is_other = ~np.isin(strokes.tools, [tools[slot] for slot in band.slots])
            if band not in stack.coloured_sides and (is_above & is_below & is_other).any():
                yield Fault("uses the second tool on the body", _CHECK_TOOLS)
        for slot, tool in enumerate(tools[1:], 1):
            if not (strokes.tools == tool).any():
                which = "the second tool" if slot == 1 else f"tool {tool + 1}"
                yield Fault(f"never uses {which} on {placement.piece.name}", _CHECK_TOOLS)


def mark_faults(job: Job) -> Iterator[Fault]:
    """In the layers of the marks, each part's strokes lie on it and reach each of its islands."""
    for placement, strokes in job.distinct.items():
        piece = placement.piece
        stack = piece.stack
        terraces = stack.marked[:-1]  # each shows beside the higher ones
        marked = [(band, layer) for band in stack.coloured_sides for layer in band.layers]
        for band, layer in marked:
            in_layer = strokes.in_layer(stack.layers.top_of(layer))
            for part, mesh in piece.parts.items():
                of_part = in_layer
                if job.plate.is_multi_material:
                    of_part = in_layer.only(in_layer.tools == _tool_of(job, placement, part))
                shape = section(mesh, stack.layers.middle_of(layer))
                is_seen = layer in (1, stack.count) or (
                    band in terraces and layer == band.layers[-1]
                )
                colour = placement.colours[part.slot if stack.is_multi_material else band.slots[0]]
                # Hidden inside an inlay, one part's bridges may be anchored in the other.
                if is_seen or not job.plate.is_multi_material:
                    yield from _stray_faults(placement, colour, shape, of_part)
                yield from _island_faults(placement, colour, shape, of_part, is_seen)


def face_faults(job: Job) -> Iterator[Fault]:
    """Whatever faces up is solid, and so is the layer under it, on which thin marks stand."""
    for placement, strokes in job.distinct.items():
        piece = placement.piece
        for layer, area in _upward_areas(piece):
            share = _covered_share(area, strokes.in_layer(piece.stack.layers.top_of(layer)))
            if share < _SOLID:
                yield Fault(
                    f"leaves the top of {piece.name} open: only {share:.0%} of it gets plastic",
                    "Give the config solid top layers, and turn off vase mode.",
                )


@lru_cache(maxsize=64)
def _upward_areas(piece: MeshedPiece) -> list[tuple[int, Region]]:
    """The layers that must be solid, and where: the face beside the marks, and the very top."""
    stack = piece.stack
    if not stack.marked:
        return []
    layers = stack.layers
    last = stack.count
    last_of_body = last - sum(band.count for band in stack.marked)
    top = section(piece.whole, layers.middle_of(last))
    body = section(piece.whole, layers.middle_of(last_of_body))
    areas = {}
    if top.area > body.area / 2:  # else it is raised marks, which have a check of their own
        areas[last] = top
    if not stack.is_face_down:
        lowest_marks = section(piece.whole, layers.middle_of(last_of_body + 1))
        areas[last_of_body] = body.difference(lowest_marks)
    solid = []
    for layer, area in areas.items():
        inside = area.buffer(-_EDGE)
        if inside.area > _LEAST_AREA:
            solid += [(layer, inside), (layer - 1, inside)]
    return solid


def _tool_of(job: Job, placement: Placement, part: Part) -> int:
    return job.plate.filament_of(placement.colours, part).number - 1


def _stray_faults(
    placement: Placement, colour: str, shape: Region, strokes: Strokes
) -> Iterator[Fault]:
    if not shapely.contains_xy(_widened(shape), strokes.middles).all():
        yield Fault(
            f"lays {colour} on {placement.piece.name} where the preview has none",
            "Turn off wiping into objects and XY size compensation in the config.",
        )


def _island_faults(
    placement: Placement, colour: str, shape: Region, strokes: Strokes, is_seen: bool
) -> Iterator[Fault]:
    name = placement.piece.name
    for island in islands(shape):
        if is_seen:
            is_printed = _covered_share(island, strokes) >= _SHOWING
        else:  # inside a tall mark there is only infill
            is_printed = shapely.contains_xy(_widened(island), strokes.middles).any()
        if not is_printed:
            width = 2 * shapely.maximum_inscribed_circle(island, 0.01).length
            yield Fault(
                f"leaves out a {colour} part of the marks of {name}, {width:.2f} mm across",
                "Build again with a larger size or thickened strokes, or use narrower lines.",
            )


@lru_cache(maxsize=256)
def _widened(shape: Region) -> Region:
    widened = shape.buffer(ASTRAY)
    shapely.prepare(widened)
    return widened


def _covered_share(region: Region, strokes: Strokes) -> float:
    points = _points_in(region)
    reach = strokes.widths / 2 + _SPREAD
    _, covered = points.query(strokes.paths, predicate="dwithin", distance=reach)
    return len(np.unique(covered)) / len(points)


@lru_cache(maxsize=256)
def _points_in(region: Region) -> shapely.STRtree:
    """A grid of points within a region, and always at least one."""
    x0, y0, x1, y1 = region.bounds
    pitch = max(_PITCH, (region.area / _MOST_POINTS) ** 0.5)
    grid: Array = np.mgrid[x0:x1:pitch, y0:y1:pitch].reshape(2, -1).T
    inside = shapely.points(grid[shapely.contains_xy(region, grid)])
    return shapely.STRtree([*inside, region.point_on_surface()])
