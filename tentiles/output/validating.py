"""Check mesh files and folders."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ..errors import DesignError
from ..validator.baseline import Baseline, load_baseline
from ..validator.findings import Finding, Verdict, unmarked
from ..validator.report import FileReport, Report
from ..validator.settings import Settings, find_settings, load_settings, read_level, read_rules
from ..workers import read_jobs
from .checked_against import DIALECTS, setup_for
from .verdicts import targets_in, verdicts_on

_STOPPERS = ("unreadable", "too-large", "unsupported", "broken-package", "bad-manifest")
_Path = str | os.PathLike[str]


def validate(
    *paths: _Path,
    printer: str | None = None,
    bed: str | tuple[float, float] | None = None,
    nozzle: float | str | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
    level: str | None = None,
    settings: _Path | Literal[False] | None = None,
    baseline: _Path | Literal[False] | None = None,
    pictures: _Path | None = None,
    jobs: int | None = 1,
) -> Report:
    """Check STL and 3MF files, and folders of them. Wrong usage raises DesignError.

    `level` is "exact" or "printable". What is not given comes from the `settings` file, which is
    looked for if it is None. False switches `settings` or `baseline` off. `pictures` is a folder
    in which to draw what fails. `jobs` is a number of processes, or None for one on each core.
    """
    if not paths:
        raise DesignError("There is nothing to check. Give a file or a folder.")
    given = [Path(path) for path in paths]
    chosen = _settings(settings, given)
    chosen = replace(
        chosen,
        level=chosen.level if level is None else read_level(level),
        strict=strict or chosen.strict,
        ignore=chosen.ignore | read_rules(ignore),
    )
    setup, notices = setup_for(chosen, printer, bed, nozzle)
    recorded = _baseline(baseline, chosen)
    jobs = read_jobs(jobs)
    if pictures is not None:
        from ..validator.pictures import require_folder

        require_folder(Path(pictures))
    targets = targets_in(given)
    excluded = set(filter(chosen.excludes, targets))
    verdicts = verdicts_on(
        [target for target in targets if target not in excluded],
        lambda path: replace(setup, ignore=chosen.ignored_in(path)),
        jobs,
    )
    kept = [path for path in sorted(verdicts) if not chosen.excludes(path)]
    files = [_file_report(path, verdicts[path], chosen, recorded) for path in kept]
    if pictures is not None:
        files = _with_pictures(files, Path(pictures), chosen, jobs)
    return Report(
        files=tuple(replace(own, findings=tuple(map(unmarked, own.findings))) for own in files),
        level=chosen.level,
        settings=chosen.path,
        baseline=recorded.path if recorded else None,
        notices=notices,
        excluded=len(excluded),
        mended=sum(recorded.mended_in(own.path, own.findings) for own in files) if recorded else 0,
    )


def assert_valid(
    *paths: _Path,
    printer: str | None = None,
    bed: str | tuple[float, float] | None = None,
    nozzle: float | str | None = None,
    strict: bool = False,
    ignore: Iterable[str] = (),
    level: str | None = None,
    settings: _Path | Literal[False] | None = None,
    baseline: _Path | Literal[False] | None = None,
    pictures: _Path | None = None,
    jobs: int | None = 1,
) -> None:
    """`validate` for a test: raises AssertionError with the report if a file fails."""
    __tracebackhide__ = True
    report = validate(
        *paths,
        printer=printer,
        bed=bed,
        nozzle=nozzle,
        strict=strict,
        ignore=ignore,
        level=level,
        settings=settings,
        baseline=baseline,
        pictures=pictures,
        jobs=jobs,
    )
    if not report.ok:
        raise AssertionError(str(report))


def _settings(choice: _Path | Literal[False] | None, paths: Sequence[Path]) -> Settings:
    if choice is False:
        return Settings()
    return find_settings(paths) if choice is None else load_settings(Path(choice))


def _baseline(choice: _Path | Literal[False] | None, settings: Settings) -> Baseline | None:
    path = settings.baseline if choice is None else choice
    return load_baseline(Path(path)) if path else None


def _file_report(
    path: Path, verdict: Verdict, settings: Settings, baseline: Baseline | None
) -> FileReport:
    ignored = settings.ignored_in(path)
    findings = [
        replace(finding, level=settings.level)
        for finding in verdict.findings
        if finding.rule not in ignored
    ]
    if baseline:
        findings = baseline.judged(path, findings)
    left_out = (*verdict.left_out, *_hidden_rules(verdict, ignored))
    ok = not _failing(findings, settings)
    return FileReport(path, tuple(findings), left_out, ok, verdict.is_skipped)


def _hidden_rules(verdict: Verdict, ignored: Collection[str]) -> list[str]:
    stoppers = {finding.rule for finding in verdict.findings if not finding.harmless}
    hidden = [rule for rule in _STOPPERS if rule in stoppers and rule in ignored]
    return [f"the rules behind {rule}, which is switched off" for rule in hidden]


def _failing(findings: Iterable[Finding], settings: Settings) -> list[Finding]:
    news = (finding for finding in findings if not finding.known)
    return [finding for finding in news if settings.strict or finding.severity == "error"]


def _with_pictures(
    files: list[FileReport], folder: Path, settings: Settings, jobs: int
) -> list[FileReport]:
    from ..validator.pictures import write_pictures

    failing = {file.path: _failing(file.findings, settings) for file in files}
    written = write_pictures(folder, failing, DIALECTS, jobs)
    return [replace(file, pictures=written.get(file.path, ())) for file in files]
