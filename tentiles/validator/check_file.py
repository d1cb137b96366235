"""Read one mesh file and run the rules on it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import UnreadableError
from ..geometry.files import mesh_file
from ..geometry.files.contents import Contents, PlacedMesh
from ..geometry.files.dialect import Dialect
from .bodies import Body
from .findings import Finding, Verdict
from .meshes import check_meshes
from .setup import Setup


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
    if contents.is_gcode:
        verdict.is_skipped = True
        verdict.leave_out("all rules: it is a package of sliced G-code, with no mesh by design")
        return contents, None
    bodies = check_meshes(replace(contents, parts=contents.parts + beside), setup, verdict)
    for flaw in contents.flaws:
        verdict.add([Finding(flaw.rule, detail=flaw.detail, harmless=flaw.is_harmless)])
    for why in contents.left_out:
        verdict.leave_out(why)
    return contents, bodies


def verdict_on(path: Path, setup: Setup) -> Verdict:
    """`check_file` for a file by itself, with a result that another process can hand back."""
    verdict = Verdict()
    check_file(path, setup, verdict)
    return verdict
