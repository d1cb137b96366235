"""`tentiles slice`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import DesignError, one_line
from .terminal import progress, tell


def _duration(seconds: int | None) -> str:
    return (
        "an unknown time"
        if seconds is None
        else f"{seconds // 3600} h {seconds % 3600 // 60:02} min"
    )


def slice(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A build's folder.")] = Path(
        "output"
    ),
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the design's.")
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own config, exported from PrusaSlicer."),
    ] = None,
    change_gcode: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The command that pauses. Default: the design's."),
    ] = None,
    prusa_slicer: Annotated[
        str | None, typer.Option(metavar="PATH", help="The program, if it is not found by itself.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The longest that a plate may take.")
    ] = 600,
) -> None:
    """Slice each plate into DIR/gcode with PrusaSlicer, and check the colours in the G-code."""
    if not 0 < timeout <= 86400:
        raise DesignError(f"--timeout {timeout:g} is out of range. Use up to 86400 seconds.")
    from ..pipeline.slicing import slice_folder
    from ..slicers.prusa.program import Program

    program = Program.find(prusa_slicer, timeout)
    result = slice_folder(
        folder,
        program,
        printer=printer,
        config_file=config,
        change_gcode=change_gcode,
        progress=progress,
    )
    tell(result.notices)
    print(f"Presets: {one_line(result.presets)}")
    for plate in result.plates:
        line = f"{folder / 'gcode' / plate.name}.gcode: {_duration(plate.seconds)}, "
        line += (
            f"{plate.grams:.1f} g"
            if plate.grams
            else "weight unknown (the filament has no density)"
        )
        line += (
            ""
            if plate.change_after is None
            else f"; change the filament after {_duration(plate.change_after)}"
        )
        print(line + (f"; print it {plate.copies} times" if plate.copies > 1 else ""))
