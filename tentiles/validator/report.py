"""The validator's result, and how it reads in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import one_line
from .changes import Change, summary_of
from .findings import CHECKED_WITH, Finding, Level, figures

CHECKED_KINDS = "STL, 3MF, OBJ or PLY"


@dataclass(frozen=True)
class FileReport:
    """What was found in one file."""

    path: Path
    findings: tuple[Finding, ...]
    left_out: tuple[str, ...]  # rules that were not run, and why
    ok: bool
    skipped: bool = False  # whether it holds nothing to check, by design
    pictures: tuple[Path, ...] = ()
    build: Path | None = None  # the folder that tentiles built, if it is one of its files


@dataclass(frozen=True)
class Report:
    """The files of one check, by path. It is true if all pass, and prints as a table."""

    files: tuple[FileReport, ...]
    level: Level = "exact"
    settings: Path | None = None  # the file that was used
    baseline: Path | None = None
    excluded: int = 0  # files that the settings leave out
    mended: int = 0  # findings of the baseline that are gone
    notices: tuple[str, ...] = ()  # such as which of a slicer's printers was taken
    skipped_kinds: tuple[tuple[str, int], ...] = ()  # the 3D files that are not checked
    against: str | None = None  # the commit that the files were compared with
    unchanged: int = 0  # files that are as in that commit, and were not checked
    changes: tuple[Change, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether every file passes."""
        return all(file.ok for file in self.files)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return as_text(self)


def as_text(report: Report, *, is_verbose: bool = False) -> str:
    """The table. The sound files of a build share one line, unless it `is_verbose`."""
    folded = Counter(file.build for file in report.files if _is_folded(file) and not is_verbose)
    totals = Counter(file.build for file in report.files)
    rows: list[str] = []
    for file in report.files:
        if is_verbose or not _is_folded(file):
            rows += _rows(file)
        elif file.build and file.build in folded:
            rows.append(_build_row(file.build, folded.pop(file.build), totals[file.build]))
    rows += (row for change in report.changes for row in _change_rows(change))
    return "\n".join(map(one_line, [*rows, *notes_on(report), totals_of(report)]))


def counted_kinds(kinds: Iterable[tuple[str, int]]) -> str:
    """Such as "1 SCAD, 2 STEP"."""
    return ", ".join(f"{count} {kind}" for kind, count in kinds)


def news_of(file: FileReport) -> list[Finding]:
    """The findings that no baseline has."""
    return [finding for finding in file.findings if not finding.known]


def where(finding: Finding) -> str:
    """Such as "at 1, 2, 3 mm in lid on plate 2"; empty if it concerns the whole file."""
    words = []
    if finding.place:
        words.append(f"at {figures(finding.place)} mm")
    if finding.object:
        words.append(f"in {finding.object}")
    if finding.plate:
        words.append(f"on plate {finding.plate}")
    return " ".join(words)


def notes_on(report: Report) -> Iterator[str]:
    """Sentences on how the check was made, where that is not the usual way."""
    findings = [finding for file in report.files for finding in file.findings]
    yield from report.notices
    if report.settings:
        left_out = f" Files that it leaves out: {report.excluded}." if report.excluded else ""
        yield f"Settings: {report.settings.as_posix()}.{left_out}"
    if report.settings or report.level != "exact":
        yield f"Level: {report.level}."
    if report.baseline:
        known = sum(finding.known for finding in findings)
        yield f"Baseline: {report.baseline.as_posix()}. Known findings: {known}."
    if any(finding.excused for finding in findings):
        yield (
            "The baseline is older than the checks of OBJ and PLY files, "
            "so their findings are only warnings until it is written again."
        )
    if report.mended:
        yield f"Gone since the baseline: {report.mended}. Write it again, so that they stay gone."
    if any(own.harmless and own.severity == "error" and not own.known for own in findings):
        yield "Slicers put up with some of these errors: --level printable makes them warnings."
    if report.skipped_kinds:
        yield f"Skipped, as not {CHECKED_KINDS}: {counted_kinds(report.skipped_kinds)}."
    if report.against:
        changed = f"Files that differ: {len(report.changes)}."
        yield f"Against: {report.against}. {changed} Unchanged, so not checked: {report.unchanged}."
    if all(file.skipped for file in report.files):
        yield "Every file is excluded, skipped or unchanged, so this passes with no mesh checked."


def totals_of(report: Report) -> str:
    """The last line of a report."""
    news = [finding for file in report.files for finding in news_of(file)]
    warnings = sum(finding.severity == "warning" for finding in news)
    failed = sum(not file.ok for file in report.files)
    skipped = sum(file.skipped for file in report.files)
    skipped += sum(count for _, count in report.skipped_kinds)
    totals = f"Files checked: {len(report.files)}. Failed: {failed}. Warnings: {warnings}."
    return f"{totals} Skipped: {skipped}." if skipped else totals


def _status(file: FileReport) -> str:
    if not file.ok:
        return "FAIL"
    if news_of(file):
        return "warn"
    return "skip" if file.skipped else "ok"


def _is_folded(file: FileReport) -> bool:
    is_checked_in_full = all(why.startswith(CHECKED_WITH) for why in file.left_out)
    return file.build is not None and is_checked_in_full and not file.findings


def _build_row(folder: Path, sound: int, files: int) -> str:
    which = f"all {files}" if sound == files else f"the other {sound} of its {files}"
    return f"ok    {folder.as_posix()}/  (a build: {which} files)"


def _change_rows(change: Change) -> Iterator[str]:
    summary = summary_of(change)
    start = f"{change.kind:7}  {change.path.as_posix()}"
    if change.kind in ("new", "deleted"):
        measures = change.after or change.before
        yield f"{start}  {measures}." if measures else f"{start}  {summary}"
        return
    yield f"{start}  {summary}"
    for when, measures in (("before", change.before), ("after", change.after)):
        if measures and not change.same_shape:
            yield f"      {when:7}  {measures}"
    if change.picture:
        yield f"      picture  {change.picture.as_posix()}"


def _rows(file: FileReport) -> Iterator[str]:
    yield f"{_status(file):4}  {file.path.as_posix()}"
    for finding in file.findings:
        weight = "known" if finding.known else finding.severity
        yield f"      {weight:7}  {finding.rule:20} {finding.count:6}  {where(finding)}".rstrip()
        if not finding.known:
            yield f"               {finding.message} {finding.remedy}"
    yield from (f"      not run  {why}" for why in file.left_out)
    yield from (f"      picture  {path.as_posix()}" for path in file.pictures)
