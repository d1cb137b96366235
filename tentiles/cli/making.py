"""The commands that write a design's files: build, init, profile and rules."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from ..commands import tentiles_command
from ..design.design import remarks_of
from ..design.printer import settings_of
from ..errors import DesignError
from ..interrupts import uninterrupted
from .collector import never_collected
from .shared import Cache, DesignFile, OutFolder, design_flags, design_from, progress, tell

NewFile = Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")]
OutFile = Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", help="Pieces to model at once. Default: one on each core."),
]
# The rules are printed on paper, so no tile is too large for them.
_NO_BED = {"bed": "1000x1000", "margin": 0}


@design_flags()
def build(
    file: DesignFile = None,
    out: OutFolder = Path("output"),
    cache: Cache = True,
    jobs: Jobs = None,
    **flags: Any,
) -> None:
    """Write the plates to print, with a preview and instructions in PRINT.md."""
    with never_collected():  # the search would take longer than the modelling
        with uninterrupted():
            from ..output import building
            from ..output.manifest import CARD

        design = design_from(file, flags)
        result = building.build(design, out, cache=cache, progress=progress, jobs=jobs)
    tell(notice for notice in result.notices if notice not in remarks_of(design))
    print(result.summary.replace("`tentiles build", f"`{tentiles_command('build')}"))
    print(f"Wrote {len(result.files)} files. Next, read {result.folder / CARD}")


@design_flags()
def init(file: NewFile = Path("design.toml"), **flags: Any) -> None:
    """Write a commented design file, with any flags filled in."""
    from ..design.file import design_text
    from ..design.paths import seen_from
    from ..output.folder import write_loose

    design = design_from(None, flags)
    if os.path.lexists(file):
        raise DesignError(
            f"{file} exists, and is left as it is. Give another name: tentiles init my-set.toml"
        )
    text = design_text(seen_from(file.parent, design))
    write_loose(file.parent, {file.name: text.encode()})
    print(f"Wrote {file}. Edit it, then run: {tentiles_command('build', file)}")


@design_flags(
    "nozzle",
    "layer_height",
    "first_layer",
    "infill",
    "draft",
    "printer",
    "slicer",
    "multi_material",
)
def profile(file: DesignFile = None, out: OutFolder = Path("profiles"), **flags: Any) -> None:
    """Write the slicer profiles alone: all of them, or those of one slicer or printer."""
    design = design_from(file, flags)
    from ..output.files import profile_files
    from ..output.folder import write_loose

    files = profile_files(settings_of(design), design.slicer)
    tell(write_loose(out, files))
    for name in files:
        print(out / name)


@design_flags("Tile", "Marks", "Set", "Rules")
def rules(file: DesignFile = None, out: OutFile = Path("rules.pdf"), **flags: Any) -> None:
    """Write the game's rules as a PDF, in the design's marks and colours."""
    design = design_from(file, flags | _NO_BED)
    from ..design.compiler import rules_of
    from ..output.files import rules_file
    from ..output.folder import write_loose
    from ..output.leaflets.spoken import spoken_rules

    if out.is_dir():
        raise DesignError(f"{out} is a folder. Give a file, such as {out / 'rules.pdf'}.")
    game_rules = rules_of(design)
    files = {out.name: rules_file(game_rules)}
    if game_rules.is_tactile:
        files[out.with_suffix(".txt").name] = spoken_rules(game_rules)
    tell(write_loose(out.parent, files))
    print(f"Wrote {' and '.join(str(out.with_name(name)) for name in files)}")
