"""What a Cura user does with a plate. They add the change themselves, as a script."""

from collections.abc import Sequence

from ...design.settings import PrintSettings
from ...plates.plate import Plate
from ..slicer import change_places
from .profiles import family_of, profile_name

_PAUSE_METHODS = {
    "M0": "Marlin (M0)",
    "M25": "BQ (M25)",
    "M226": "RepRap (M226)",
    "PAUSE": "Klipper (PAUSE)",
}


def steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[str]:
    """See `Slicer`."""
    profile = profile_name(family_of(settings.printer))
    items = [
        f"Select your own printer. Import `profiles/{profile}` under "
        "**Preferences > Configure Cura > Profiles > Import**, and activate it."
    ]
    if any(plate.is_multi_material for plate in plates):
        items.append(
            "Open a plate's `.3mf`. "
            "Check that each body uses extruder 1, and the part on it extruder 2."
        )
    else:
        items.append("Open a plate's `.3mf` or `.stl`.")
    if any(plate.changes for plate in plates):
        script = _script(settings.printer.change_gcode, plates)
        items += [
            "**The file holds no change, so add it.** "
            f"Under **Extensions > Post Processing > Modify G-Code**, {script}.",
            "Slice. Cura keeps the script for later prints, "
            "so remove it before a plate with no change.",
        ]
    return items


def _script(command: str, plates: Sequence[Plate]) -> str:
    first_of_marks = change_places(plates, lambda layers: f"**{layers.change_layer}**")
    filament_change = f"add **Filament Change** and set *Layer* to {first_of_marks}"
    if command == "M600":
        return filament_change
    if command in _PAUSE_METHODS:
        last_of_body = change_places(plates, lambda layers: f"**{layers.body}**")
        return (
            "add **Pause at height**, set *Pause at* to *Layer Number*, *Method* to "
            f"*{_PAUSE_METHODS[command]}* and *Pause Layer* to {last_of_body} (the last layer "
            f"before the change). If your firmware knows M600, you may instead {filament_change}"
        )
    replacement = command.replace("\n", "\\n")
    return (
        f"{filament_change}, with *Use Firmware Configuration* on. After it add **Search and "
        f"Replace**, with *Use Regular Expressions* on, to replace `M600.*` with `{replacement}`"
    )
