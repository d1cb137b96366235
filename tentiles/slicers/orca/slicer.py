"""The functions of OrcaSlicer, Bambu Studio and their kin, and their users' steps."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...errors import Message
from ...plates.plate import Plate
from ...plates.printer import SLICER_TITLES, Presets, SlicerName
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
from .variants import VARIANTS


def _steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[Message]:
    """See `Slicer`."""
    where = change_places(plates, lambda own: f"layer {own.layer} ({own.z:g} mm)")
    presets = project_presets(settings)
    if presets:
        steps = [_project_step(where), _presets_step(presets), *_about_the_presets(presets)]
        if VARIANTS[settings.printer.slicer].is_older_than_projects:
            steps.append(Message("It may say that the file is from a newer version. Carry on."))
    else:
        steps = list(_plain_steps(settings, where))
    if any(plate.loaded[1:] for plate in plates):
        steps.append(
            Message("Give the slicer a filament for each colour, in their numbers' order.")
        )
    with_stl = (
        f"For an `.stl`, import `profiles/{profile_name(settings.printer, settings)}` with "
        "**File > Import > Import Configs** and select it as the process."
    )
    if where:
        with_stl += " Add the pause on the slider."
    return [*steps, Message("", with_stl)]


def _project_step(where: str) -> Message:
    opening = "Open a `.3mf` from the folder `plates` with **File > Open Project**, and slice."
    if not where:
        return Message(f"{opening} Import, or loading only the geometry, loses the settings.")
    return Message(
        f"{opening} **The layer slider must show a pause, at {where}.** "
        "Import, or loading only the geometry, loses it."
    )


def _presets_step(presets: Presets) -> Message:
    return Message(
        f"The printer must read {_name(presets.printer)}, the filament {_name(presets.filament)} "
        f"and the bed {_name(presets.bed_type)}. Where yours differs, or a name ends in `.3mf)`, "
        "add or select your own, and slice again."
    )


def _about_the_presets(presets: Presets) -> Iterator[Message]:
    if presets.own:
        keys = set().union(*presets.own.values())
        holds = "settings"
        if any(key.endswith("_gcode") for key in keys):
            holds = "G-code and settings"
        yield Message(
            f"**The plates and `design.toml` hold your own {holds}**, without addresses, keys or "
            "notes. Look before you share them. If the design is someone else's,",
            typed="build it again with `--printer installed`.",
            plain="pick your own printer in the list.",
        )
    if presets.has_script:
        yield Message("Your post-processing script is left out. Add it if your printer needs it.")
    if presets.excludes_whole_bed:
        yield Message(
            "The printer preset shows as changed, since its excluded area would bar the whole bed. "
            "The pieces keep off the edges that it was meant for."
        )


def _name(name: str) -> str:
    """A preset's name, which must not become markup."""
    return "`" + name.replace("`", "'") + "`"


def _plain_steps(settings: PrintSettings, where: str) -> Iterator[Message]:
    """For a file that names no presets, and so can hold no pause."""
    opening = (
        "Select your printer, open a `.3mf` from the folder `plates` with "
        "**File > Open Project**, set the "
        f"first layer to {settings.first_layer:g} mm, and slice."
    )
    if not where:
        yield Message(opening)
        return
    yield Message(f"{opening} Before you print, **the layer slider must show a pause**.")
    command = " then ".join(f"`{line}`" for line in settings.printer.change_gcode.splitlines())
    action = f"**Add Custom G-code**, enter {command}"
    if settings.printer.name == "generic" and not settings.own_change_gcode:
        action = "**Add Pause**"
    yield Message(
        f"**This file holds no pause, so add it.** Drag the slider to {where}, right-click its "
        f"handle, choose {action}, and slice again.",
        typed="With `--printer installed`, and no `--bed`, the file has the pause.",
        plain="With your slicer's own printer, the file has the pause.",
    )


def _slicer(name: SlicerName) -> Slicer:
    return Slicer(
        title=SLICER_TITLES[name],
        installations=partial(installations, name),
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


ORCA_AND_KIN = {name: _slicer(name) for name in VARIANTS}
