"""Read one mesh file and run the rules on it."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import UnreadableError
from ..formats import mesh_file
from ..formats.contents import Contents, PlacedMesh
from ..formats.dialect import Dialect
from .bodies import Body
from .findings import Finding, Verdict
from .meshes import Setup, check_meshes


def read_file(path: Path, verdict: Verdict, dialects: Sequence[Dialect] = ()) -> Contents | None:
    """None, with a finding in the verdict, if the file cannot be read."""
    try:
        return mesh_file.read(path, dialects)
    except UnreadableError as error:
        verdict.add([Finding(error.rule, detail=str(error))])
        return None


def check_file(
    path: Path, setup: Setup, verdict: Verdict, beside: tuple[PlacedMesh, ...] = ()
) -> tuple[Contents | None, list[Body] | None]:
    """Adds to the verdict. Gives what was read, and the bodies as `check_meshes` does.

    `beside` are meshes from another file that are printed with this one.
    """
    contents = read_file(path, verdict, setup.dialects)
    if contents is None:
        return None, None
    bodies = check_meshes(contents.parts + beside, setup, verdict)
    verdict.left_out += contents.left_out
    if contents.lacks_thumbnail:
        verdict.add([Finding("missing-thumbnail")])
    if contents.package_fault:
        # These two faults stop lib3mf too, and have their own rules.
        has_nan = any(finding.rule == "non-finite" for finding in verdict.findings)
        meshes = {placed.mesh for placed in contents.parts}
        if has_nan or not all(mesh.has_three_corners.all() for mesh in meshes):
            verdict.leave_out("broken-package in part: lib3mf stops at the faulty triangles")
        else:
            verdict.add([Finding("broken-package", detail=contents.package_fault)])
    return contents, bodies
