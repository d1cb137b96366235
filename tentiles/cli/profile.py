"""`tentiles profile`."""

from pathlib import Path
from typing import Any

from ..design.printer import settings_of
from .options import DesignFile, OutFolder, design_flags, design_from
from .terminal import tell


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
