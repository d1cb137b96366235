"""What the page does not offer: what takes several spools, and what two-sided pieces rule out."""

from typing import Any

from ..design.blanks import style_of
from ..design.design import Design
from ..output.plan import Plan
from ..plates.printer import PRINTERS, Printer, Spools
from .draft import Draft, Reading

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


def overruled(draft: Draft, design: Design, plan: Plan) -> dict[str, dict[str, str]]:
    """By field, the entry that was `asked` for, where every piece is `made` in another way."""
    played = [batch for batch in plan.kit.inventory if batch.category.is_played]
    pieces = [lot.sort.piece for batch in played for lot in batch.lots if lot.sort.piece]
    styles = {style_of(design, piece.two_sided) for piece in pieces}
    asked = draft.entries.get("style", Design.style)
    if not any(piece.two_sided for piece in pieces) or asked in styles:
        return {}
    return {"style": {"asked": asked, "made": styles.pop()}}
