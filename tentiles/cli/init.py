"""`tentiles init`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import DesignError, pasteable
from .options import design_flags, design_from

NewFile = Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")]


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
    print(f"Wrote {file}. Edit it, then run: tentiles build {pasteable(file)}")
