"""`tentiles rules`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import DesignError
from .options import DesignFile, design_flags, design_from
from .terminal import tell

OutFile = Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")]
# The rules are printed on paper, so no tile is too large for them.
_NO_BED = {"bed": "1000x1000", "margin": 0}


@design_flags("Tile", "Marks", "Set", "Rules")
def rules(file: DesignFile = None, out: OutFile = Path("rules.pdf"), **flags: Any) -> None:
    """Write the game's rules as a PDF, in the design's marks and colours."""
    design = design_from(file, flags | _NO_BED)
    from ..design.compiler import rules_of
    from ..output.files import rules_file
    from ..output.folder import write_loose

    if out.is_dir():
        raise DesignError(f"{out} is a folder. Give a file, such as {out / 'rules.pdf'}.")
    tell(write_loose(out.parent, {out.name: rules_file(rules_of(design))}))
    print(f"Wrote {out}")
