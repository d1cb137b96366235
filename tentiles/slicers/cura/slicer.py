"""Cura's functions, and its user's steps. They add the change themselves, as a script."""

from collections.abc import Sequence

from ...errors import Message
from ...plates.plate import Plate
from ...plates.printer import SLICER_TITLES, Printer
from ...plates.settings import PrintSettings
from ..slicer import Slicer, change_places
from .installed import installations
from .project import project, read_project
from .settings import (
    core_settings,
    print_settings,
    profile_name,
    profiles,
    quality_type_of,
    read_profile,
)

# Commands that need moves around them. Others park by themselves and come back, and the moves of
# this script would only fight theirs.
_PAUSE_METHODS = {"M0": "Marlin (M0)", "M25": "BQ (M25)"}
_NO_CHANGE = (
    "**No file brings Cura the colour change, and its preview shows none.** Once you have added "
    "it, the tools icon beside *Slice* shows a number."
)


def _steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[Message]:
    """See `Slicer`."""
    opening = "Open a `.3mf` or an `.stl` from the folder `plates`."
    if any(plate.loaded[1:] for plate in plates):
        opening = (
            "Open a `.3mf` from the folder `plates`. Each part must use the extruder of its colour."
        )
    profile = _profile_step(settings.printer)
    if not any(plate.changes for plate in plates):
        return [Message(opening), profile]
    script = _script(settings.printer.change_gcode, plates)
    if any(plate.changes[1:] for plate in plates):
        script += ". Add the script once for each of those layers"
    return [
        Message(f"{opening} {_NO_CHANGE}"),
        profile,
        Message(f"Under **Extensions > Post Processing > Modify G-Code**, {script}."),
        Message("Slice. Cura keeps the script, so remove it before a print with no change."),
    ]


def _profile_step(printer: Printer) -> Message:
    step = (
        f"Select your printer. Import `profiles/{profile_name(quality_type_of(printer))}` "
        "under **Preferences > Configure Cura > Profiles > Import**, and activate it."
    )
    if "cura" in printer.presets:
        return Message(step)
    typed = "build again with `--printer installed --slicer cura`."
    return Message(f"{step} If Cura refuses it,", typed, "pick Cura's own printer in the list.")


def _script(command: str, plates: Sequence[Plate]) -> str:
    if command in _PAUSE_METHODS:
        last_of_body = change_places(plates, lambda change: f"**{change.layer - 1}**")
        return (
            "add **Pause at height**, set *Pause at* to *Layer Number*, *Method* to "
            f"*{_PAUSE_METHODS[command]}* and *Pause Layer* to {last_of_body} (the last layer "
            "before the change). Leave *Park Print* on, with a place that is clear of the pieces. "
            "Turn *Keep motors engaged* on if it is there, and set *Standby Temperature* to your "
            "printing temperature, or the nozzle goes cold"
        )
    first_of_marks = change_places(plates, lambda change: f"**{change.layer}**")
    # Without the firmware's configuration it pulls 30 mm of filament back while still on a tile.
    script = (
        f"add **Filament Change**, set *Layer* to {first_of_marks}, "
        "and turn *Use Firmware Configuration* on"
    )
    if command == "M600":
        return script
    replacement = command.replace("\n", "\\n")
    return (
        f"{script}. After it add **Search and Replace**, with *Use Regular Expressions* on, "
        f"to replace `M600.*` with `{replacement}`"
    )


CURA = Slicer(
    title=SLICER_TITLES["cura"],
    installations=installations,
    core_settings=core_settings,
    all_settings=print_settings,
    project=project,
    carries_change=lambda settings: False,  # no file can carry a post-processing script
    profiles=profiles,
    steps=_steps,
    checks=lambda settings: "",  # the profile sets all that matters
    read_project=read_project,
    read_profile=read_profile,
)
