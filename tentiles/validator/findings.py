"""The rules, what a file is checked against, and what a check found."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ..geometry.bed import Bed
from ..geometry.files.contents import Dialect, PlacedMesh
from ..geometry.mesh import Array

Severity = Literal["error", "warning"]
Level = Literal["exact", "printable"]
CHECKED_WITH = "by itself: it is checked with"  # why a build's STL of marks is left out
_MOST_MARKS = 50_000  # of one finding


class Rule(NamedTuple):
    """A row of rules.toml."""

    severity: Severity
    scope: str
    meaning: str
    remedy: str
    harmless: str = ""  # when the printable level makes a warning of it
    kind_of: str = ""  # a wider rule, with which it is switched off
    slicer: str = ""  # where PrusaSlicer prints a file that the rule fails, on purpose


_ROWS = tomllib.loads(Path(__file__).with_name("rules.toml").read_text(encoding="utf-8"))
RULES = {name: Rule(**row) for name, row in _ROWS.items()}


@dataclass(frozen=True)
class Finding:
    """One rule's result for one object of a file.

    `place` is one spot where it occurs, in the file's own coordinates, in millimetres.
    """

    rule: str
    count: int = 1
    place: tuple[float, float, float] | None = None
    detail: str = ""
    object: str = ""  # its name, in a 3MF
    plate: int | None = None  # its number, in a slicer's project
    harmless: bool = False  # whether slicers print it as was meant all the same
    level: Level = "exact"  # at which it is judged
    known: bool = False  # whether the baseline has it, so that it fails nothing
    excused: bool = False  # whether the baseline is older than the checks of its file's format

    @property
    def severity(self) -> Severity:
        """An error fails the file. A warning does so only in a strict check."""
        if self.excused or (self.harmless and self.level == "printable"):
            return "warning"
        return RULES[self.rule].severity

    @property
    def message(self) -> str:
        """What is wrong, as a sentence."""
        if not self.detail:
            return RULES[self.rule].meaning
        return self.detail[:1].upper() + self.detail[1:] + "."

    @property
    def remedy(self) -> str:
        """What to do about it."""
        return RULES[self.rule].remedy


@dataclass(frozen=True)
class MarkedFinding(Finding):
    """A finding with what a picture needs. Reports hold only plain ones."""

    # The (n, 3, 3) corners of the triangles at fault. An edge has one corner twice.
    marks: Array = field(default_factory=lambda: np.zeros((0, 3, 3)), compare=False, repr=False)


def unmarked(finding: Finding) -> Finding:
    """A finding as plain data."""
    return Finding(**{own.name: getattr(finding, own.name) for own in fields(Finding)})


def found(
    rule: str,
    places: Sequence[Iterable[float]] | Array,
    count: int = 0,
    detail: str = "",
    *,
    marks: Array | None = None,
    harmless: bool = False,
) -> Iterator[Finding]:
    """A finding at the first of `places`, if there are any."""
    if not len(places):
        return
    count = count or len(places)
    place = _rounded(places[0])
    if marks is None:
        yield Finding(rule, count, place, detail, harmless=harmless)
    else:
        some = marks[:_MOST_MARKS].copy()
        yield MarkedFinding(rule, count, place, detail, harmless=harmless, marks=some)


def _rounded(place: Iterable[float]) -> tuple[float, float, float]:
    x, y, z = (round(float(value), 3) + 0.0 for value in place)
    return x, y, z


def figures(numbers: Iterable[float], between: str = ", ", digits: int = 6) -> str:
    """Numbers with no exponent, to so many digits but for those before the point."""

    def plain(number: float) -> str:
        wanted = max(digits, len(f"{abs(number):.0f}"))
        return np.format_float_positional(number, wanted, fractional=False, trim="-")

    return between.join(map(plain, numbers))


def about(placed: PlacedMesh, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings, with the name and the plate of a mesh's object."""
    plate = placed.plate.number if placed.plate else None
    return (replace(finding, object=placed.name, plate=plate) for finding in findings)


def moved(finding: Finding, matrix: Array) -> Finding:
    """A finding in a mesh's own coordinates, for a copy that a 4 x 4 matrix places."""
    if isinstance(finding, MarkedFinding):
        finding = replace(finding, marks=finding.marks @ matrix[:3, :3].T + matrix[:3, 3])
    if finding.place:
        finding = replace(finding, place=_rounded((matrix @ [*finding.place, 1])[:3]))
    return finding


@dataclass
class Verdict:
    """What has been found in a file so far, and which rules were left out and why."""

    findings: list[Finding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    is_skipped: bool = False  # whether the file, by design, holds nothing to check
    build: Path | None = None  # the folder of the build with which it was audited
    _positions: dict[tuple[object, ...], int] = field(default_factory=dict, repr=False)

    def add(self, findings: Iterable[Finding]) -> None:
        """Findings that say the same become one, with the first place and the whole count."""
        for new in findings:
            key = (new.rule, new.detail, new.object, new.plate, new.harmless)
            if key in self._positions:
                position = self._positions[key]
                self.findings[position] = _merged(self.findings[position], new)
            else:
                self._positions[key] = len(self.findings)
                self.findings.append(new)

    def leave_out(self, why: str) -> None:
        """Note which rules were not run, and why."""
        if why not in self.left_out:
            self.left_out.append(why)


def _merged(old: Finding, new: Finding) -> Finding:
    old = replace(old, count=old.count + new.count)
    if not (isinstance(old, MarkedFinding) and isinstance(new, MarkedFinding)):
        return old
    if len(old.marks) >= _MOST_MARKS:
        return old
    return replace(old, marks=np.concatenate([old.marks, new.marks]))


@dataclass(frozen=True)
class Setup:
    """What to check a file against, and how to read it."""

    bed: Bed | None = None
    nozzle: float | None = None
    ignore: Collection[str] = ()
    dialects: Sequence[Dialect] = ()
    level: Level = "exact"
