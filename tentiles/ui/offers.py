"""The page's one question about the printer, one spool or several, and what that rules out."""

from typing import Any

from ..plates.printer import PRINTERS, Printer, Spools
from .draft import Reading

# By field, the entry that takes a printer which changes filament by itself.
_NEED_SEVERAL = {"multi_material": True, "one_job": True, "style": "inlay"}


def printer_in(reading: Reading) -> Printer | None:
    """The printer that a draft names, if it is listed or the draft has its record."""
    record = reading.origin.record
    return record.printer() if record else PRINTERS.get(reading.values.get("printer", ""))


def spools_of(reading: Reading) -> Spools:
    """The user's answer, or else the printer's. An AMS that is optional does not count."""
    printer = printer_in(reading)
    spools = reading.values.get("spools") or (printer and printer.spools) or "one"
    return "one" if spools == "one" else "several"


def is_offered(name: str, entry: Any, reading: Reading) -> bool:
    """Whether this printer can do that."""
    return spools_of(reading) == "several" or (name, entry) not in _NEED_SEVERAL.items()


def withheld(reading: Reading) -> dict[str, Any]:
    """What is not offered. What a design has already stays in view, to be turned off."""
    return {
        name: entry
        for name, entry in _NEED_SEVERAL.items()
        if not is_offered(name, entry, reading) and reading.values.get(name) != entry
    }
