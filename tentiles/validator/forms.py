"""A report as JSON, JUnit XML, annotations and Markdown, never written over another file."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from ..disk import write_whole
from ..errors import DesignError, one_line
from ..geometry.files.archive import document, element
from ..geometry.files.mesh_file import SUFFIXES
from .baseline import FORMAT, as_baseline
from .changes import Change, summary_of
from .findings import Finding
from .report import FileReport, Report, news_of, notes_on, totals_of, where
from .settings import name_from

MARKDOWN_MARK = "<!-- tentiles validate -->"
JUNIT_SUITE = "tentiles validate"
_MOST_CHARACTERS = 20_000  # of each Markdown table, since a comment on GitHub holds 65,536
_FINDING_HEADINGS = ("| File | Finding | Count | Where | What is wrong |", "|---|---|--:|---|---|")
_CHANGE_HEADINGS = ("| File | Change | Before | After | Difference |", "|---|---|---|---|---|")
_FINDING_KEYS = (
    *("rule", "severity", "count", "place", "message", "remedy"),
    *("object", "plate", "harmless", "known", "excused"),
)


def _name(file: FileReport) -> str:
    return one_line(file.path.as_posix())


def _sentence(finding: Finding) -> str:
    how_many = f"{finding.count} {where(finding)}".strip()
    return one_line(f"{finding.rule} ({how_many}): {finding.message} {finding.remedy}")


def as_json(report: Report) -> str:
    """Version 1 of the JSON form, which may gain keys and never loses one."""
    whole = {
        "version": 1,
        "ok": report.ok,
        "level": report.level,
        "settings": report.settings,
        "baseline": report.baseline,
        "excluded": report.excluded,
        "mended": report.mended,
        "notices": report.notices,
        "files": [_json_file(file) for file in report.files],
        "skipped_kinds": dict(report.skipped_kinds),
        "against": report.against,
        "unchanged": report.unchanged,
        "changes": [asdict(change) for change in report.changes],
    }
    return json.dumps(whole, indent=2, default=Path.as_posix)


def _json_file(file: FileReport) -> dict[str, object]:
    return {
        "path": file.path,
        "ok": file.ok,
        "skipped": file.skipped,
        "findings": [_json_finding(finding) for finding in file.findings],
        "left_out": file.left_out,
        "pictures": file.pictures,
    }


def _json_finding(finding: Finding) -> dict[str, object]:
    return {key: getattr(finding, key) for key in _FINDING_KEYS}


def _as_junit(report: Report) -> bytes:
    """JUnit XML, with a test case for each file."""
    suite = element(
        "testsuite",
        *map(_test_case, report.files),
        name=JUNIT_SUITE,
        tests=len(report.files),
        failures=sum(not file.ok for file in report.files),
        errors=0,
        skipped=sum(file.skipped for file in report.files),
    )
    notes = "\n".join(map(one_line, notes_on(report)))
    if notes:
        suite.append(element("system-out", text=notes))
    return document(element("testsuites", suite))


def _test_case(file: FileReport) -> Element:
    lines = [*map(_sentence, news_of(file))]
    lines += [f"known: {_sentence(finding)}" for finding in file.findings if finding.known]
    lines += [f"not run: {one_line(why)}" for why in file.left_out]
    text = "\n".join(lines)
    case = element("testcase", classname="tentiles.validate", name=_name(file))
    if not file.ok:
        rules = dict.fromkeys(finding.rule for finding in news_of(file))
        case.append(element("failure", text=text, message=", ".join(rules)))
    elif file.skipped:
        case.append(element("skipped", message=text))
    elif text:
        case.append(element("system-out", text=text))
    return case


def as_annotations(report: Report) -> Iterator[str]:
    """GitHub's workflow commands, for what no baseline has."""

    def escaped(text: str, special: str = "%") -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in text)

    for file in report.files:
        name = escaped(_name(file), "%:,")
        for finding in news_of(file):
            text = escaped(_sentence(finding))
            yield f"::{finding.severity} file={name},title={finding.rule}::{text}"
        if news_of(file) or not file.findings:
            for why in file.left_out:
                yield f"::notice file={name},title=not run::{escaped(one_line(why))}"


