"""The printer that the validator checks against, and the slicers whose projects it reads.

The design's modules are imported only for a printer, a bed or a nozzle, since they load slowly.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from ..commands import pasteable
from ..errors import DesignError
from ..slicers.cura import dialect as cura
from ..slicers.orca import dialect as orca
from ..slicers.prusa import dialect as prusa
from ..validator.findings import Setup
from ..validator.settings import Settings

if TYPE_CHECKING:
    from ..design.design import Design

DIALECTS = (prusa.DIALECT, orca.DIALECT, cura.DIALECT)
_ANY_HEIGHT = 2000  # mm: a bed alone says nothing of the height


def setup_for(
    settings: Settings,
    printer: str | None,
    bed: str | tuple[float, float] | None,
    nozzle: float | str | None,
) -> tuple[Setup, tuple[str, ...]]:
    """And the notices about its printer. One that is given replaces the settings' bed too."""
    try:
        design = None if printer else _design(settings.printer, settings.bed)
        width = _nozzle(settings.nozzle)
    except DesignError as error:
        raise DesignError(f"{settings.path}: {error}") from None
    if printer or bed:
        design = _design(printer or settings.printer, bed)
    setup = Setup(nozzle=_nozzle(nozzle) or width, dialects=DIALECTS, level=settings.level)
    if design is None:
        return setup, ()
    from ..design.design import Design
    from ..design.printer import printer_notices, printer_of

    if setup.nozzle is None and design.nozzle != Design().nozzle:  # a slicer's printer has its own
        setup = replace(setup, nozzle=design.nozzle)
    # validate has no --slicer, and takes the slicer in front of the printer's name.
    name = printer or settings.printer
    notices = []
    for notice in printer_notices(design):
        flags = [pasteable("--printer", f"{edit['slicer']}: {name}") for edit in notice.remedies]
        typed = f"For another, give {' or '.join(flags)}." if flags else notice.typed
        notices.append(str(replace(notice, typed=typed)))
    return replace(setup, bed=printer_of(design).bed), tuple(notices)


def _design(printer: str | None, bed: str | tuple[float, float] | None) -> "Design | None":
    if not (printer or bed):
        return None
    from ..design.design import Design

    if printer:
        return Design().replace(printer=printer, bed=bed)
    return Design().replace(bed=bed, max_height=_ANY_HEIGHT)


def _nozzle(width: float | str | None) -> float | None:
    if width is None:
        return None
    from ..design.parameters import PARAMETERS

    return PARAMETERS["nozzle"].read(width)
