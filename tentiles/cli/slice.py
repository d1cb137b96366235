"""`tentiles slice`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import DesignError, one_line
from .shared import progress, tell

if TYPE_CHECKING:
    from ..output.slicing_run import Sliced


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
    """Slice each plate into DIR/gcode with PrusaSlicer, and check the G-code."""
    if not 0 < timeout <= 86400:
        raise DesignError(f"--timeout {timeout:g} is out of range. Use up to 86400 seconds.")
    from ..output.slicing import slice_folder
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
        print(f"{folder / 'gcode' / plate.name}.gcode: {_estimates(plate)}")


def _estimates(plate: "Sliced") -> str:
    weight = (
        f"{plate.grams:.1f} g" if plate.grams else "weight unknown (the filament has no density)"
    )
    line = f"{_duration(plate.seconds)}, {weight}"
    if plate.changes_after:
        times = " and after ".join(map(_duration, plate.changes_after))
        line += f"; change the filament after {times}"
    if plate.copies > 1:
        line += f"; print it {plate.copies} times"
    return line


def _duration(seconds: int | None) -> str:
    if seconds is None:
        return "an unknown time"
    return f"{seconds // 3600} h {seconds % 3600 // 60:02} min"
