"""The validator's result, and how it reads in a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import one_line
from .findings import Finding, Level


@dataclass(frozen=True)
class FileReport:
    """What was found in one file."""

    path: Path
    findings: tuple[Finding, ...]
    left_out: tuple[str, ...]  # rules that were not run, and why
    ok: bool
    skipped: bool = False  # whether it holds nothing to check, by design
    pictures: tuple[Path, ...] = ()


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

    @property
    def ok(self) -> bool:
        """Whether every file passes."""
        return all(file.ok for file in self.files)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        rows = [row for file in self.files for row in _rows(file)]
        return "\n".join(map(one_line, [*rows, *notes_on(self), totals_of(self)]))


def news_of(file: FileReport) -> list[Finding]:
    """The findings that no baseline has."""
    return [finding for finding in file.findings if not finding.known]


def where(finding: Finding) -> str:
    """Such as "at 1, 2, 3 mm in lid on plate 2"; empty if it concerns the whole file."""
    words = []
    if finding.place:
        words.append("at {:g}, {:g}, {:g} mm".format(*finding.place))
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
    if report.mended:
        yield f"Gone since the baseline: {report.mended}. Write it again, so that they stay gone."
    if any(own.harmless and own.severity == "error" and not own.known for own in findings):
        yield "Slicers put up with some of these errors: --level printable makes them warnings."


def totals_of(report: Report) -> str:
    """The last line of a report."""
    news = [finding for file in report.files for finding in news_of(file)]
    warnings = sum(finding.severity == "warning" for finding in news)
    failed = sum(not file.ok for file in report.files)
    skipped = sum(file.skipped for file in report.files)
    totals = f"Files checked: {len(report.files)}. Failed: {failed}. Warnings: {warnings}."
    return f"{totals} Skipped: {skipped}." if skipped else totals


def _status(file: FileReport) -> str:
    if not file.ok:
        return "FAIL"
    if news_of(file):
        return "warn"
    return "skip" if file.skipped else "ok"


def _rows(file: FileReport) -> Iterator[str]:
    yield f"{_status(file):4}  {file.path.as_posix()}"
    for finding in file.findings:
        weight = "known" if finding.known else finding.severity
        yield f"      {weight:7}  {finding.rule:20} {finding.count:6}  {where(finding)}".rstrip()
        if not finding.known:
            yield f"               {finding.message} {finding.remedy}"
    yield from (f"      not run  {why}" for why in file.left_out)
    yield from (f"      picture  {path.as_posix()}" for path in file.pictures)
