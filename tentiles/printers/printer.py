"""What tentiles knows of one printer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..geometry.area import Point
from ..geometry.bed import Bed

SlicerName = Literal["prusa", "orca", "bambu", "cura"]


@dataclass(frozen=True)
class Presets:
    """What one slicer calls a printer and its settings. Empty where it has no sure name."""

    vendor: str = ""  # the file or the family of profiles that it belongs to
    models: tuple[str, ...] = ()  # the best first
    printer: str = ""
    process: str = ""
    filament: str = ""
    bed_type: str = ""


@dataclass(frozen=True)
class Printer:
    """Plain data: abilities are stated here, and never guessed from a name."""

    name: str  # as given to --printer
    title: str
    bed: Bed
    change_gcode: str
    slicer: SlicerName  # the one that its owners mostly use
    pause_is_sure: bool = False  # whether every firmware that it ships with stops for the change
    feeds_filaments: bool = False  # whether its one-nozzle preset also takes several filaments
    has_stock_bed: bool = True  # if not, the slicers' own presets do not describe it
    tower: Point | None = None  # where the maker's presets put the wipe tower
    presets: Mapping[str, Presets] = field(default_factory=dict, hash=False)  # by slicer
