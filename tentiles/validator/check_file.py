"""Read one mesh file and run the rules on it."""

from pathlib import Path

from ..errors import UnreadableError
from ..formats import mesh_file
from ..formats.contents import Contents, Part
from .bodies import Body
from .findings import Finding, Verdict
from .meshes import Setup, check_parts


def read_file(path: Path, verdict: Verdict) -> Contents | None:
    try:
        return mesh_file.read(path)
    except UnreadableError as error:
        verdict.add([Finding(error.rule, detail=str(error))])
        return None


def check_file(
    path: Path, setup: Setup, verdict: Verdict, beside: tuple[Part, ...] = ()
) -> tuple[Contents | None, list[Body] | None]:
    """`beside` are parts from another file that are printed with this one."""
    contents = read_file(path, verdict)
    if contents is None:
        return None, None
    bodies = check_parts(contents.parts + beside, setup, verdict)
    verdict.left_out += contents.left_out
    if contents.lacks_thumbnail:
        verdict.add([Finding("missing-thumbnail")])
    if contents.package_fault:
        # These two faults stop lib3mf too, and have their own rules.
        has_nan = any(finding.rule == "non-finite" for finding in verdict.findings)
        if has_nan or not all(
            mesh.has_three_corners.all() for mesh in {part.mesh for part in contents.parts}
        ):
            verdict.leave_out("broken-package in part: lib3mf stops at the faulty triangles")
        else:
            verdict.add([Finding("broken-package", detail=contents.package_fault)])
    return contents, bodies
