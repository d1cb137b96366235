"""The rules about where things stand on a printer's bed."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from manifold3d import CrossSection

from ..geometry.area import Area, Point
from ..geometry.bed import Misfit
from ..geometry.mesh import Array, Mesh
from .bodies import TOUCH, Body
from .findings import Finding, figures, found
from .standing import Stand

Neighbours = Mapping[Body, Sequence[Body]]
CLEARANCE = 0.5  # mm: gaps up to this are left on purpose, in hinges and under built-in supports
_SUNKEN = "bodies reach below the bed, where a slicer cuts them off"


def off_bed(mesh: Mesh, stand: Stand) -> Iterator[Finding]:
    """A finding, at the vertex that is farthest out, if a mesh leaves the build volume."""
    points = stand.onto_bed(mesh.vertices)
    depths = -points[:, 2]
    if stand.misfit(mesh.vertices) in (Misfit.OFF_BED, Misfit.TOO_TALL):
        yield from _outside(mesh, stand, _beyond(points, stand))
    elif depths.max() > TOUCH:
        yield from _outside(mesh, stand, depths, _SUNKEN, harmless=bool(depths.min() < -TOUCH))


def too_big(mesh: Mesh, stand: Stand) -> Iterator[Finding]:
    """`off_bed` for an object that was set down where it fits best."""
    if stand.misfit(mesh.vertices) in (Misfit.OFF_BED, Misfit.TOO_TALL):
        size = figures(np.ptp(mesh.bounds, axis=0).round(2), " x ")
        bed = stand.bed
        detail = f"it measures {size} mm, for a bed of {bed.describe()} and {bed.height:g} high"
        yield from _outside(mesh, stand, _beyond(stand.onto_bed(mesh.vertices), stand), detail)


def _beyond(points: Array, stand: Stand) -> Array:
    """How far each point is outside. On a round bed, that is less than the truth."""
    area = stand.bed.area
    x, y, z = points.T
    past = np.max([area.x0 - x, x - area.x1, area.y0 - y, y - area.y1, z - stand.bed.height], 0)
    if past.max() > TOUCH:
        return past
    radii = np.hypot(x - area.centre[0], y - area.centre[1])
    return radii - min(area.width, area.depth) / 2


def _outside(
    mesh: Mesh, stand: Stand, distances: Array, detail: str = "", *, harmless: bool = False
) -> Iterator[Finding]:
    is_out = (distances[mesh.faces] > TOUCH).any(axis=1)
    marks = np.concatenate([_ring(stand.bed.outline, stand), mesh.vertices[mesh.faces[is_out]]])
    farthest = mesh.vertices[[distances.argmax()]]
    return found("off-bed", farthest, detail=detail, marks=marks, harmless=harmless)


def _ring(corners: Sequence[Point], stand: Stand) -> Array:
    """An outline on the bed, as marks."""
    starts = stand.in_file(corners)
    ends = np.roll(starts, 1, axis=0)
    return np.stack([starts, ends, ends], axis=1)


def excluded_area(body: Body, stand: Stand) -> Iterator[Finding]:
    """A finding if some of a body is over an excluded area."""
    for excluded in stand.bed.excluded:
        outline = np.ascontiguousarray(stand.in_file(excluded.corners)[:, :2])
        if not Area.around(outline).overlaps(Area(*body.box[:, :2].ravel())):
            continue
        bottom, top = body.box[:, 2]
        column = CrossSection.hull_points(outline).extrude(top - bottom + 2)
        inside = Body(body.solid ^ column.translate((0, 0, bottom - 1)))
        if inside.solid.volume() > 1e-6:
            rings = [_ring(corners, stand) for corners in (stand.bed.outline, excluded.corners)]
            marks = np.concatenate([*rings, inside.mesh.corners])
            yield from found("excluded-area", [inside.point_inside()], marks=marks)
            return


def resting(bodies: Sequence[Body], neighbours: Neighbours, floor: float, gap: float) -> set[Body]:
    """The bodies that are within a gap of the bed, or of one that is resting."""
    reached = [body for body in bodies if body.box[0, 2] <= floor + gap]
    seen = set(reached)
    for body in reached:
        for other in neighbours[body]:
            if other not in seen and body.solid.min_gap(other.solid, 2 * gap) <= gap:
                seen.add(other)
                reached.append(other)
    return seen


def floating(body: Body, *, harmless: bool) -> Iterator[Finding]:
    """The finding for a body that is not resting, at its lowest vertex."""
    vertices = body.mesh.vertices
    lowest = vertices[[vertices[:, 2].argmin()]]
    return found("floating", lowest, marks=body.mesh.corners, harmless=harmless)
