"""Choose a process and a filament that suit a printer preset.

A printer's own defaults often name a preset that is missing, or that does not list the printer.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...errors import quoted, refusal
from ...geometry.layers import USUAL_NOZZLE
from .preset import Library, Preset

_DEFAULT_KEYS = {"process": "default_print_profile", "filament": "default_filament_profile"}
_FOR_EVERY_PRINTER = ("Generic PLA @System", "Generic PLA @Template")  # Orca's, and Prusa's
_PLAIN_WORDS = {"generic", "pla", "basic"}


@dataclass(frozen=True)
class Chooser:
    """For one printer in one slicer."""

    library: Library
    printer: Preset
    slicer_title: str

    def choose(self, kind: str, selected: str, notices: list[str]) -> Preset | None:
        """The selected preset if it suits, else its sibling, the default or the plainest."""
        if selected:
            preset = self.library.find(kind, selected, self.printer.vendor)
            if preset and preset.suits(self.printer) is not False:
                return preset
        preset = self._sibling(kind, selected) or self._default(kind) or self._plainest(kind)
        if preset and selected:
            notices.append(
                f"The {kind} selected in {self.slicer_title} is missing or is not for this "
                f"printer, so {preset.public_name} is used."
            )
        return preset

    def require(self, kind: str, selected: str, notices: list[str]) -> Preset:
        """As `choose`, but a refusal if nothing suits."""
        preset = self.choose(kind, selected, notices)
        if preset is None:
            raise refusal(
                "printer",
                f"{self.slicer_title} has no {kind} preset for "
                f"{quoted(self.printer.public_name)}. Make one there, select it with the printer, "
                "and",
                typed="give --printer installed. Or describe the printer with --bed.",
                plain="pick it in the list of printers. Or enter its bed.",
            )
        return preset

    def _sibling(self, kind: str, selected: str) -> Preset | None:
        """The same filament, as its maker has it for this printer or nozzle."""
        if kind != "filament" or not selected:
            return None
        for preset in self.library.offered(kind, self.printer.vendor):
            is_same = _without_printer(preset.name) == _without_printer(selected)
            if is_same and preset.suits(self.printer):
                return preset
        return None

    def _default(self, kind: str) -> Preset | None:
        for name in self.printer.names(_DEFAULT_KEYS[kind]):
            preset = self.library.find(kind, name, self.printer.vendor)
            if preset and _is_usable(kind, preset) and preset.suits(self.printer) is not False:
                return preset
        return None

    def _plainest(self, kind: str) -> Preset | None:
        offered = self.library.offered(kind, self.printer.vendor)
        usable = [preset for preset in offered if _is_usable(kind, preset)]
        rank: Callable[[Preset], Any] = self._process_rank if kind == "process" else _filament_rank
        suiting = [preset for preset in usable if preset.suits(self.printer)]
        if suiting:
            return min(suiting, key=rank)
        if kind == "process":  # one that names no printer may be for any nozzle
            return None
        for_all = [preset for preset in usable if preset.suits(self.printer) is None]
        generic = [self.library.find(kind, name) for name in _FOR_EVERY_PRINTER]
        return next(filter(None, [*sorted(for_all, key=rank), *generic]), None)

    def _process_rank(self, process: Preset) -> tuple[Any, ...]:
        usual_layer = self.printer.number("nozzle_diameter", USUAL_NOZZLE) / 2
        distance = round(abs(process.number("layer_height") - usual_layer), 3)
        is_standard = re.search("standard|normal", process.name, re.IGNORECASE)
        return process.is_own, distance, not is_standard, len(process.name), process.name


def _without_printer(name: str) -> str:
    return name.partition("@")[0].strip()


def _is_usable(kind: str, preset: Preset) -> bool:
    if preset.is_base:
        return False
    if kind == "process":
        return not (preset.is_on("spiral_mode") or preset.is_on("spiral_vase"))
    return preset.text("filament_type") in ("PLA", "") and not preset.is_on("filament_is_support")


def _filament_rank(filament: Preset) -> tuple[Any, ...]:
    """Plain PLA before silk, wood or fast PLA."""
    words = _without_printer(filament.name).casefold().split()
    others = set(words) - _PLAIN_WORDS - {filament.vendor.casefold()}
    return filament.is_own, "pla" not in words, len(others), "generic" not in words, filament.name
