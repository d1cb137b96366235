"""`tentiles validate`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import DesignError
from ..interrupts import uninterrupted
from .collector import never_collected

_CHECKS = "What to check"
_REPOSITORY = "In a repository"
_REPORTS = "Reports"


def _option(panel: str, metavar: str, text: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=text, rich_help_panel=panel)


_PATHS = typer.Argument(metavar="PATH...", help="Mesh files, or folders.", readable=False)
_LEVEL = _option(
    _CHECKS, "LEVEL", "exact: is the file right as it is? (The default.) printable: will it slice?"
)
_PRINTER = _option(_CHECKS, "NAME", "Also check against this printer.")
_BED = _option(_CHECKS, "WxD", "Also check against a bed of this size.")
_NOZZLE = _option(_CHECKS, "MM", "For thin features. Default: 0.4.")
_STRICT = _option(_CHECKS, "", "Make warnings fail.", "--strict")
_IGNORE = _option(_CHECKS, "RULE", "Switch a rule off; repeatable.")
_SETTINGS = _option(
    _REPOSITORY, "FILE", "Settings. Default: the nearest .tentiles.toml or pyproject.toml."
)
_NO_SETTINGS = _option(_REPOSITORY, "", "Use no settings file.", "--no-settings")
_BASELINE = _option(_REPOSITORY, "FILE", "Fail only on findings that are new or worse than these.")
_WRITE_BASELINE = _option(_REPOSITORY, "FILE", "Record today's findings, and exit with 0.")
_AGAINST = _option(
    _REPOSITORY, "GIT-REF", "Check only what this branch has changed since, and say how."
)
_JOBS = _option(_REPOSITORY, "N", "Files to check at once. Default: one on each core.")
_VERBOSE = _option(_REPORTS, "", "List every file of a built folder.", "--verbose")
_JSON = _option(_REPORTS, "", "Write JSON to standard output.", "--json")
_JUNIT = _option(_REPORTS, "FILE", "Also write JUnit XML.")
_MARKDOWN = _option(_REPORTS, "FILE", "Also write a summary for a pull request.")
_PICTURES = _option(_REPORTS, "DIR", "Draw each fault, and each change of shape.")
_GITHUB = _option(_REPORTS, "", "Add GitHub annotations. Default: in GitHub Actions.")


def validate(
    paths: Annotated[list[Path], _PATHS],
    level: Annotated[str | None, _LEVEL] = None,
    printer: Annotated[str | None, _PRINTER] = None,
    bed: Annotated[str | None, _BED] = None,
    nozzle: Annotated[str | None, _NOZZLE] = None,
    strict: Annotated[bool, _STRICT] = False,
    ignore: Annotated[list[str] | None, _IGNORE] = None,
    settings: Annotated[Path | None, _SETTINGS] = None,
    no_settings: Annotated[bool, _NO_SETTINGS] = False,
    baseline: Annotated[Path | None, _BASELINE] = None,
    write_baseline: Annotated[Path | None, _WRITE_BASELINE] = None,
    against: Annotated[str | None, _AGAINST] = None,
    jobs: Annotated[int | None, _JOBS] = None,
    verbose: Annotated[bool, _VERBOSE] = False,
    json: Annotated[bool, _JSON] = False,
    junit: Annotated[Path | None, _JUNIT] = None,
    markdown: Annotated[Path | None, _MARKDOWN] = None,
    pictures: Annotated[Path | None, _PICTURES] = None,
    github: Annotated[bool | None, _GITHUB] = None,
) -> None:
    """Check meshes. Exits with 0 if all is well, 1 if a file fails, 2 for wrong usage."""
    # numpy's threads would do nothing here but slow the start, and keep workers from being forked.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with never_collected(), uninterrupted():
        from ..output.validating import validate
        from ..validator import forms
        from ..validator.baseline import as_recorded
        from ..validator.forms import require_free, write_reports
        from ..validator.report import as_text

    if settings and no_settings:
        raise DesignError("--settings and --no-settings contradict each other. Give one.")
    if baseline and write_baseline:
        raise DesignError("--write-baseline records, and --baseline compares. Give one.")
    asked = {"--junit": junit, "--markdown": markdown, "--write-baseline": write_baseline}
    files = {option: path for option, path in asked.items() if path}
    require_free(files)
    report = validate(
        *paths,
        printer=printer,
        bed=bed,
        nozzle=nozzle,
        strict=strict,
        ignore=ignore or (),
        level=level,
        settings=False if no_settings else settings,
        baseline=False if write_baseline else baseline,
        pictures=pictures,
        jobs=jobs,
        against=against,
    )
    if write_baseline:
        report = as_recorded(report, write_baseline)
    print(forms.as_json(report) if json else as_text(report, is_verbose=verbose))
    if github or (github is None and os.environ.get("GITHUB_ACTIONS") == "true"):
        for line in forms.as_annotations(report):
            print(line, file=sys.stderr if json else sys.stdout)
    sys.stdout.flush()  # a report may go to the same stream
    write_reports(report, files)
    raise typer.Exit(0 if report.ok else 1)
