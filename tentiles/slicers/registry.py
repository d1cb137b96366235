"""The slicers, by name."""

from ..plates.printer import SlicerName
from ..plates.settings import PrintSettings
from .cura.slicer import CURA
from .orca.slicer import BAMBU_STUDIO, ORCA_SLICER
from .prusa.slicer import PRUSA_SLICER
from .slicer import Slicer

SLICERS: dict[SlicerName, Slicer] = {
    "prusa": PRUSA_SLICER,
    "orca": ORCA_SLICER,
    "bambu": BAMBU_STUDIO,
    "cura": CURA,
}


def slicer_of(settings: PrintSettings) -> Slicer:
    """The slicer that will open the plates."""
    return SLICERS[settings.printer.slicer]
