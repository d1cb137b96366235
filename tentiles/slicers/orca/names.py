"""The names of the files of OrcaSlicer and Bambu Studio."""

from typing import NamedTuple

# Inside a 3MF.
MODEL_SETTINGS = "Metadata/model_settings.config"
PROJECT_SETTINGS = "Metadata/project_settings.config"
EVENTS = "Metadata/custom_gcode_per_layer.xml"
THUMBNAIL = "Metadata/plate_1.png"


class Variant(NamedTuple):
    """One of the programs that share these formats."""

    folder: str  # of its settings. In lower case, the names of its files in profiles/ begin so
    flatpak_ids: tuple[str, ...]


VARIANTS = {
    "orca": Variant("OrcaSlicer", ("com.orcaslicer.OrcaSlicer", "io.github.softfever.OrcaSlicer")),
    "bambu": Variant("BambuStudio", ("com.bambulab.BambuStudio",)),
}
