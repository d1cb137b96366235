"""`tentiles build`."""

import gc
from pathlib import Path
from typing import Any

from ..design.design import remarks_of
from .options import Cache, DesignFile, OutFolder, design_flags, design_from
from .terminal import progress, tell


@design_flags()
def build(
    file: DesignFile = None, out: OutFolder = Path("output"), cache: Cache = True, **flags: Any
) -> None:
    """Make the plates, single tiles, profiles, preview and print card."""
    design = design_from(file, flags)
    from ..output import building
    from ..output.names import CARD

    # The kernel's import makes a great many objects that live to the end. Searching them for
    # cycles, during the import and again at exit, would take longer than the modelling.
    gc.disable()
    try:
        result = building.build(design, out, cache=cache, progress=progress)
    finally:
        gc.freeze()
        gc.enable()
    tell(notice for notice in result.notices if notice not in remarks_of(design))
    print(result.summary)
    print(f"Wrote {len(result.files)} files. Next, read {result.folder / CARD}")
