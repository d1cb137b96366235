"""Process presets to import, for plates that are opened as STL."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ...plates.listed import PRINTERS
from ...plates.printer import Printer
from ...plates.settings import PrintSettings
from ..slicer import Values, preset_name
from .names import VARIANTS
from .presets import known_presets
from .settings import print_settings

VERSION = "02.00.00.00"  # older ones are migrated on load, and newer ones bring up a dialog
_LONGEST_NAME = 60


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """See `Slicer`."""
    printers = PRINTERS.values() if for_every_printer else [settings.printer]
    return {profile_name(printer, settings): _profile(printer, settings) for printer in printers}


def profile_name(printer: Printer, settings: PrintSettings) -> str:
    """Printers whose presets are unknown share one file."""
    prefix = VARIANTS[settings.printer.slicer].folder.lower()
    if known_presets(printer, settings):
        return f"{prefix}-{_short_name(printer)}.json"
    return f"{prefix}-generic.json"


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if not name.startswith(tuple(own.folder.lower() for own in VARIANTS.values())):
        return None
    return dict(json.loads(data))


def as_json(values: Mapping[str, Any]) -> bytes:
    """Settings, laid out as the programs do."""
    return (json.dumps(values, indent=4) + "\n").encode()


def _short_name(printer: Printer) -> str:
    """Safe in a file's name."""
    words = re.findall(r"[a-z0-9]+(?:\.\d+)?", printer.name.casefold())
    return "-".join(words)[:_LONGEST_NAME] or "installed"


def _profile(printer: Printer, settings: PrintSettings) -> bytes:
    name = preset_name(settings)
    parent = ""
    presets = known_presets(printer, settings)
    if presets:
        name += f" @{_short_name(printer)}"
        # A preset can inherit only from one of the maker's.
        parent = str(presets.own.get("process", {}).get("inherits", presets.process))
    head = {
        "type": "process",
        "from": "User",
        "version": VERSION,
        "name": name,
        "print_settings_id": name,
        "inherits": parent,
    }
    return as_json(head | print_settings(settings))
