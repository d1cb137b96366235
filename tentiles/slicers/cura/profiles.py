"""Cura's profiles, and their file names."""

import io
import re
import zipfile

from ...geometry.files.archive import zipped
from ...plates.printer import Presets, Printer
from ...plates.settings import PrintSettings
from ..ini import ini, read_ini
from ..slicer import Values, preset_name
from .settings import print_settings

# Cura refuses a profile whose quality type the active printer lacks, so each family has its file.
_FAMILIES = {"normal": "generic", "standard": "creality", "Elegoo_layer_015": "neptune-4"}
_USUAL_TYPE = "normal"
_SETTING_VERSION = "19"  # Cura 4.13's; later releases upgrade it
_SUFFIX = ".curaprofile"
_LARGEST = 1 << 20


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """See `Slicer`."""
    types = _FAMILIES if for_every_printer else [quality_type_of(settings.printer)]
    return {profile_name(quality): _profile(quality, settings) for quality in types}


def quality_type_of(printer: Printer) -> str:
    """One that Cura has for the printer; its usual one if that is unknown."""
    return printer.presets.get("cura", Presets()).process or _USUAL_TYPE


def profile_name(quality_type: str) -> str:
    """Cura names a profile after its file."""
    return f"tentiles-{_family(quality_type)}{_SUFFIX}"


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if not name.endswith(_SUFFIX):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(archive.infolist()[0]) as file:
        return read_ini(file.read(_LARGEST).decode()).get("values", {})


def _family(quality_type: str) -> str:
    """Safe in a file's name."""
    return _FAMILIES.get(quality_type) or re.sub(r"[^a-z0-9]+", "-", quality_type.casefold())[:40]


def _profile(quality_type: str, settings: PrintSettings) -> bytes:
    sections = {
        "general": {"version": "4", "name": preset_name(settings), "definition": "fdmprinter"},
        "metadata": {
            "type": "quality_changes",
            "quality_type": quality_type,
            "setting_version": _SETTING_VERSION,
        },
        "values": print_settings(settings),
    }
    text = "\n".join(f"[{name}]\n{ini(values)}" for name, values in sections.items())
    return zipped({f"tentiles_{_family(quality_type)}": text.encode()})
