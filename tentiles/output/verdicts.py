"""A verdict on each file: by the audit of a build, or by itself."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..validator.check_file import check_file, read_file, verdict_on
from ..validator.findings import CHECKED_WITH, Setup, Verdict
from ..validator.workers import for_each
from .targets import is_build, is_manifest

_NO_AUDIT = (
    "the audit of this build against its design: it needs all of tentiles, and {} is not "
    "installed. Its meshes are checked by themselves"
)


def verdicts_on(
    targets: Sequence[Path], setup_for: Callable[[Path], Setup], jobs: int
) -> dict[Path, Verdict]:
    """For the targets, and for the other files of any build among them."""
    verdicts: dict[Path, Verdict] = {}
    for target in targets:
        if is_manifest(target):
            # A build's plates are printed where they stand, whatever the level.
            verdicts |= _audited(target, replace(setup_for(target), level="exact"))
    marks_by_bodies: dict[Path, list[Path]] = defaultdict(list)
    for target in targets:
        bodies = _bodies_of_marks(target)
        if bodies and bodies.is_file() and bodies not in verdicts:
            marks_by_bodies[bodies].append(target)
    for bodies, marks in marks_by_bodies.items():
        verdicts |= _checked_together(bodies, marks, setup_for(bodies))
    rest = {target: setup_for(target) for target in targets if target not in verdicts}
    return verdicts | for_each(verdict_on, rest, jobs)


def _audited(manifest_path: Path, setup: Setup) -> dict[Path, Verdict]:
    verdicts: dict[Path, Verdict] = defaultdict(Verdict)
    try:
        from .audit.folder import audit

        audit(manifest_path.parent, setup, verdicts)
    except ModuleNotFoundError as error:
        return {manifest_path: Verdict(left_out=[_NO_AUDIT.format(error.name)], is_skipped=True)}
    for verdict in verdicts.values():
        verdict.build = manifest_path.parent
    return verdicts


def _bodies_of_marks(path: Path) -> Path | None:
    """If this is a build's STL of marks, which would float alone: the STL that they lie on."""
    if not is_build(path.parent.parent):
        return None
    from .manifest import bodies_under

    name = bodies_under(path.name)
    return path.with_name(name) if name else None


def _checked_together(bodies: Path, marks: Sequence[Path], setup: Setup) -> dict[Path, Verdict]:
    verdicts = {path: Verdict() for path in (bodies, *marks)}
    read = [read_file(path, verdicts[path]) for path in marks]
    for path in marks:
        verdicts[path].leave_out(f"{CHECKED_WITH} {bodies.name}")
    parts = tuple(part for contents in read if contents for part in contents.parts)
    check_file(bodies, setup, verdicts[bodies], parts)
    return verdicts
