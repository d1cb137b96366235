"""PrusaSlicer's functions, and its user's steps."""

from collections.abc import Sequence

from ...errors import Message
from ...plates.plate import Plate
from ...plates.printer import SLICER_TITLES
from ...plates.settings import PrintSettings
from ..slicer import Slicer, change_places, preset_name
from .dialect import BUNDLE, PROFILE
from .installed import installations
from .project import project, read_project
from .settings import all_settings, checks, core_settings, profiles, read_profile

_SEVERAL_FILAMENTS = (
    "Use a printer preset with an extruder for each colour, and load them as in the table. "
    "The parts are already set to them. If the wipe tower touches a piece, drag it clear."
)
_BLOB = Message(
    "PrusaSlicer before 2.7.2 may leave a blob of the new colour on one piece. "
    "Use a later release, or",
    typed="run `tentiles slice`, which avoids that.",
    plain="use “Get the time and the G-code”, which avoids that.",
)


def _steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[Message]:
    """See `Slicer`."""
    where = change_places(plates, lambda own: f"layer {own.layer} ({own.z:g} mm)")
    opening = (
        "Select your own printer and filament, then open a plate's `.3mf` with "
        "**File > Open Project**."
    )
    if where:
        how_many = "each change" if any(plate.changes[1:] for plate in plates) else "one change"
        opening += (
            " Import and an STL **lose the colour change**. So does a double-click, unless "
            "PrusaSlicer asks and you choose *Open as project*. After slicing, **the layer slider "
            f"must show {how_many}, at {where}**, if your first layer is as above."
        )
    items = [Message(opening)]
    if any(plate.is_multi_material for plate in plates):
        items.append(Message(_SEVERAL_FILAMENTS))
    if where and not settings.written_command:
        items.append(_BLOB)
    with_stl = (
        f"If you use an `.stl` instead: import `profiles/{BUNDLE}` with "
        f"**File > Import > Import Config Bundle** and select *{preset_name(settings)}*, "
        f"or give `--load profiles/{PROFILE}` on the command line."
    )
    if where:
        with_stl += (
            f" An STL holds no colour change: add one at {where} with the slider's plus sign."
        )
    return [*items, Message("Press **Slice now**."), Message("", with_stl)]


PRUSA_SLICER = Slicer(
    title=SLICER_TITLES["prusa"],
    installations=installations,
    core_settings=core_settings,
    all_settings=all_settings,
    project=project,
    carries_change=lambda settings: True,
    profiles=profiles,
    steps=_steps,
    checks=checks,
    read_project=read_project,
    read_profile=read_profile,
)
