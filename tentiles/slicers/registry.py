"""The slicers, by name."""

from collections.abc import Iterator

from ..errors import Message
from ..plates.printer import SlicerName
from ..plates.settings import PrintSettings
from .cura.slicer import CURA
from .orca.slicer import ORCA_AND_KIN
from .prusa.slicer import PRUSA_SLICER
from .slicer import Slicer

SLICERS: dict[SlicerName, Slicer] = {"prusa": PRUSA_SLICER, **ORCA_AND_KIN, "cura": CURA}


def slicer_of(settings: PrintSettings) -> Slicer:
    """The slicer that will open the plates."""
    return SLICERS[settings.printer.slicer]


def in_makers_slicer(settings: PrintSettings) -> Iterator[Message]:
    """What to do in the slicer that came with a listed printer, if the plates are for another."""
    printer = settings.printer
    name = printer.makers_slicer
    if name is None or name == printer.slicer:
        return
    theirs = SLICERS[name]
    text = f"These plates are for {slicer_of(settings).title}. If you use {theirs.title},"
    if theirs.carries_change(settings.for_slicer(name)):
        yield Message(text, f"build again with `--slicer {name}`.", "choose it as the slicer.")
    else:
        yield Message(
            text,
            typed=f"build again with `--printer installed --slicer {name}`.",
            plain="pick your printer from it in the list of printers.",
        )
