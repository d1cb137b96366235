"""What to tell the user of any design that builds, but perhaps not as they meant."""

from collections.abc import Iterator

from ..errors import Notice, quoted
from ..printers.pauses import known_pause
from .derived import layers_for
from .parameters import PARAMETERS, Parameters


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


def change_notices(design: Parameters) -> Iterator[Notice]:
    """If the user's own command may not stop the printer."""
    if design.change_gcode and not known_pause(design.change_gcode):
        yield Notice(
            "change_gcode",
            f"{quoted(design.change_gcode)} has no pause that tentiles knows, such as M600, M0 or "
            "PAUSE. Unless your firmware stops for it, the plates will print in one colour.",
        )
