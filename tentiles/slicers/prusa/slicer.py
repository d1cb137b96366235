"""PrusaSlicer's functions, and its user's steps."""

from collections.abc import Sequence

from ...errors import Message
from ...plates.plate import Plate
from ...plates.printer import SLICER_TITLES
from ...plates.settings import PrintSettings
from ..slicer import Slicer, change_places, preset_name
from .dialect import BUNDLE
from .installed import installations
from .project import project, read_project
from .settings import all_settings, checks, core_settings, profiles, read_profile

_SEVERAL_FILAMENTS = Message(
    "The printer preset needs an extruder for each colour. Load each filament into the extruder of "
    "its number. If the wipe tower touches a piece, drag it clear."
)
_BLOB = Message(
    "PrusaSlicer before 2.7.2 may leave a blob of the new colour.",
    typed="`tentiles slice` avoids that.",
    plain="Later releases do not.",
)


def _steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[Message]:
    """See `Slicer`."""
    where = change_places(plates, lambda own: f"layer {own.layer} ({own.z:g} mm)")
    opening = (
        "Select your printer, open a `.3mf` from the folder `plates` with "
        "**File > Open Project**, and slice."
    )
    with_stl = (
        f"For an `.stl`, import `profiles/{BUNDLE}` with **File > Import > Import Config Bundle**"
    )
    if where:
        how_many = "each change" if any(plate.changes[1:] for plate in plates) else "one change"
        opening += (
            f" With a {settings.first_layer:g} mm first layer, **the layer slider must show "
            f"{how_many}, at {where}**. Import and PrusaSlicer 3 lose it. So does a double-click, "
            "unless you can choose *Open as project*."
        )
        with_stl += f", select *{preset_name(settings)}*, and add the change on the slider."
    else:
        with_stl += f" and select *{preset_name(settings)}*."
    steps = [Message(opening)]
    if any(plate.loaded[1:] for plate in plates):
        steps.append(_SEVERAL_FILAMENTS)
    if where and not settings.written_command:
        steps.append(_BLOB)
    return [*steps, Message("", with_stl)]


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
