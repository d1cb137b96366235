"""The stop for a model whose boards have different firmware, of which only some knows M600.

All of them wait for M0, but none parks for it or for M25. Only Cura's script adds the moves off the
pieces and back. docs/maintainers/pauses.md has the sources.
"""

import re
from dataclasses import replace

from ..errors import Message
from .printer import Printer

# As OrcaSlicer and its kin, PrusaSlicer and Cura name them.
_MODELS = re.compile(
    r"(creality[ _])?ender-?(3 ?(pro|max|bltouch)?|[25] ?pro( \(2019\))?)", re.IGNORECASE
)
_BY_HAND = Message(
    "The printer parks and waits, and its menu cannot be used. Squeeze the extruder's lever, and "
    "change and purge the filament by hand, without pushing the head or the bed. Then press the "
    "knob. The pause is untried on this printer.",
    typed="Print `--sample` first: it must stop with the nozzle off the tile.",
    plain="Print one test piece first: it must stop with the nozzle off the tile.",
)
_ASKS = Message("The printer parks and asks for the new filament. Follow its screen.")
_MAY_LACK_M600 = Message(
    "Some boards of this printer, such as those with a GD32 chip, do not stop for M600, and would "
    "print these plates in one colour.",
    typed="To tell, build with --sample and print that tile first. If the printer does not park "
    "and ask for filament, build with --slicer cura, whose stop needs no M600. If it does, "
    "--change-gcode M600 ends this warning.",
    plain="To tell, print one test piece first. If the printer does not park and ask for "
    "filament, choose Cura, whose stop needs no M600.",
    field="printer",
    remedies=({"slicer": "cura"}, {"change_gcode": "M600"}),
)


def has_mixed_boards(model: str, flavour: str) -> bool:
    """Whether this is such a model, with its maker's kind of firmware."""
    return bool(_MODELS.fullmatch(model)) and flavour in ("", "marlin", "marlin2")


def with_stop_for_any_board(printer: Printer) -> Printer:
    """The printer with the surest stop that its slicer can give, and a warning if that may fail."""
    if not printer.has_mixed_boards:
        return printer
    if printer.slicer == "cura":
        return replace(printer, change_gcode="M0", pause_note=_BY_HAND)
    return replace(printer, change_gcode="M600", pause_note=_ASKS, pause_warning=_MAY_LACK_M600)
