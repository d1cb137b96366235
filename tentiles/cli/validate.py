"""`tentiles validate`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import DesignError


def validate(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="STL and 3MF files, or folders.", readable=False),
    ],
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Also check against this printer.")
    ] = None,
    bed: Annotated[
        str | None, typer.Option(metavar="WxD", help="Also check against a bed of this size.")
    ] = None,
    nozzle: Annotated[
        str | None, typer.Option(metavar="MM", help="For thin features. Default: 0.4.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", metavar="", help="Make warnings fail.")
    ] = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="RULE", help="Switch a rule off; repeatable.")
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", metavar="", help="Write JSON to standard output.")
    ] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML.")
    ] = None,
    github: Annotated[
        bool | None,
        typer.Option(metavar="", help="Add GitHub annotations. Default: in GitHub Actions."),
    ] = None,
) -> None:
    """Check meshes. Exits with 0 if all is well, 1 if a file fails, 2 for wrong usage."""
    from ..pipeline.validating import validate
    from ..validator import report as forms

    if junit and (junit.is_dir() or junit.suffix.lower() in (".stl", ".3mf")):
        raise DesignError(
            f"--junit would write over {junit}. Give it a file of its own, such as report.xml."
        )
    ignored = [name.strip() for names in ignore or () for name in names.split(",")]
    report = validate(
        *paths, printer=printer, bed=bed, nozzle=nozzle, strict=strict, ignore=ignored
    )
    print(forms.as_json(report) if json else report)
    if github or (github is None and os.environ.get("GITHUB_ACTIONS") == "true"):
        for line in forms.as_annotations(report):
            print(line, file=sys.stderr if json else sys.stdout)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(forms.as_junit(report))
    raise typer.Exit(0 if report.ok else 1)
