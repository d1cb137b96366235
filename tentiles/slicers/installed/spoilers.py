"""Settings of a printer or a filament preset that make a print differ from the preview."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...plates.printer import Setting

_GANTRY = ("extruder_clearance_height_to_rod", "extruder_clearance_height_to_lid")
_ON = ("1", ("1",))
_STRETCHES = "It stretches the pieces upwards, so the colour could change in the wrong layer."
_WIDENS = "It is kept, so the slicer draws the pieces at another width than the preview."


class _Spoiler(NamedTuple):
    preset: str
    harmless: float
    unit: str
    advice: str
    is_overridden: bool = False  # in a project for OrcaSlicer or Bambu Studio


_SPOILERS = {
    "z_offset": _Spoiler(
        "printer",
        0,
        " mm",
        "It is kept. The slicer's heights may differ from the card's by that much, so go by the "
        "layer's number.",
    ),
    "filament_shrink": _Spoiler("filament", 100, "%", _WIDENS),
    "filament_shrinkage_compensation_xy": _Spoiler("filament", 0, "%", _WIDENS),
}
_Z_SHRINKAGE = "filament_shrinkage_compensation_z"  # one name, and two scales
_IN_ORCA = _SPOILERS | {
    _Z_SHRINKAGE: _Spoiler(
        "filament",
        100,
        "%",
        f"{_STRETCHES} A plate that opens with its presets sets it to 100%. For any other file, "
        "set the filament's Shrinkage (Z) to 100% yourself.",
        is_overridden=True,
    )
}
_IN_PRUSA = _SPOILERS | {
    _Z_SHRINKAGE: _Spoiler(
        "filament",
        0,
        "%",
        f"{_STRETCHES} Before you slice a plate in PrusaSlicer, set the filament's Shrinkage "
        "compensation Z to 0%.",
    )
}
# A process's switches with which OrcaSlicer and Bambu Studio refuse to print by object.
_AGAINST_BY_OBJECT = {
    "timelapse_type": "a smooth timelapse",
    "enable_wrapping_detection": "clumping detection",
}


def against_by_object(process: Mapping[str, Setting]) -> dict[str, str]:
    """The keys that a plate must turn off to be printed by object, each with what it turns on."""
    return {key: what for key, what in _AGAINST_BY_OBJECT.items() if process.get(key) in _ON}


def noted_in(slicer: str, *presets: Mapping[str, Setting]) -> dict[str, float]:
    """Those of the presets' settings that may spoil a print, as numbers."""
    spoilers = _spoilers(slicer)
    noted = {}
    for preset in presets:
        for key in sorted(preset.keys() & {*spoilers, *_GANTRY}):
            number = re.search(r"-?\d*\.?\d+", str(preset[key]))
            if number and (key in _GANTRY or float(number[0]) != spoilers[key].harmless):
                noted[key] = float(number[0])
    return noted


def gantry_height(noted: Mapping[str, float]) -> float | None:
    """The tallest finished piece that the printer can pass over."""
    return min((noted[key] for key in _GANTRY if key in noted), default=None)


def overrides(slicer: str, noted: Mapping[str, float]) -> dict[str, str]:
    """The filament's settings that a project puts right."""
    return {
        key: f"{spoiler.harmless:g}{spoiler.unit}"
        for key, spoiler in _spoilers(slicer).items()
        if key in noted and spoiler.is_overridden
    }


def spoiler_notices(slicer: str, noted: Mapping[str, float]) -> list[str]:
    """For each setting, what it does and what becomes of it."""
    return [
        f"Your {spoiler.preset} preset has {key} = {noted[key]:g}{spoiler.unit}. {spoiler.advice}"
        for key, spoiler in _spoilers(slicer).items()
        if key in noted
    ]


def _spoilers(slicer: str) -> dict[str, _Spoiler]:
    return _IN_PRUSA if slicer == "prusa" else _IN_ORCA
