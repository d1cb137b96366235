"""The commands that list what can be chosen."""

from typing import Annotated

import typer

from ..errors import DesignError, did_you_mean, one_line, quoted
from ..printers.listed import PRINTERS


def _table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def fonts(
    word: Annotated[
        str, typer.Argument(metavar="WORD", help="Only families with this in their name.")
    ] = "",
) -> None:
    """List the installed families that have outlines for all ten digits."""
    from ..fonts.installed import usable_families

    families = usable_families()
    rows = [
        (one_line(name), ", ".join(dict.fromkeys(face.weights_text for face in faces)))
        for name, faces in families.items()
        if word.casefold() in name.casefold()
    ]
    if not rows:
        raise DesignError(
            f"No family has {quoted(word)} in its name.{did_you_mean(word, families)}"
        )
    _table([("--font", "--weight"), *rows])


def printers() -> None:
    """List the printers that --printer knows."""
    rows: list[tuple[str, ...]] = [
        (
            name,
            p.title,
            f"{p.bed.describe()} x {p.bed.height:g}",
            p.change_gcode,
            p.slicer,
            "; ".join(a.describe() for a in p.bed.excluded),
        )
        for name, p in PRINTERS.items()
    ]
    _table([("--printer", "Model", "Volume, mm", "Change", "Slicer", "Excluded"), *rows])
