"""The validator's result, and the forms it is shown in."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import one_line
from ..formats.archive import document, element
from .findings import Finding


@dataclass(frozen=True)
class FileReport:
    """What was found in one file."""

    path: Path
    findings: tuple[Finding, ...]
    left_out: tuple[str, ...]  # rules that were not run, and why
    ok: bool


@dataclass(frozen=True)
class Report:
    """The files of one check, by path. It is true if all pass, and prints as a table."""

    files: tuple[FileReport, ...]

    @property
    def ok(self) -> bool:
        """Whether every file passes."""
        return all(file.ok for file in self.files)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(_table(self))


def _name(file: FileReport) -> str:
    return one_line(file.path.as_posix())


def _place(finding: Finding) -> str:
    return "at {:g}, {:g}, {:g} mm".format(*finding.place) if finding.place else ""


def _sentence(finding: Finding) -> str:
    where = f"{finding.count} {_place(finding)}".strip()
    return one_line(f"{finding.rule} ({where}): {finding.message} {finding.remedy}")


def _table(report: Report) -> Iterator[str]:
    for file in report.files:
        yield f"{'FAIL' if not file.ok else 'warn' if file.findings else 'ok':4}  {_name(file)}"
        for finding in file.findings:
            row = f"{finding.severity:7}  {finding.rule:20} {finding.count:6}  {_place(finding)}"
            yield f"      {row}".rstrip()
            yield f"               {one_line(finding.message)} {finding.remedy}"
        yield from (f"      not run  {one_line(why)}" for why in file.left_out)
    warnings = sum(
        finding.severity == "warning" for file in report.files for finding in file.findings
    )
    failed = sum(not file.ok for file in report.files)
    yield f"Files checked: {len(report.files)}. Failed: {failed}. Warnings: {warnings}."


def as_json(report: Report) -> str:
    """Version 1 of the JSON form."""
    keys = ("rule", "severity", "count", "place", "message", "remedy")
    files = [
        {
            "path": file.path.as_posix(),
            "ok": file.ok,
            "findings": [{key: getattr(finding, key) for key in keys} for finding in file.findings],
            "left_out": file.left_out,
        }
        for file in report.files
    ]
    return json.dumps({"version": 1, "ok": report.ok, "files": files}, indent=2)


def as_junit(report: Report) -> bytes:
    """JUnit XML, with a test case for each file."""
    cases = []
    for file in report.files:
        text = "\n".join(
            [
                *map(_sentence, file.findings),
                *(f"not run: {one_line(why)}" for why in file.left_out),
            ]
        )
        case = element("testcase", classname="tentiles.validate", name=_name(file))
        if not file.ok:
            case.append(
                element("failure", text=text, message=", ".join(f.rule for f in file.findings))
            )
        elif text:
            case.append(element("system-out", text=text))
        cases.append(case)
    counts = {
        "tests": str(len(cases)),
        "failures": str(sum(not file.ok for file in report.files)),
        "errors": "0",
    }
    return document(
        element("testsuites", element("testsuite", *cases, name="tentiles validate", **counts))
    )


def as_annotations(report: Report) -> Iterator[str]:
    """GitHub's workflow commands."""

    def escaped(text: str, special: str = "%") -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in text)

    for file in report.files:
        name = escaped(_name(file), "%:,")
        for finding in file.findings:
            text = escaped(_sentence(finding))
            yield f"::{finding.severity} file={name},title={finding.rule}::{text}"
        yield from (
            f"::notice file={name},title=not run::{escaped(one_line(why))}" for why in file.left_out
        )
