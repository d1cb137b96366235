"""Building blocks that several models share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..geometry.regions import Region, islands
from .kernel import cadquery

if TYPE_CHECKING:
    from cadquery import Shape, Wire


def rounded_wire(width: float, depth: float, radius: float, z: float) -> Wire:
    cq = cadquery()
    sharp = cq.Workplane(origin=(0, 0, z)).rect(width, depth).val()
    if radius < 0.02:
        return sharp
    face = cq.Face.makeFromWires(sharp)
    return face.fillet2D(radius, face.Vertices()).outerWire()


def prism(outer: Wire, inner: list[Wire], height: float) -> Shape:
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
    return block.intersect(
        workplane().rect(width, depth).extrude(height).faces("<Z").chamfer(chamfer).val()
    )


def frame(width: float, depth: float, radius: float, band: float, z0: float, z1: float) -> Shape:
    inner = rounded_wire(width - 2 * band, depth - 2 * band, radius - band, z0)
    return prism(rounded_wire(width, depth, radius, z0), [inner], z1 - z0)


def extruded(region: Region, z0: float, z1: float) -> list[Shape]:
    def wire(ring: Region) -> Wire:
        return cadquery().Wire.makePolygon([(x, y, z0) for x, y in ring.coords])

    return [
        prism(wire(part.exterior), [wire(r) for r in part.interiors], z1 - z0)
        for part in islands(region)
    ]


def stacked(base: Shape, tops: Sequence[Shape]) -> Shape:
    """One solid. The seam stays as edges, so that no face crosses from one colour to the other."""
    return base.fuse(*tops, glue=True)


def two_colour(base: Shape, tops: Sequence[Shape], *, apart: bool) -> tuple[Shape, ...]:
    return (base, cadquery().Compound.makeCompound(tops)) if apart else (stacked(base, tops),)
