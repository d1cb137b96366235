"""What to tell the user of any design that builds, but perhaps not as they meant."""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import Message, quoted
from ..geometry.layers import Layers
from ..plates.pauses import known_pause, pause_of, stops
from ..plates.printer import Presets
from .feeding import HAS_SEVERAL, NEEDS_SEVERAL, from_one_spool
from .implied import implied_values, usual_values
from .needs import game_of, has_tiles, is_multi_material
from .parameters import PARAMETERS, Parameters, origin_of
from .printer import named_printer, printer_in_slicer, printer_of

BUILD_AGAIN = "tentiles build design.toml --out ."  # in a set's folder
_DEFAULT_VOLUME = 49_000  # mm³
_LONG_PRINT = 8  # times that
_THICK_LAYER = 0.625  # of the nozzle
_EMPTY_IT = "leave this field empty."


def common_notices(design: Parameters) -> Iterator[Message]:
    """Those that any game may get."""
    yield from _idle_notices(design)
    yield from override_notices(design)
    yield from _preset_notices(design)
    yield from _snapping_notices(design)
    yield from change_notices(design)
    if design.sample and design.box:
        yield Message("A sample is one tile, so the box is left out.", field="box")
    elif design.only and design.box:
        text = "Only the tiles that you named are made, so the box is left out."
        yield Message(text, field="only")


def _idle_notices(design: Parameters) -> Iterator[Message]:
    """For each parameter that is set, and has no effect."""
    usual = usual_values(game_of(design))
    unasked = {*origin_of(design).filled_in, "baseline", "long_lid"}  # an old file turns those off
    unasked |= implied_values(design).keys()
    for name, declared in PARAMETERS.items():
        need = declared.unmet_need(design)
        is_set = getattr(design, name) not in (declared.default, usual.get(name), "")
        if need and is_set and name not in unasked:
            yield idle_notice(name, need.otherwise)


def idle_notice(name: str, why: str) -> Message:
    """For a parameter that has no effect."""
    effect = f"has no effect, since {why}."
    return Message("", f"{PARAMETERS[name].flag} {effect}", f"It {effect}", name)


def _snapping_notices(design: Parameters) -> Iterator[Message]:
    """If the pieces' thickness is not a whole number of layers."""
    name = "thickness" if has_tiles(design) else "counter_thickness"
    asked = getattr(design, name)
    layers = Layers(design.first_layer, design.layer_height)
    snapped = layers.top_of(layers.count_for(asked))
    if abs(snapped - asked) > 1e-6:
        yield Message(
            f"{asked:g} mm ends between layers, so the {name} is snapped to {snapped:g} mm.",
            field=name,
        )


def override_notices(design: Parameters) -> Iterator[Message]:
    """For a bed or a pause that does not suit the named printer, as one left from another may."""
    printer = printer_in_slicer(design)
    if printer.name == Parameters.printer:
        return
    width, depth = printer.bed.size
    if design.bed and (design.bed[0] > width or design.bed[1] > depth):
        yield Message(
            f"The design's bed is larger than the {printer.bed.describe()} mm of the "
            f"{printer.title}. Unless yours is that large,",
            "give --bed auto.",
            _EMPTY_IT,
            "bed",
        )
    pause = known_pause(design.change_gcode or "")
    is_used = PARAMETERS["change_gcode"].unmet_need(design) is None
    if pause and pause != pause_of(printer.change_gcode) and is_used:
        yield Message(
            f"The design pauses with {pause}, and the {printer.title} usually does with "
            f"{pause_of(printer.change_gcode)}. For that,",
            "give --change-gcode auto.",
            _EMPTY_IT,
            "change_gcode",
        )


def change_notices(design: Parameters) -> Iterator[Message]:
    """If the user's own command, or the preset's, may not stop the printer."""
    printer = printer_of(design)
    if PARAMETERS["change_gcode"].unmet_need(design):
        return
    if printer.pause_warning:
        yield printer.pause_warning
    if printer.pause_notice:
        yield replace(printer.pause_notice, field="printer")
    if not design.change_gcode:
        return
    pause = known_pause(design.change_gcode)
    if not pause:
        yield Message(
            f"{quoted(design.change_gcode)} has no pause that tentiles knows, such as M600, M0 or "
            "PAUSE. Unless your firmware stops for it, the plates will print in one colour.",
            field="change_gcode",
        )
    elif stops(pause, printer.flavour, printer.maker) is False:
        yield Message(
            f"The usual firmware of the {printer.title} does not stop for {pause}, so the plates "
            "would print in one colour. Unless yours does,",
            "give --change-gcode auto.",
            _EMPTY_IT,
            "change_gcode",
        )


def _preset_notices(design: Parameters) -> Iterator[Message]:
    """For each setting of the user's printer or filament that makes a print differ."""
    printer = printer_of(design)
    for text in printer.setting_notices:
        yield Message(text, field="printer")
    if design.one_job and printer.purges_without_tower:
        for setting in printer.presets.get(printer.slicer, Presets()).against_by_object.values():
            yield Message(
                f"Your process preset has {setting}, with which the slicer will not print one "
                "player after another. A plate that is printed so turns it off.",
                field="printer",
            )
    if printer.layer_range:
        least, greatest = printer.layer_range
        if not least <= design.layer_height <= greatest:
            nearest = min(max(design.layer_height, least), greatest)
            text = f"{layer_range_text(design)}, and these are {design.layer_height:g} mm."
            typed = f"For a new set, give --layer-height {nearest:g}."
            yield Message(text, typed, f"For a new set, use {nearest:g} mm.", "layer_height")


def layer_range_text(design: Parameters) -> str:
    """The start of a sentence about the layers of a printer from a slicer."""
    least, greatest = named_printer(design).layer_range or (0, 0)
    return f"The printer preset allows layers of {least:g} to {greatest:g} mm"


def spools_warning(design: Parameters) -> Message | None:
    """A warning if the set needs several spools, and the printer is not known to have them."""
    printer = printer_of(design)
    if not is_multi_material(design) or printer.spools == "several":
        return None
    edit, flags = from_one_spool(design)
    lack = "has one spool" if printer.spools == "one" else "is not known to have one"
    return Message(
        f"This {NEEDS_SEVERAL}, and this printer {lack}.",
        typed=f"For the same game from one spool, run `{BUILD_AGAIN} {flags}` in the "
        "set's folder. If yours feeds several, say so with `--spools several`.",
        field="spools",
        remedies=(edit, HAS_SEVERAL),
    )


def length_notices(design: Parameters, volume: float) -> Iterator[Message]:
    """If pieces of this many mm³ would take very long in layers that could be thicker."""
    thick = round(design.nozzle * _THICK_LAYER, 2)
    if volume > _LONG_PRINT * _DEFAULT_VOLUME and design.layer_height < 0.75 * thick:
        yield Message(
            f"This is a long print: the pieces have {volume / _DEFAULT_VOLUME:.0f} times the "
            "volume of the default set. Thicker layers save the most time:",
            typed=f"try --layer-height {thick:g} --draft.",
            plain=f"try {thick:g} mm, and the faster print.",
            field="layer_height",
        )
