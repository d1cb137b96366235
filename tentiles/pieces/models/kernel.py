"""The one door to CadQuery: loading it, the solids that models share, and triangles or STEP."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import shapely

from ...errors import TentilesError
from ...geometry.regions import Region, islands
from ...interrupts import uninterrupted

if TYPE_CHECKING:
    from cadquery import Shape, Wire, Workplane

_DEFLECTION = 0.02  # mm from the true surface
_FAR = 1000  # mm: beyond any piece
_ANGLE = 0.4  # radians for each facet
_TIME_STAMP = r"'\d{4}-\d\d-\d\dT[\d:]+'"
_END_OF_STEP = "END-ISO-10303-21;"
_NAMED_ENTITY = r"#\d+ = (?:PRODUCT|NEXT_ASSEMBLY_USAGE_OCCURRENCE)\([^;]*;"


@cache
def load_kernel() -> ModuleType:
    """The module cadquery, or a refusal that says what to install."""
    try:
        with uninterrupted():
            import cadquery
    except (ImportError, OSError) as error:
        library = re.search(r"lib[\w+-]+\.so[.\d]*", str(error))
        if library:
            raise TentilesError(
                f"The CAD kernel needs the system library {library[0]}. Install it: "
                "`sudo apt-get install libgl1` on Debian or Ubuntu, "
                "`sudo dnf install mesa-libGL libX11` on Fedora."
            ) from None
        raise TentilesError(f"CadQuery does not load ({error}). Install tentiles again.") from None
    if hasattr(os, "register_at_fork"):
        _stop_threads_over_forks()
    return cadquery


class _LoadedOnUse:
    """Stands for the module cadquery, whose import takes seconds."""

    def __getattr__(self, name: str) -> object:
        return getattr(load_kernel(), name)


if TYPE_CHECKING:
    import cadquery as cq
else:
    cq = _LoadedOnUse()
__all__ = ["cq"]


def _stop_threads_over_forks() -> None:
    """A forked process has none of the kernel's worker threads, and would wait for ever."""
    from OCP.OSD import OSD_ThreadPool

    pool = OSD_ThreadPool.DefaultPool_s()
    threads = pool.NbThreads()
    os.register_at_fork(
        before=lambda: pool.Init(1),
        after_in_parent=lambda: pool.Init(threads),
        after_in_child=lambda: pool.Init(threads),
    )


def triangles(shape: Shape) -> bytes:
    """Binary STL, which the kernel writes five times faster than Python can walk its faces."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.stl")
        if not shape.exportStl(str(path), _DEFLECTION, _ANGLE, relative=False, parallel=False):
            raise _no_room(folder)
        return path.read_bytes()


def step(shapes: Sequence[Shape], name: str) -> bytes:
    """STEP without the time and the running numbers, so that it is the same on every run."""
    whole = shapes[0] if len(shapes) == 1 else compound(shapes)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.step")
        whole.exportStep(str(path))
        text = path.read_text(encoding="ascii")
    if not text.rstrip().endswith(_END_OF_STEP):
        raise _no_room(folder)
    text = re.sub(_TIME_STAMP, "''", text, count=1)
    text = re.sub(_NAMED_ENTITY, lambda entity: _renamed(entity[0], name), text)
    return text.encode("ascii")


def _no_room(folder: str) -> TentilesError:
    return TentilesError(f"Cannot write a temporary file in {folder}. Free some disk space.")


def _renamed(entity: str, name: str) -> str:
    entity = re.sub(r"\n\s*", "", entity)  # where the line broke depends on the running number
    spelled = re.sub(r"[^ -~]", _escaped, name)
    return re.sub(r"'(?:Open CASCADE STEP translator[^']*|\d+)'", lambda _: f"'{spelled}'", entity)


def _escaped(character: re.Match[str]) -> str:
    """A character beyond ASCII, as ISO 10303-21 spells it."""
    number = ord(character[0])
    if number <= 0xFFFF:
        return f"\\X2\\{number:04X}\\X0\\"
    return f"\\X4\\{number:08X}\\X0\\"


def shape_of(workplane: Workplane) -> Shape:
    """The one shape that a workplane has made."""
    shape = workplane.val()
    assert isinstance(shape, cq.Shape)
    return shape


def wire_of(workplane: Workplane) -> Wire:
    """The one wire that a workplane has drawn."""
    wire = workplane.val()
    assert isinstance(wire, cq.Wire)
    return wire


def compound(shapes: Sequence[Shape]) -> Shape:
    """Separate solids as one shape."""
    return cq.Compound.makeCompound(shapes)


def prism(outer: Wire, inner: list[Wire], height: float) -> Shape:
    """A level outline with its holes, drawn upwards."""
    return cq.Solid.extrudeLinear(cq.Face.makeFromWires(outer, inner), cq.Vector(0, 0, height))


def extruded(region: Region, z0: float, z1: float) -> list[Shape]:
    """One solid for each island of a region, between two heights."""

    def wire(ring: Region) -> Wire:
        return cq.Wire.makePolygon([(x, y, z0) for x, y in ring.coords])

    solids = []
    for island in islands(region):
        inner = [wire(ring) for ring in island.interiors]
        solids.append(prism(wire(island.exterior), inner, z1 - z0))
    return solids


def sewn(levels: Sequence[tuple[Region, float]]) -> Shape:
    """The solid through outlines at rising heights. Of two in a row, one holds the other."""
    faces: list[list[tuple[float, ...]]] = []  # each by its corners
    for region, z in (levels[0], levels[-1]):
        faces += [[(x, y, z) for x, y in cap.exterior.coords] for cap in islands(region)]
    for (under, low), (over, high) in pairwise(levels):
        if under.equals(over):
            edges = pairwise(under.exterior.coords)
            faces += [[(*a, low), (*b, low), (*b, high), (*a, high)] for a, b in edges]
            continue
        of_under = set(map(tuple, shapely.get_coordinates(under).tolist()))
        for slope in shapely.constrained_delaunay_triangles(under ^ over).geoms:
            faces.append([(*xy, low if xy in of_under else high) for xy in slope.exterior.coords])
    wires = [cq.Wire.makePolygon([(x, y, z) for x, y, z in face], close=True) for face in faces]
    return cq.Solid.makeSolid(cq.Shell.makeShell(list(map(cq.Face.makeFromWires, wires))))


def stacked(base: Shape, tops: Sequence[Shape]) -> Shape:
    """One solid. The joint stays as edges, so that no triangle has both colours."""
    return base.fuse(*tops, glue=True) if tops else base


def with_edge_at(solid: Shape, z: float) -> Shape:
    """The same solid with edges round it at a height, so that no triangle has both colours."""
    lower, *upper = solid.split(cq.Face.makePlane(_FAR, _FAR, (0, 0, z))).Solids()
    return stacked(lower, upper)
