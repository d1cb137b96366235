"""The rules, and what a check found."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from ..geometry.mesh import Array

Severity = Literal["error", "warning"]


class Rule(NamedTuple):
    """A row of rules.toml."""

    severity: Severity
    scope: str
    meaning: str
    remedy: str


_ROWS = tomllib.loads(Path(__file__).with_name("rules.toml").read_text(encoding="utf-8"))
RULES = {name: Rule(**row) for name, row in _ROWS.items()}


@dataclass(frozen=True)
class Finding:
    """One rule's result for one file. `place` is one spot where it occurs, in millimetres."""

    rule: str
    count: int = 1
    place: tuple[float, float, float] | None = None
    detail: str = ""

    @property
    def severity(self) -> Severity:
        """An error fails the file. A warning does so only in a strict check."""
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


def found(
    rule: str, places: Sequence[Iterable[float]] | Array, count: int = 0, detail: str = ""
) -> Iterator[Finding]:
    """A finding at the first of `places`, if there are any."""
    if len(places):
        x, y, z = (round(float(value), 3) + 0.0 for value in places[0])
        yield Finding(rule, count or len(places), (x, y, z), detail)


@dataclass
class Verdict:
    """What has been found in a file so far, and which rules were left out and why."""

    findings: list[Finding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def add(self, findings: Iterable[Finding]) -> None:
        """Findings that say the same become one, with the first place and the whole count."""
        for new in findings:
            for number, old in enumerate(self.findings):
                if (old.rule, old.detail) == (new.rule, new.detail):
                    self.findings[number] = replace(old, count=old.count + new.count)
                    break
            else:
                self.findings.append(new)

    def leave_out(self, why: str) -> None:
        """Note which rules were not run, and why."""
        if why not in self.left_out:
            self.left_out.append(why)
