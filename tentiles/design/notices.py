"""What to tell the user of any design that builds, but perhaps not as they meant."""

from collections.abc import Iterator

from ..errors import Notice, quoted
from ..printers.pauses import known_pause, pause_of
from .derived import layers_for
from .parameters import PARAMETERS, Parameters
from .printer import named_printer


def idle_notices(design: Parameters) -> Iterator[Notice]:
    """For each parameter that is set, and has no effect."""
    for name, declared in PARAMETERS.items():
        need = declared.unmet_need(design)
        if need and getattr(design, name) not in (declared.default, ""):
            yield Notice(name, f"{declared.flag} has no effect, since {need.otherwise}.")


def snapping_notices(design: Parameters, name: str) -> Iterator[Notice]:
    """If the thickness in the parameter `name` is not a whole number of layers."""
    asked = getattr(design, name)
    snapped = layers_for(design, asked).thickness
    if abs(snapped - asked) > 1e-6:
        yield Notice(
            name, f"{asked:g} mm ends between layers, so the {name} is snapped to {snapped:g} mm."
        )


def override_notices(design: Parameters) -> Iterator[Notice]:
    """For a bed or a pause that does not suit the named printer, as one left from another may."""
    printer = named_printer(design)
    if printer.name == Parameters.printer:
        return
    own_width, own_depth = printer.bed.size
    if design.bed and (design.bed[0] > own_width or design.bed[1] > own_depth):
        yield Notice(
            "bed",
            f"The design's bed is larger than the {printer.bed.describe()} mm of the "
            f"{printer.title}. Unless yours is that large, give --bed auto.",
        )
    pause = known_pause(design.change_gcode or "")
    is_used = PARAMETERS["change_gcode"].unmet_need(design) is None
    if pause and pause != pause_of(printer.change_gcode) and is_used:
        yield Notice(
            "change_gcode",
            f"The design pauses with {pause}, and the {printer.title} usually does with "
            f"{pause_of(printer.change_gcode)}. For that, give --change-gcode auto.",
        )


def change_notices(design: Parameters) -> Iterator[Notice]:
    """If the user's own command may not stop the printer."""
    if design.change_gcode and not known_pause(design.change_gcode):
        yield Notice(
            "change_gcode",
            f"{quoted(design.change_gcode)} has no pause that tentiles knows, such as M600, M0 or "
            "PAUSE. Unless your firmware stops for it, the plates will print in one colour.",
        )
