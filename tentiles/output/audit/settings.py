"""Whether projects and profiles hold the design's print settings.

Each release adds settings of its own to the design's. So a folder of another release is held only
against the design's.
"""

import zipfile
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

from ...errors import TentilesError
from ...plates.settings import PrintSettings
from ...slicers.registry import SLICERS, slicer_of
from ...slicers.slicer import Instructions, Values
from ...validator.findings import Finding
from ..manifest import GENERATOR

# What reading a damaged file may raise.
DAMAGE = (
    TentilesError,
    OSError,
    ValueError,
    TypeError,
    LookupError,
    OverflowError,
    RuntimeError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
)
_LARGEST_PROFILE = 1 << 20


def project_findings(
    instructions: Instructions, settings: PrintSettings, generator: str
) -> Iterator[Finding]:
    """For the settings in a 3MF."""
    if instructions.settings is None:
        return
    if not instructions.settings:
        yield Finding("profile-mismatch", detail="it carries no print settings")
    wanted = _wanted(settings, generator)
    for values in instructions.settings:
        yield from _mismatches(values, wanted, required=["layer_height"])


def profile_findings(path: Path, settings: PrintSettings, generator: str) -> Iterator[Finding]:
    """For a file in profiles/, of whichever slicer."""
    if not path.is_file():
        return
    for name, slicer in SLICERS.items():
        try:
            with path.open("rb") as file:
                values = slicer.read_profile(path.name, file.read(_LARGEST_PROFILE))
        except DAMAGE:
            values = {}
        if values is not None:
            own = settings.for_slicer(name)
            yield from _mismatches(values, _wanted(own, generator), slicer.core_settings(own))
            return


def _wanted(settings: PrintSettings, generator: str) -> Values:
    slicer = slicer_of(settings)
    if generator == GENERATOR:
        return slicer.all_settings(settings)
    return slicer.core_settings(settings)


def _mismatches(values: Values, wanted: Values, required: Collection[str]) -> Iterator[Finding]:
    for key, value in wanted.items():
        if (key in values or key in required) and values.get(key) != value:
            actual = str(values.get(key, "not set"))[:40]
            detail = f"its {key} is {actual}, and the design's is {value}"
            yield Finding("profile-mismatch", detail=detail)
