"""Building blocks that several models share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...geometry.regions import Region, islands
from ..parts import APART, BODY, MARKED_BODY, MARKS, Part, Parts
from .kernel import cadquery

if TYPE_CHECKING:
    from cadquery import Shape, Wire

_SMALLEST_RADIUS = 0.02


def rounded_wire(width: float, depth: float, radius: float, z: float) -> Wire:
    """A level rectangle about the z axis, with round corners."""
    cq = cadquery()
    sharp = cq.Workplane(origin=(0, 0, z)).rect(width, depth).val()
    if radius < _SMALLEST_RADIUS:
        return sharp
    sheet = cq.Face.makeFromWires(sharp)
    return sheet.fillet2D(radius, sheet.Vertices()).outerWire()


def prism(outer: Wire, inner: list[Wire], height: float) -> Shape:
    """A level outline with its holes, drawn upwards."""
    cq = cadquery()
    return cq.Solid.extrudeLinear(cq.Face.makeFromWires(outer, inner), cq.Vector(0, 0, height))


def slab(width: float, depth: float, radius: float, height: float, chamfer: float) -> Shape:
    """A block with rounded corners and a chamfered foot."""
    block = prism(rounded_wire(width, depth, radius, 0), [], height)
    if not chamfer:
        return block
    workplane = cadquery().Workplane
    if radius == 0 or radius > chamfer + 0.05:
        return workplane(obj=block).faces("<Z").chamfer(chamfer).val()
    # A chamfer cannot run round a corner that is tighter than itself.
    square = workplane().rect(width, depth).extrude(height)
    return block.intersect(square.faces("<Z").chamfer(chamfer).val())


def frame(width: float, depth: float, radius: float, band: float, z0: float, z1: float) -> Shape:
    """A band just inside a rounded rectangle, between two heights."""
    inner = rounded_wire(width - 2 * band, depth - 2 * band, radius - band, z0)
    return prism(rounded_wire(width, depth, radius, z0), [inner], z1 - z0)


def extruded(region: Region, z0: float, z1: float) -> list[Shape]:
    """One solid for each island of a region, between two heights."""

    def wire(ring: Region) -> Wire:
        return cadquery().Wire.makePolygon([(x, y, z0) for x, y in ring.coords])

    solids = []
    for island in islands(region):
        inner = [wire(ring) for ring in island.interiors]
        solids.append(prism(wire(island.exterior), inner, z1 - z0))
    return solids


def stacked(base: Shape, tops: Sequence[Shape]) -> Shape:
    """One solid. The joint stays as edges, so that no triangle has both colours."""
    return base.fuse(*tops, glue=True)


def two_colour(base: Shape, tops: Sequence[Shape], parts: Parts) -> dict[Part, Shape]:
    """A base and what stands on it in the second colour, joined or apart."""
    if parts == APART:
        return {BODY: base, MARKS: cadquery().Compound.makeCompound(tops)}
    return {MARKED_BODY: stacked(base, tops)}
