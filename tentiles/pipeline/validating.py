"""Check mesh files and folders."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..design.design import Design
from ..design.parameters import PARAMETERS
from ..design.printer import printer_of
from ..errors import DesignError, did_you_mean, quoted
from ..formats import mesh_file
from ..output import manifest
from ..output.names import MANIFEST
from ..slicers.orca import dialect as orca
from ..slicers.prusa import dialect as prusa
from ..validator.check_file import check_file
from ..validator.findings import RULES, Verdict
from ..validator.meshes import Setup
from ..validator.report import FileReport, Report

DIALECTS = (prusa.DIALECT, orca.DIALECT)
_STOPPERS = ("unreadable", "too-large", "unsupported", "broken-package", "bad-manifest")


def validate(
    *paths: str | os.PathLike[str],
    printer: str | None = None,
    bed: str | tuple[float, float] | None = None,
    nozzle: float | str | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
) -> Report:
    """Check STL and 3MF files, and folders of them. Wrong usage raises DesignError."""
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    for name in ignored - RULES.keys():
        raise DesignError(
            f"{quoted(name)} is not a rule.{did_you_mean(name, RULES)} Use {', '.join(RULES)}."
        )
    chosen = None
    if printer or bed:  # a bed alone says nothing of the height
        chosen = printer_of(
            Design().replace(
                printer=printer or "generic", bed=bed, max_height=None if printer else 2000
            )
        ).bed
    width = None if nozzle is None else PARAMETERS["nozzle"].read(nozzle)
    if not paths:
        raise DesignError("There is nothing to check. Give a file or a folder.")
    targets = dict.fromkeys(target for path in paths for target in _targets(Path(path)))
    setup = Setup(chosen, width, ignored, DIALECTS)
    verdicts: dict[Path, Verdict] = defaultdict(Verdict)
    for target in sorted(targets, key=lambda target: target.name != MANIFEST):
        if target.name == MANIFEST:
            from ..audit.folder import audit

            audit(target.parent, setup, verdicts)
        elif target not in verdicts:
            check_file(target, setup, verdicts[target])
    return Report(
        tuple(_file_report(path, verdicts[path], ignored, strict) for path in sorted(verdicts))
    )


def assert_valid(
    *paths: str | os.PathLike[str],
    printer: str | None = None,
    bed: str | tuple[float, float] | None = None,
    nozzle: float | str | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
) -> None:
    """`validate` for a test: raises AssertionError with the report if a file fails."""
    __tracebackhide__ = True
    report = validate(*paths, printer=printer, bed=bed, nozzle=nozzle, strict=strict, ignore=ignore)
    if not report.ok:
        raise AssertionError(str(report))


def _targets(path: Path) -> list[Path]:
    if not os.path.lexists(path):
        raise DesignError(f"{path} does not exist. Check the path.")
    found = list(_walk(path)) if path.is_dir() else [path] if _is_checked(path) else []
    if not found:
        raise DesignError(
            f"{path} has nothing to check. Give STL or 3MF files, or a folder with some."
        )
    return found


def _is_checked(path: Path) -> bool:
    return path.suffix.lower() in mesh_file.SUFFIXES or (
        path.name == MANIFEST and manifest.is_ours(path)
    )


def _walk(folder: Path) -> Iterator[Path]:
    closed: list[OSError] = []
    for root, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(
            _is_checked, (Path(root, name) for name in names if not name.startswith("._"))
        )
    yield from (Path(error.filename) for error in closed)  # reported as unreadable


def _file_report(path: Path, verdict: Verdict, ignored: set[str], strict: bool) -> FileReport:
    findings = tuple(finding for finding in verdict.findings if finding.rule not in ignored)
    hidden = [f.rule for f in verdict.findings if f.rule in ignored and f.rule in _STOPPERS]
    left_out = (
        *verdict.left_out,
        *(f"the rules behind {rule}, which is switched off" for rule in hidden),
    )
    return FileReport(
        path, findings, left_out, not any(strict or f.severity == "error" for f in findings)
    )
