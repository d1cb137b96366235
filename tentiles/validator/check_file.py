"""Read one mesh file and run the rules on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..errors import UnreadableError
from ..geometry.files import mesh_file
from ..geometry.files.contents import Contents, Dialect, PlacedMesh
from ..geometry.mesh import Mesh
from . import crossings
from .findings import RULES, Finding, Setup, Verdict, about, moved
from .mending import WELD_REACH
from .neighbours import TooManyPairs
from .sizes import unsliceable
from .topology import FARTHEST, Topology, topology

if TYPE_CHECKING:
    from .bodies import Body


def read_file(path: Path, verdict: Verdict, dialects: Sequence[Dialect] = ()) -> Contents | None:
    """None, with a finding in the verdict, if the file cannot be read."""
    try:
        return mesh_file.read(path, dialects)
    except UnreadableError as error:
        verdict.add([Finding(error.rule, detail=str(error))])
        return None


def check_file(
    path: Path, setup: Setup, verdict: Verdict, beside: tuple[PlacedMesh, ...] = ()
) -> "tuple[Contents | None, list[Body] | None]":
    """Adds to the verdict. Gives what was read, and the bodies as `check_meshes` does.

    `beside` are meshes from another file that are printed with this one.
    """
    contents = read_file(path, verdict, setup.dialects)
    if contents is None:
        return None, None
    if contents.is_gcode:
        verdict.is_skipped = True
        verdict.leave_out("all rules: it is a package of sliced G-code, with no mesh by design")
        return contents, None
    bodies = _check_meshes(replace(contents, parts=contents.parts + beside), setup, verdict)
    for flaw in contents.flaws:
        if setup.level == "printable" or RULES[flaw.rule].scope != "printable":
            verdict.add([Finding(flaw.rule, detail=flaw.detail, harmless=flaw.is_harmless)])
    for why in contents.left_out:
        verdict.leave_out(why)
    return contents, bodies


def verdict_on(path: Path, setup: Setup) -> Verdict:
    """`check_file` for a file by itself, with a result that another process can hand back."""
    verdict = Verdict()
    check_file(path, setup, verdict)
    return verdict


def _check_meshes(contents: Contents, setup: Setup, verdict: Verdict) -> "list[Body] | None":
    """Adds to the verdict. Gives the bodies if a printer is set and all of them are sound."""
    if not contents.parts:
        verdict.add([Finding("no-geometry")])
    usable = []
    for placed in contents.parts:
        faults = list(_transform_faults(placed))
        verdict.add(about(placed, faults))
        if not faults:
            usable.append(placed)
    negatives = [placed for placed in contents.negatives if is_placeable(placed)]
    shapes = shapes_of(usable)
    findings = {mesh: list(shape.findings) for mesh, shape in shapes.items()}
    if contents.is_one_mesh:
        _judge_reversal_as_one(findings)
    is_whole = len(usable) == len(contents.parts) and all(
        shape.is_whole for shape in shapes.values()
    )
    if not is_whole:
        verdict.leave_out("the rules that need a closed body, for the bodies that are faulty")
    if "self-intersection" not in setup.ignore:
        _add_crossings(shapes, findings, verdict)
    for placed in usable:
        verdict.add(about(placed, (moved(fault, placed.matrix) for fault in findings[placed.mesh])))
    if setup.level == "printable":
        _check_sizes(replace(contents, parts=tuple(usable)), shapes, verdict)
    count = sum(shapes[placed.mesh].bodies for placed in usable)
    if not setup.bed and (count < 2 or "overlapping-bodies" in setup.ignore):
        return None
    from .scene import Scene  # with shapely, which is slow to load

    contents = replace(contents, parts=tuple(usable), negatives=tuple(negatives))
    bodies = Scene(contents, shapes_of(negatives) | shapes, setup, verdict).check(is_whole=is_whole)
    return bodies if is_whole else None


def is_placeable(placed: PlacedMesh) -> bool:
    """Whether its transform is finite, and flattens nothing."""
    return not any(_transform_faults(placed))


def _transform_faults(placed: PlacedMesh) -> Iterator[Finding]:
    if not (np.abs(placed.matrix) < FARTHEST).all():
        yield Finding("non-finite", detail="a transform is not finite")
    elif abs(np.linalg.det(placed.matrix)) < 1e-18:
        yield Finding("no-geometry", detail="a transform flattens an object")


def shapes_of(meshes: Sequence[PlacedMesh]) -> dict[Mesh, Topology]:
    """Each mesh is checked once, however many copies there are."""
    scales: dict[Mesh, float] = {}
    for placed in meshes:
        scale = float(np.linalg.norm(placed.matrix[:3, :3], axis=0).max())
        scales[placed.mesh] = max(scale, scales.get(placed.mesh, 0))
    return {mesh: topology(mesh, WELD_REACH / scale) for mesh, scale in scales.items()}


def _check_sizes(contents: Contents, shapes: Mapping[Mesh, Topology], verdict: Verdict) -> None:
    objects = defaultdict(list)
    for placed in contents.parts:
        objects[placed.item].append((placed, shapes[placed.mesh]))
    for parts in objects.values():
        if all(shape.is_whole for _, shape in parts):
            verdict.add(about(parts[0][0], unsliceable(parts, contents)))


def _judge_reversal_as_one(findings: dict[Mesh, list[Finding]]) -> None:
    """A slicer reverses all the solids of an STL or none of them."""

    def is_reversal(finding: Finding) -> bool:
        return finding.rule == "inside-out" and finding.harmless

    if all(any(map(is_reversal, of_mesh)) for of_mesh in findings.values()):
        return
    for of_mesh in findings.values():
        for position, finding in enumerate(of_mesh):
            if is_reversal(finding):
                of_mesh[position] = replace(finding, harmless=False, detail="")


def _add_crossings(
    shapes: Mapping[Mesh, Topology], findings: dict[Mesh, list[Finding]], verdict: Verdict
) -> None:
    most = crossings.MOST_TRIANGLES_CROSSED
    if sum(len(shape.sound.faces) for shape in shapes.values()) > most:
        verdict.leave_out(f"self-intersection: over {most:,} triangles")
        return
    for mesh, shape in shapes.items():
        try:
            if shape.bodies:
                findings[mesh] += crossings.self_intersections(shape)
        except TooManyPairs:
            verdict.leave_out("self-intersection: too many triangles lie close together")
            return
