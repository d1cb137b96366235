"""The commands that start from a design."""

import gc
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import DesignError, TentilesError
from .options import DesignFile, design_flags, design_from, progress, tell

Cache = Annotated[
    bool, typer.Option(metavar="", help="Reuse and keep meshes in the user's cache folder.")
]


@design_flags()
def build(
    file: DesignFile = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = Path("output"),
    cache: Cache = True,
    **flags: Any,
) -> None:
    """Make the plates, single tiles, profiles, preview and print card."""
    design = design_from(file, flags)
    from ..pipeline.building import build

    # The kernel's import makes a great many objects that live to the end. Searching them for cycles,
    # during the import and again at exit, would take longer than the modelling.
    gc.disable()
    try:
        result = build(design, out, cache=cache, progress=progress)
    finally:
        gc.freeze()
        gc.enable()
    tell(result.notices)
    print(
        f"{result.summary}\nWrote {len(result.files)} files. Next, read {result.folder / 'PRINT.md'}"
    )


@design_flags()
def init(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")] = Path(
        "design.toml"
    ),
    **flags: Any,
) -> None:
    """Write a commented design file, with any flags filled in."""
    from ..design.file import design_text, is_font_path
    from ..output.folder import write_loose

    design = design_from(None, flags)
    if os.path.lexists(file):
        raise DesignError(
            f"{file} exists, and is left as it is. Give another name: tentiles init my-set.toml"
        )
    if (
        design.font
        and is_font_path(design.font)
        and not Path(design.font).anchor
        and design.font[0] != "~"
    ):
        design = design.replace(font=Path(os.path.relpath(design.font, file.parent)).as_posix())
    write_loose(file.parent, {file.name: design_text(design).encode()})
    print(f"Wrote {file}. Edit it, then run: tentiles build {file}")


@design_flags(
    "nozzle", "layer_height", "first_layer", "infill", "printer", "slicer", "multi_material"
)
def profile(
    file: DesignFile = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = Path(
        "profiles"
    ),
    **flags: Any,
) -> None:
    """Write the slicer profiles alone: all of them, or those of one slicer or printer."""
    design = design_from(file, flags)
    from ..output.folder import write_loose
    from ..pipeline.files import profile_files

    files = profile_files(design)
    tell(write_loose(out, files))
    print("\n".join(str(out / name) for name in files))


@design_flags("Tile", "Marks", "Set", "game", "paper")
def rules(
    file: DesignFile = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")] = Path(
        "rules.pdf"
    ),
    **flags: Any,
) -> None:
    """Write the game's rules as a PDF, in the design's marks and colours."""
    design = design_from(file, flags)
    from ..leaflets.rules import rules_pdf
    from ..output.folder import write_loose

    if out.is_dir():
        raise DesignError(f"{out} is a folder. Give a file, such as {out / 'rules.pdf'}.")
    tell(write_loose(out.parent, {out.name: rules_pdf(design)}))
    print(f"Wrote {out}")


def ui(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A design file to start from.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 0,
    browser: Annotated[
        bool, typer.Option(metavar="", help="Open the page in your browser.")
    ] = True,
    cache: Cache = True,
) -> None:
    """Open a page that shows each change to the design at once."""
    from importlib.util import find_spec

    design = design_from(file, {})
    if not find_spec("nicegui"):
        raise TentilesError(
            'The page needs the extra "ui". In the project\'s folder, run: pip install ".[ui]"'
        )
    from ..ui.server import serve

    serve(design, port, browser=browser, cache=cache)
