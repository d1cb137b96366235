"""The printers, as data. docs/slicers.md says where the figures come from."""

from dataclasses import dataclass
from typing import Literal

from .area import Area

SlicerName = Literal["prusa", "orca", "bambu", "cura"]


@dataclass(frozen=True)
class OrcaPresets:
    """System presets of OrcaSlicer and Bambu Studio, for a 0.4 mm nozzle.

    A project names the printer only where one stable preset covers it. A name that the slicer does
    not know would leave the user with its built-in start G-code.
    """

    process: str
    model: str = ""
    printer: str = ""
    filament: str = ""


@dataclass(frozen=True)
class Printer:
    title: str
    bed: tuple[float, float]
    height: float
    change_gcode: str
    slicer: SlicerName
    excluded: tuple[Area, ...] = ()
    purge_lines: tuple[Area, ...] = ()
    tower: tuple[float, float] | None = None  # where the maker's presets put the wipe tower
    prusa_vendor: str = ""  # the file among PrusaSlicer's profiles, and its printer_model ids, best first
    prusa_models: tuple[str, ...] = ()
    orca: OrcaPresets | None = None
    cura_family: str = "generic"

    @property
    def area(self) -> Area:
        return Area(0, 0, *self.bed)

    @property
    def bed_text(self) -> str:
        return f"{self.bed[0]:g} x {self.bed[1]:g}"


def _prusa(title: str, bed: tuple[float, float], height: float, models: str, process: str) -> Printer:
    return Printer(
        f"Prusa {title}", bed, height, "M600", "prusa",
        tower=(170, 125) if title == "MK3S" else None,
        prusa_vendor="PrusaResearch", prusa_models=tuple(models.split()), orca=OrcaPresets(process),
    )  # fmt: skip


def _bambu(title: str, side: float, height: float, process: str, filament: str, purge_y: float) -> Printer:
    model = f"Bambu Lab {title}"
    return Printer(
        model, (side, side), height, "M400 U1", "bambu",
        excluded=(Area(0, 0, 18, 28),) if process == "X1C" else (),
        purge_lines=(Area(0, 0, side, purge_y),),
        orca=OrcaPresets(f"0.20mm Standard @BBL {process}", model, f"{model} 0.4 nozzle", filament),
    )  # fmt: skip


_LEFT_EDGE = (Area(0, 0, 11, 220),)  # Cura's Creality start G-code purges at X 10.4

# fmt: off
PRINTERS = {
    "generic": Printer("Any printer", (180, 180), 180, "M600", "prusa"),
    "prusa-mk3s": _prusa("MK3S", (250, 210), 210, "MK3S MK3SMMU3 MK3SMMU2S", "0.20mm Standard @MK3S"),
    "prusa-mk4s": _prusa("MK4S", (250, 210), 220, "MK4S MK4SMMU3", "0.15mm SPEED @MK4S 0.4"),
    "prusa-mini": _prusa("MINI", (180, 180), 180, "MINIIS MINI", "0.20mm Standard @MINI"),
    "prusa-core-one": _prusa(
        "CORE One", (250, 220), 270, "COREONE COREONEMMU3", "0.20mm SPEED @CORE One 0.4"),
    "prusa-xl": _prusa("XL", (360, 360), 360, "XLIS XL2IS XL5IS XL XL2 XL5", "0.15mm Speed @Prusa XL 0.4"),
    "bambu-a1-mini": _bambu("A1 mini", 180, 180, "A1M", "Generic PLA @BBL A1M", purge_y=1),
    "bambu-a1": _bambu("A1", 256, 256, "A1", "Generic PLA @BBL A1", purge_y=2),
    "bambu-p1s": _bambu("P1S", 256, 250, "X1C", "Generic PLA", purge_y=12),
    "bambu-x1c": _bambu("X1 Carbon", 256, 250, "X1C", "Generic PLA", purge_y=16),
    "ender-3": Printer(
        "Creality Ender-3", (220, 220), 250, "M25", "cura", purge_lines=_LEFT_EDGE,
        prusa_vendor="Creality", prusa_models=("ENDER3",), cura_family="creality",
        orca=OrcaPresets("0.20mm Standard @Creality Ender3", "Creality Ender-3",
                         "Creality Ender-3 0.4 nozzle", "Creality Generic PLA")),
    "ender-3-v3-se": Printer(
        "Creality Ender-3 V3 SE", (220, 220), 250, "M25", "cura", purge_lines=_LEFT_EDGE,
        cura_family="creality",
        orca=OrcaPresets("0.20mm Standard @Creality Ender3V3SE 0.4", "Creality Ender-3 V3 SE",
                         "Creality Ender-3 V3 SE 0.4 nozzle", "Creality Generic PLA @Ender-3V3-all")),
    "creality-k1": Printer(
        "Creality K1", (220, 220), 250, "PAUSE", "orca", purge_lines=_LEFT_EDGE, cura_family="creality",
        orca=OrcaPresets("0.20mm Standard @Creality K1 (0.4 nozzle)", "Creality K1",
                         "Creality K1 (0.4 nozzle)", "Creality Generic PLA")),
    "neptune-4": Printer(
        "Elegoo Neptune 4", (225, 225), 265, "M600", "cura", purge_lines=(Area(0, 0, 225, 2),),
        cura_family="neptune-4", orca=OrcaPresets("0.20mm Standard @Elegoo N4 0.4 nozzle")),
    "voron-2.4": Printer(
        "Voron 2.4 350", (350, 350), 325, "PAUSE", "orca", orca=OrcaPresets("0.20mm Standard @Voron"),
        prusa_vendor="Voron", prusa_models=("Voron_v2_350_afterburner", "Voron_v2_350")),
}
# fmt: on
