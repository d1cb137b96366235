"""A record of the findings that a repository lives with, so that only new or worse ones fail."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..checking import checked
from ..commands import pasteable
from ..errors import DesignError, WrongValue
from ..geometry.files.mesh_file import SUFFIXES
from .findings import Finding
from .report import Report
from .settings import name_from, read_at_most

FORMAT = "tentiles-baseline"
VERSION = 1
_LARGEST = 32 << 20  # bytes
# A baseline that lists no formats knows neither these files, nor these rules by their own names.
_LATER_FORMATS = (".obj", ".ply")
_EARLIER_NAMES = {"stray-triangles": "open-edges"}


class _Entry(NamedTuple):
    """Neither the place nor the plate, which change when a model is only moved."""

    rule: str
    object: str
    severity: str


_Counts = Counter[_Entry]


@dataclass(frozen=True)
class _Row:
    rule: str
    object: str
    severity: str
    count: int


@dataclass(frozen=True)
class Baseline:
    """The recorded counts, by each file's path from the baseline's own folder."""

    path: Path
    files: dict[str, _Counts]
    lists_formats: bool

    def judged(self, path: Path, findings: Sequence[Finding]) -> list[Finding]:
        """A file's findings. Those that are no more and no graver than recorded are `known`."""
        if not self.lists_formats and path.suffix.lower() in _LATER_FORMATS:
            return [replace(finding, excused=True) for finding in findings]
        recorded = self._recorded(path)
        today = _counts(replace(finding, rule=self._name_of(finding)) for finding in findings)

        def is_known(finding: Finding) -> bool:
            error = _Entry(self._name_of(finding), finding.object, "error")
            warning = error._replace(severity="warning")
            if finding.severity == "error":
                return today[error] <= recorded[error]
            return today[error] + today[warning] <= recorded[error] + recorded[warning]

        return [replace(finding, known=is_known(finding)) for finding in findings]

    def mended_in(self, path: Path, findings: Sequence[Finding]) -> int:
        """How many of a file's recorded findings are gone."""
        today = {(self._name_of(finding), finding.object) for finding in findings}
        return sum((entry.rule, entry.object) not in today for entry in self._recorded(path))

    def _name_of(self, finding: Finding) -> str:
        return (
            finding.rule if self.lists_formats else _EARLIER_NAMES.get(finding.rule, finding.rule)
        )

    def _recorded(self, path: Path) -> _Counts:
        return self.files.get(name_from(self.path.parent, path), Counter())


def _counts(findings: Iterable[Finding | _Row]) -> _Counts:
    counts: _Counts = Counter()
    for finding in findings:
        counts[_Entry(finding.rule, finding.object, finding.severity)] += finding.count
    return counts


def load_baseline(path: Path) -> Baseline:
    """Raises DesignError."""
    if not path.is_file():
        raise DesignError(
            f"There is no baseline at {path}. Make one with --write-baseline {pasteable(path)}"
        )
    try:
        stored = json.loads(read_at_most(path, _LARGEST, "a baseline"))
        if stored["format"] != FORMAT:
            raise ValueError
        if stored["version"] > VERSION:
            raise DesignError(f"{path} is the baseline of a later tentiles. Upgrade tentiles.")
        files = checked(dict[str, list[_Row]], stored["files"], "files")
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        cause = f" {error}" if isinstance(error, WrongValue) else ""
        raise DesignError(
            f"{path} is not a baseline, or is damaged.{cause} "
            "Mend it, or write a new file with --write-baseline."
        ) from None
    return Baseline(
        path, {name: _counts(rows) for name, rows in files.items()}, "formats" in stored
    )


def as_baseline(report: Report, path: Path) -> bytes:
    """What to write at `path`. A file that was not checked, and still exists, keeps its record."""
    earlier = load_baseline(path).files if path.is_file() and path.stat().st_size else {}
    files = {name: counts for name, counts in earlier.items() if (path.parent / name).exists()}
    for file in report.files:
        files[name_from(path.parent, file.path)] = _counts(file.findings)
    rows = {name: _rows(files[name]) for name in sorted(files) if files[name]}
    whole = {"format": FORMAT, "version": VERSION, "formats": SUFFIXES, "files": rows}
    text = json.dumps(whole, indent=2)
    return f"{text}\n".encode()


def _rows(counts: _Counts) -> list[dict[str, object]]:
    return [entry._asdict() | {"count": counts[entry]} for entry in sorted(counts)]


def as_recorded(report: Report, path: Path) -> Report:
    """The report as it is against the baseline that has just been made of it."""
    files = []
    for file in report.files:
        findings = tuple(replace(finding, known=True) for finding in file.findings)
        files.append(replace(file, findings=findings, ok=True))
    return replace(report, files=tuple(files), baseline=path)
