"""The programs that share OrcaSlicer's formats, a row for each.

docs/maintainers/slicers.md says where the facts come from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...plates.printer import SlicerName

# The bed types in the order of their numbers, from 1, with the filament's key for each.
_COMMON_BEDS = {
    "Cool Plate": "cool_plate_temp",
    "Engineering Plate": "eng_plate_temp",
    "High Temp Plate": "hot_plate_temp",
    "Textured PEI Plate": "textured_plate_temp",
}
_TEXTURED_COOL = {"Textured Cool Plate": "textured_cool_plate_temp"}
_SUPERTACK = {"Supertack Plate": "supertack_plate_temp"}
_CREALITYS_BEDS = {
    "Customized Plate": "customized_plate_temp",
    "Epoxy Resin Plate": "epoxy_resin_plate_temp",
}


class Badge(NamedTuple):
    """A member of a 3MF, and the keys and values that it holds."""

    member: str
    entries: tuple[tuple[str, str], ...]


_CREALITYS_BADGE = Badge(
    "Metadata/creality.config",
    (("Company", "Creality"), ("Application", "Creality_Print"), ("AppVersion", "6.0.0")),
)


@dataclass(frozen=True)
class Variant:
    """One program."""

    prefix: str  # of the names of its files in profiles/
    main_files: tuple[str, ...]  # patterns, under the folder where programs keep their settings
    bed_types: Mapping[str, str] = field(hash=False)
    hidden_beds: tuple[str, ...] = ()  # they have a number, but it does not offer them
    is_like_bambu: bool = False  # whether it descends from Bambu Studio, and not from OrcaSlicer
    last_used: str = "orca_presets"  # the main file's list of each printer's process and filament
    application: str = "BambuStudio"  # what a project must say that it was written by
    # A file without which it takes a project for another program's, and drops its presets.
    badge: Badge | None = None
    is_older_than_projects: bool = False  # by its number, so that it warns of a newer version


_ORCA = Variant(
    prefix="orcaslicer",
    main_files=("OrcaSlicer/OrcaSlicer.conf",),
    bed_types=_COMMON_BEDS | _TEXTURED_COOL | _SUPERTACK,
)
_BAMBU = Variant(
    prefix="bambustudio",
    main_files=("BambuStudio/BambuStudio.conf", "BambuStudioBeta/BambuStudio.conf"),
    bed_types=_COMMON_BEDS | _SUPERTACK,
    is_like_bambu=True,
)
VARIANTS: dict[SlicerName, Variant] = {
    "orca": _ORCA,
    "bambu": _BAMBU,
    "creality": replace(
        _ORCA,
        prefix="crealityprint",
        main_files=("Creality/Creality Print/*/Creality.conf",),
        bed_types=_COMMON_BEDS | _CREALITYS_BEDS,
        hidden_beds=("Cool Plate", "Engineering Plate"),
        badge=_CREALITYS_BADGE,
    ),
    "elegoo": replace(
        _ORCA,
        prefix="elegooslicer",
        main_files=("ElegooSlicer/ElegooSlicer.conf",),
        last_used="elegoo_presets",
        is_older_than_projects=True,
    ),
    "anycubic": replace(
        _ORCA,
        prefix="anycubicslicernext",
        main_files=("AnycubicSlicerNext/AnycubicSlicerNext.conf",),
        last_used="anycubic_presets",
    ),
    "qidi": replace(
        _BAMBU,
        prefix="qidistudio",
        main_files=("QIDIStudio/QIDIStudio.conf",),
        application="QIDIStudio",  # or it selects the earlier printer again
    ),
    "flashforge": replace(
        _ORCA,
        prefix="orca-flashforge",
        main_files=("Orca-Flashforge/Orca-Flashforge.conf",),
    ),
    "snapmaker": replace(
        _ORCA,
        prefix="snapmaker-orca",
        main_files=("Snapmaker_Orca/Snapmaker_Orca.conf",),
    ),
}
