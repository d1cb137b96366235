"""One module for each slicer: its 3MF dialect, its profiles, and what its user has to click."""

from ..design.derived import machine
from ..design.parameters import Design
from .cura.project import Cura
from .orca.project import Orca
from .prusa.project import Prusa
from .slicer import Slicer

SLICERS: dict[str, Slicer] = {
    "prusa": Prusa(),
    "orca": Orca("OrcaSlicer", "orcaslicer"),
    "bambu": Orca("Bambu Studio", "bambustudio"),
    "cura": Cura(),
}


def slicer_of(design: Design) -> Slicer:
    return SLICERS[machine(design).slicer]
