"""Run the rules on the meshes of one file."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..formats.contents import PlacedMesh
from ..formats.dialect import Dialect
from ..geometry.bed import Bed
from ..geometry.mesh import Array, Mesh
from . import bodies as solids
from . import crossings, on_bed
from .bodies import Body
from .findings import Finding, Verdict
from .neighbours import TooManyPairs
from .topology import FARTHEST, Topology, solid_of, topology

USUAL_NOZZLE = 0.4
_BED_RULES = "excluded-area, floating, overhang, thin-feature"


@dataclass(frozen=True)
class Setup:
    """What to check a file against, and how to read it."""

    bed: Bed | None = None
    nozzle: float | None = None
    ignore: Collection[str] = ()
    dialects: Sequence[Dialect] = ()


def check_meshes(meshes: Sequence[PlacedMesh], setup: Setup, verdict: Verdict) -> list[Body] | None:
    """Adds to the verdict. Gives the bodies if a printer is set and all of them are sound."""
    places: dict[Mesh, list[Array]] = defaultdict(list)
    for placed in meshes:
        if not (np.abs(placed.matrix) < FARTHEST).all():
            verdict.add([Finding("non-finite", detail="a transform is not finite")])
        elif abs(np.linalg.det(placed.matrix)) < 1e-18:
            verdict.add([Finding("no-geometry", detail="a transform flattens an object")])
        else:
            places[placed.mesh].append(placed.matrix)
    if not meshes:
        verdict.add([Finding("no-geometry")])
    shapes = [(topology(mesh), matrices) for mesh, matrices in places.items()]
    for shape, matrices in shapes:
        verdict.add(_placed(finding, matrices) for finding in shape.findings)
    is_all_placed = sum(map(len, places.values())) == len(meshes)
    is_whole = is_all_placed and all(shape.is_whole for shape, _ in shapes)
    if not is_whole:
        verdict.leave_out("the rules that need a closed body, for the bodies that are faulty")
    shapes = [(shape, matrices) for shape, matrices in shapes if shape.bodies]
    if "self-intersection" not in setup.ignore:
        _check_crossings(shapes, verdict)
    bodies = _check_bodies(shapes, setup, verdict, is_whole)
    return bodies if is_whole else None


def _placed(finding: Finding, matrices: list[Array]) -> Finding:
    """A mesh's finding, counted for every instance and placed at the first."""
    place = finding.place
    if place:
        x, y, z = ((matrices[0] @ [*place, 1])[:3].round(3) + 0.0).tolist()
        place = (x, y, z)
    return replace(finding, count=finding.count * len(matrices), place=place)


def _check_crossings(shapes: list[tuple[Topology, list[Array]]], verdict: Verdict) -> None:
    if sum(len(shape.sound.faces) for shape, _ in shapes) > crossings.MOST_TRIANGLES_CROSSED:
        verdict.leave_out(f"self-intersection: over {crossings.MOST_TRIANGLES_CROSSED:,} triangles")
        return
    try:
        for shape, matrices in shapes:
            verdict.add(
                _placed(finding, matrices) for finding in crossings.self_intersections(shape)
            )
    except TooManyPairs:
        verdict.leave_out("self-intersection: too many triangles lie close together")


def _check_bodies(
    shapes: list[tuple[Topology, list[Array]]], setup: Setup, verdict: Verdict, is_whole: bool
) -> list[Body] | None:
    count = sum(shape.bodies * len(matrices) for shape, matrices in shapes)
    if not setup.bed and (count < 2 or "overlapping-bodies" in setup.ignore):
        return None
    rules = "overlapping-bodies" + (f", {_BED_RULES}" if setup.bed else "")
    triangles = sum(len(shape.sound.faces) * len(matrices) for shape, matrices in shapes)
    cavities = sum(len(np.unique(shape.shell_of[shape.is_cavity])) for shape, _ in shapes)
    if count + cavities > solids.MOST_BODIES or triangles > solids.MOST_TRIANGLES_AS_SOLIDS:
        verdict.leave_out(
            f"{rules}: over {solids.MOST_BODIES:,} shells "
            f"or {solids.MOST_TRIANGLES_AS_SOLIDS:,} triangles"
        )
        if setup.bed:
            for shape, matrices in shapes:
                used = shape.sound.only(slice(None))
                boxes = [used.transformed(matrix).bounds for matrix in matrices]
                verdict.add(on_bed.off_bed(boxes, setup.bed))
        return None
    bodies = []
    for shape, matrices in shapes:
        for solid in solid_of(shape.sound).decompose():
            bodies += [Body(solid.transform(matrix[:3])) for matrix in matrices]
    if setup.bed:
        verdict.add(on_bed.off_bed([body.box for body in bodies], setup.bed))
    near = _check_overlaps(bodies, setup, verdict)
    if near is None:
        verdict.leave_out(f"{rules}, in part or whole: too many bodies lie in each other's way")
        return None
    if setup.bed:
        verdict.add(on_bed.excluded_area(bodies, setup.bed))
        if is_whole:  # else what holds a body up may be among the faulty ones
            rested = on_bed.resting(bodies, near)
            verdict.add(on_bed.floating(bodies, rested))
            verdict.add(on_bed.overhang(rested, near))
        if "thin-feature" not in setup.ignore:
            verdict.add(on_bed.thin_feature(bodies, setup.nozzle or USUAL_NOZZLE))
    return bodies


def _check_overlaps(
    bodies: list[Body], setup: Setup, verdict: Verdict
) -> list[tuple[Body, Body]] | None:
    """Gives the pairs that lie close; None if it had to stop, with what it had found reported."""
    near = []
    overlaps = 0
    try:
        for pair in solids.near_pairs(bodies):
            near.append(pair)
            findings = [] if "overlapping-bodies" in setup.ignore else list(solids.overlap(*pair))
            verdict.add(findings)
            overlaps += len(findings)
            if overlaps == solids.MOST_OVERLAPS:
                return None
    except TooManyPairs:
        return None
    return near
