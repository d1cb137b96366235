"""Cura's profiles, and their file names."""

import io
import zipfile

from ...design.settings import PrintSettings
from ...formats.archive import zipped
from ...formats.ini import ini, read_ini
from ...printers.printer import Printer
from ..slicer import Values, preset_name
from .settings import print_settings

# Cura refuses a profile whose quality type the active printer lacks, so each family has its file.
_QUALITY_TYPES = {"generic": "normal", "creality": "standard", "neptune-4": "Elegoo_layer_015"}
_SETTING_VERSION = "19"  # Cura 4.13's; later releases upgrade it
_SUFFIX = ".curaprofile"
_LARGEST = 1 << 20


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """See `Slicer`."""
    families = _QUALITY_TYPES if for_every_printer else [family_of(settings.printer)]
    return {profile_name(family): _profile(family, settings) for family in families}


def family_of(printer: Printer) -> str:
    """The family of printers whose profile suits this one."""
    presets = printer.presets.get("cura")
    return presets.vendor if presets else "generic"


def profile_name(family: str) -> str:
    """Cura names a profile after its file."""
    return f"tentiles-{family}{_SUFFIX}"


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if not name.endswith(_SUFFIX):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(archive.infolist()[0]) as file:
        return read_ini(file.read(_LARGEST).decode()).get("values", {})


def _profile(family: str, settings: PrintSettings) -> bytes:
    sections = {
        "general": {"version": "4", "name": preset_name(settings), "definition": "fdmprinter"},
        "metadata": {
            "type": "quality_changes",
            "quality_type": _QUALITY_TYPES[family],
            "setting_version": _SETTING_VERSION,
        },
        "values": print_settings(settings),
    }
    text = "\n".join(f"[{name}]\n{ini(values)}" for name, values in sections.items())
    return zipped({f"tentiles_{family}": text.encode()})
