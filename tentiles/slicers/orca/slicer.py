"""The functions of OrcaSlicer and Bambu Studio, and their users' steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...errors import Message
from ...plates.plate import Plate
from ...plates.printer import SLICER_TITLES, Presets
from ...plates.settings import PrintSettings
from ..slicer import Slicer, change_places
from .installed import installations
from .project import project, read_project
from .project_settings import FLUSH
from .settings import (
    checks,
    core_settings,
    print_settings,
    prints_by_object,
    profile_name,
    profiles,
    project_presets,
    read_profile,
)


def _steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[Message]:
    """See `Slicer`."""
    where = change_places(plates, lambda own: f"layer **{own.layer}** ({own.z:g} mm)")
    is_multi_material = any(plate.is_multi_material for plate in plates)
    presets = project_presets(settings)
    if presets:
        items = _project_steps(settings, presets, where)
    elif where:
        check = f"You add the pause yourself: **the layer slider must show it** at {where}."
        opening = Message(f"{_opening_step(settings, is_multi_material)} {check}")
        items = [opening, _pause_step(settings, where)]
    else:
        items = [Message(_opening_step(settings, is_multi_material))]
    if is_multi_material:
        text = "Load the filaments as in the table. The parts are already set to them."
        items.append(Message(text))
    profile = profile_name(settings.printer, settings)
    with_stl = (
        f"If you use an `.stl` instead: import `profiles/{profile}` with "
        "**File > Import > Import Configs** and select it as the process."
    )
    if where:
        with_stl += f" An STL holds no pause: add one at {where}."
    return [*items, Message("", with_stl)]


def _project_steps(settings: PrintSettings, presets: Presets, where: str) -> list[Message]:
    printer = settings.printer
    checking = (
        f"Check that the printer reads {_name(presets.printer)}, and that this is yours. If a "
        "preset's name ends in `.3mf)`, select your own in its place. The filament is "
        f"{_name(presets.filament)} and the bed is the {_name(presets.bed_type)}: select others if "
        "you use others."
    )
    opening = (
        f"Have this printer among your printers in {SLICER_TITLES[printer.slicer]} (2.0 or later), "
        "then open a plate's `.3mf` with **File > Open Project**. "
        "Import, an STL and loading only the geometry lose the settings"
    )
    if where:
        opening += (
            f" and the pause. After slicing, **the layer slider must show a pause** at {where}"
        )
    about_presets = Message.joined([Message(checking), *_about_the_presets(presets)])
    return [Message(f"{opening}."), about_presets, Message("Slice.")]


def _about_the_presets(presets: Presets) -> Iterator[Message]:
    if presets.own:
        keys = set().union(*presets.own.values())
        holds = "settings"
        if any(key.endswith("_gcode") for key in keys):
            holds = "G-code and settings"
        yield Message(
            f"**The plates and `design.toml` hold your own {holds}**, so look before you share "
            "them. Printers' addresses, keys and your notes are left out. If this design came from "
            "someone else they are theirs:",
            typed="build again with `--printer installed`.",
            plain="pick your own printer in the list.",
        )
    if presets.has_script:
        yield Message(
            "Your post-processing script is left out too. Add it again if your printer needs it."
        )
    if presets.excludes_whole_bed:
        yield Message(
            "The printer preset shows as changed: its excluded area can bar the whole bed, so the "
            "project has none. The pieces keep off the edges that it was meant for."
        )


def _name(name: str) -> str:
    """A preset's name, which must not become markup."""
    return "`" + name.replace("`", "'") + "`"


def _opening_step(settings: PrintSettings, is_multi_material: bool) -> str:
    selection = "printer and a filament for each colour" if is_multi_material else "printer"
    return (
        f"Select your own {selection}, then open a plate's `.3mf` with **File > Open Project**. "
        "The print settings come with the pieces, and your printer stays as it is. "
        f"Check that the first layer is {settings.first_layer:g} mm."
    )


def _pause_step(settings: PrintSettings, where: str) -> Message:
    command = " then ".join(f"`{line}`" for line in settings.printer.change_gcode.splitlines())
    action = f"**Add Custom G-code** and enter {command}"
    if settings.printer.name == "generic" and not settings.own_change_gcode:
        action = "**Add Pause**"
    return Message(
        f"**This file holds no pause, so add it.** Slice, drag the layer slider to {where}, the "
        f"first of the second colour, right-click its handle, choose {action}, and slice again.",
        typed="With `--printer installed`, and no `--bed`, the file comes with the pause in it.",
        plain="With your slicer's own printer, the file has the pause.",
    )


ORCA_SLICER = Slicer(
    title=SLICER_TITLES["orca"],
    installations=partial(installations, "orca"),
    core_settings=core_settings,
    all_settings=print_settings,
    project=project,
    carries_change=lambda settings: project_presets(settings) is not None,
    profiles=profiles,
    steps=_steps,
    checks=checks,
    read_project=read_project,
    read_profile=read_profile,
    prints_by_object=prints_by_object,
    purge=FLUSH,
)
BAMBU_STUDIO = replace(
    ORCA_SLICER, title=SLICER_TITLES["bambu"], installations=partial(installations, "bambu")
)
