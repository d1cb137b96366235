"""What a user of OrcaSlicer or Bambu Studio does with a plate."""

from collections.abc import Sequence

from ...design.settings import PrintSettings
from ...plates.plate import Plate
from ...printers.printer import Presets
from ..slicer import change_places
from .names import TITLES
from .presets import project_presets
from .profiles import profile_name


def steps(settings: PrintSettings, plates: Sequence[Plate]) -> list[str]:
    """See `Slicer`."""
    where = change_places(plates, lambda own: f"layer **{own.change_layer}** ({own.change_z:g} mm)")
    is_multi_material = any(plate.is_multi_material for plate in plates)
    presets = project_presets(settings)
    if presets:
        items = _project_steps(settings, presets, where)
    else:
        items = [_opening_step(settings, is_multi_material)]
        if where:
            items.append(_pause_step(settings, where))
    if is_multi_material:
        items.append("Load filaments 1 and 2 as in the table. The parts are already set to them.")
    profile = profile_name(settings.printer, settings)
    with_stl = (
        f"If you use an `.stl` instead: import `profiles/{profile}` with "
        "**File > Import > Import Configs** and select it as the process."
    )
    if where:
        with_stl += f" An STL holds no pause: add one at {where}."
    return [*items, with_stl]


def _project_steps(settings: PrintSettings, presets: Presets, where: str) -> list[str]:
    printer = settings.printer
    slicing = "Slice."
    if where:
        slicing += f" The layer slider must show the pause at {where}."
    return [
        f"Have the {printer.title} among your printers in {TITLES[printer.slicer]} (2.0 or later), "
        "then open a plate's `.3mf` with **File > Open Project**. "
        "Loading only the geometry drops the settings.",
        f"Check that the printer reads *{presets.printer}*. If a preset's name ends in `.3mf)`, "
        "select your own in its place. Select your build plate and filament.",
        slicing,
    ]


def _opening_step(settings: PrintSettings, is_multi_material: bool) -> str:
    selection = "printer and two filaments" if is_multi_material else "printer"
    return (
        f"Select your own {selection}, then open a plate's `.3mf` with **File > Open Project**. "
        "The print settings come with the pieces, and your printer stays as it is. "
        f"Check that the first layer is {settings.first_layer:g} mm."
    )


def _pause_step(settings: PrintSettings, where: str) -> str:
    command = " then ".join(f"`{line}`" for line in settings.printer.change_gcode.splitlines())
    action = f"**Add Custom G-code** and enter {command}"
    if settings.printer.name == "generic" and not settings.own_change_gcode:
        action = "**Add Pause**"
    return (
        f"**This file holds no pause, so add it.** Slice, drag the layer slider to {where}, the "
        f"first of the second colour, right-click its handle, choose {action}, and slice again."
    )
