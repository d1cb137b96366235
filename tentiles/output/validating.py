"""Check mesh files and folders."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ..errors import DesignError
from ..validator.baseline import Baseline, load_baseline
from ..validator.changes import Change
from ..validator.findings import Finding, Verdict, unmarked
from ..validator.history import Comparison, compare
from ..validator.report import FileReport, Report
from ..validator.settings import Settings, find_settings, load_settings, read_level, read_rules
from ..validator.workers import for_each
from ..workers import read_jobs
from .checked_against import DIALECTS, setup_for
from .targets import Survey, is_manifest, kinds_of, survey
from .verdicts import verdicts_on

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
    against: str | None = None,
) -> Report:
    """Check STL, 3MF, OBJ and PLY files, and folders of them. Wrong usage raises DesignError.

    `level` is "exact" or "printable". What is not given comes from the `settings` file, which is
    looked for if it is None. False switches `settings` or `baseline` off. `pictures` is a folder
    in which to draw what fails. `jobs` is a number of processes, or None for one on each core.
    With `against`, a commit of git, only the files that differ from it are checked.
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
    folder = None if pictures is None else Path(pictures)
    if folder:
        from ..validator.pictures import require_folder

        require_folder(folder)
    surveys = [survey(path) for path in given]
    found = list(dict.fromkeys(target for surveyed in surveys for target in surveyed.targets))
    targets = [target for target in found if not chosen.excludes(target)]
    comparison = _comparison(against, surveys, targets, chosen)
    verdicts = verdicts_on(
        [target for target in targets if target not in comparison.unchanged],
        lambda path: replace(setup, ignore=chosen.ignored_in(path)),
        jobs,
    )
    kept = [path for path in sorted(verdicts) if not chosen.excludes(path)]
    files = [_file_report(path, verdicts[path], chosen, recorded) for path in kept]
    changes: tuple[Change, ...] = ()
    if against is not None:
        changes = _changes(comparison, targets, folder, jobs)
    if folder:
        files = _with_pictures(files, folder, chosen, jobs)
    others = {path for surveyed in surveys for path in surveyed.others} - verdicts.keys()
    return Report(
        files=tuple(replace(file, findings=tuple(map(unmarked, file.findings))) for file in files),
        level=chosen.level,
        settings=chosen.path,
        baseline=recorded.path if recorded else None,
        notices=(*notices, *chosen.idle_patterns(found), *comparison.notices),
        excluded=len(found) - len(targets),
        mended=sum(recorded.mended_in(file.path, file.findings) for file in files)
        if recorded
        else 0,
        skipped_kinds=kinds_of(path for path in others if not chosen.excludes(path)),
        against=against if comparison.is_made else None,
        unchanged=len(comparison.unchanged),
        changes=changes,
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
    against: str | None = None,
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
        against=against,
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


def _comparison(
    against: str | None, surveys: Sequence[Survey], targets: Sequence[Path], settings: Settings
) -> Comparison:
    """Raises DesignError for a path that has nothing to check, and has lost nothing either."""
    comparison = Comparison()
    if against is not None:
        builds = [target.parent for target in targets if is_manifest(target)]
        comparison = compare(against, [surveyed.path for surveyed in surveys], targets, builds)
    for surveyed in surveys:
        if not any(path.is_relative_to(surveyed.path) for path in comparison.differences):
            surveyed.require_targets()
    for path in list(filter(settings.excludes, comparison.differences)):
        del comparison.differences[path]
    return comparison


def _changes(
    comparison: Comparison, targets: Sequence[Path], folder: Path | None, jobs: int
) -> tuple[Change, ...]:
    from ..validator.comparing import Task, change_in

    differences = comparison.differences
    tasks = {path: Task(differences[path], DIALECTS, folder) for path in sorted(differences)}
    results = for_each(change_in, tasks, jobs)
    written: dict[Path, Path] = {}
    if folder:
        from ..validator.pictures import write_changes

        drawn = {path: picture for path, (_, picture) in results.items() if picture}
        written = write_changes(folder, drawn, [*targets, *differences])
    return tuple(
        replace(change, picture=written.get(path)) for path, (change, _) in results.items()
    )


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
    return FileReport(path, tuple(findings), left_out, ok, verdict.is_skipped, build=verdict.build)


def _hidden_rules(verdict: Verdict, ignored: Collection[str]) -> list[str]:
    stoppers = {finding.rule for finding in verdict.findings if not finding.harmless}
    hidden = [rule for rule in _STOPPERS if rule in stoppers and rule in ignored]
    return [f"the rules behind {rule}, which is switched off" for rule in hidden]


def _failing(findings: Iterable[Finding], settings: Settings) -> list[Finding]:
    news = (finding for finding in findings if not (finding.known or finding.excused))
    return [finding for finding in news if settings.strict or finding.severity == "error"]


def _with_pictures(
    files: list[FileReport], folder: Path, settings: Settings, jobs: int
) -> list[FileReport]:
    from ..validator.pictures import write_pictures

    failing = {file.path: _failing(file.findings, settings) for file in files}
    written = write_pictures(folder, failing, DIALECTS, jobs)
    return [replace(file, pictures=written.get(file.path, ())) for file in files]