def _as_markdown(report: Report, path: Path) -> bytes:
    """A summary for a pull request: what fails and what changed, with the rest folded away."""
    failing = [file for file in report.files if not file.ok]
    if failing:
        heading = f"### Meshes: {len(failing)} of {len(report.files)} failed"
    else:
        heading = "### Meshes: all pass"
    summary = " ".join([totals_of(report), *notes_on(report)])
    blocks = [f"{MARKDOWN_MARK}\n{heading}", _plain(summary)]
    if failing:
        blocks.append(_findings_table(failing))
    if report.changes:
        rows = [[_change_cells(change, path.parent)] for change in report.changes]
        blocks += ["#### What changed", _table(_CHANGE_HEADINGS, rows)]
    others = [file for file in report.files if file.ok and (news_of(file) or file.left_out)]
    if others:
        title = f"Files that pass with warnings, or with rules not run: {len(others)}"
        blocks += [f"<details><summary>{title}</summary>", _findings_table(others), "</details>"]
    return ("\n\n".join(blocks) + "\n").encode()


def _findings_table(files: list[FileReport]) -> str:
    return _table(_FINDING_HEADINGS, [list(_cells(file)) for file in files])


def _table(headings: tuple[str, str], files: list[list[tuple[str, ...]]]) -> str:
    """With each file's rows of cells."""
    rows = [*headings]
    length = 0
    for shown, file in enumerate(files):
        for row in (f"| {' | '.join(cells)} |" for cells in file):
            length += len(row)
            if length > _MOST_CHARACTERS:
                more = f"Files not shown in full: {len(files) - shown}. The log has them all."
                return "\n".join([*rows, "", more])
            rows.append(row)
    return "\n".join(rows)


def _cells(file: FileReport) -> Iterator[tuple[str, ...]]:
    name = _plain(_name(file))
    for finding in news_of(file):
        rule = f"{finding.severity}: `{finding.rule}`"
        text = _plain(f"{finding.message} {finding.remedy}")
        yield name, rule, str(finding.count), _plain(where(finding)), text
    for why in file.left_out:
        yield name, "not run", "", "", _plain(why)


def _change_cells(change: Change, folder: Path) -> tuple[str, ...]:
    """The cells of a change's row, for a summary that is written into `folder`."""
    summary = _plain(summary_of(change))
    if change.picture:
        summary += f" {_picture_from(folder, change.picture)}"
    before, after = (str(measures or "") for measures in (change.before, change.after))
    return _plain(change.path.as_posix()), change.kind, before, after, summary


def _picture_from(folder: Path, picture: Path) -> str:
    """A link if the picture is in the summary's folder, and so travels with it. Else its path."""
    name = name_from(folder, picture)
    if not picture.resolve().is_relative_to(folder.resolve()):
        return f"Picture: {_plain(picture.as_posix())}"
    return f"[{_plain(picture.name)}]({quote(name, errors='surrogateescape')})"


def _plain(text: str) -> str:
    """Text that Markdown shows as it is. An invisible space keeps "@name" from calling someone."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~$#!]", r"\\\g<0>", one_line(text))
    return escaped.replace("@", "@&#8203;")


class _Kind(NamedTuple):
    start: str  # a pattern for how an earlier report of the kind begins
    example: str
    encode: Callable[[Report, Path], bytes]


_KINDS = {
    "--junit": _Kind(
        rf'<\?xml[^>]*>\s*<testsuites>\s*<testsuite name="{JUNIT_SUITE}"',
        "report.xml",
        lambda report, _: _as_junit(report),
    ),
    "--markdown": _Kind(re.escape(MARKDOWN_MARK), "summary.md", _as_markdown),
    "--write-baseline": _Kind(rf'\{{\s*"format":\s*"{FORMAT}"', "mesh-baseline.json", as_baseline),
}


def require_free(paths: Mapping[str, Path]) -> None:
    """Raises DesignError unless each option's file is new, empty, or an earlier such report."""
    taken: dict[Path, str] = {}
    for option, path in paths.items():
        other = taken.setdefault(path.resolve(), option)
        if other != option:
            raise DesignError(f"{other} and {option} both name {path}. Give each its own file.")
        if not _is_free(path, _KINDS[option]):
            raise DesignError(
                f"{option} would write over {path}, which is not such a report of tentiles. "
                f"Give it a file of its own, such as {_KINDS[option].example}."
            )


def _is_free(path: Path, kind: _Kind) -> bool:
    if path.is_dir() or path.suffix.lower() in SUFFIXES:
        return False
    if not path.is_file():  # it is new, or a stream such as /dev/stdout
        return not path.is_block_device()
    with path.open("rb") as file:
        head = file.read(1024).decode("utf-8-sig", errors="replace")
    return not head or bool(re.match(kind.start, head))


def write_reports(report: Report, paths: Mapping[str, Path]) -> None:
    """Write the file of each option, which `require_free` has allowed."""
    for option, path in paths.items():
        write_whole(path, _KINDS[option].encode(report, path))
