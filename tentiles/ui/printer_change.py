"""Move a design to another printer, and tell what that does to its pieces."""

from dataclasses import dataclass, field

from ..design.design import Design
from ..design.file import KEY as RECORD
from ..design.parameters import Parameters
from ..errors import DesignError
from .choices import printer_entries
from .draft import Draft, Entries, entry_of, read
from .form import change_label
from .offers import printer_in, spools_of

_LAYERS = ("layer_height", "first_layer")
_SHAPING = ("nozzle", *_LAYERS, "style")


@dataclass(frozen=True)
class PrinterChange:
    """The entries to set, and in words each of them that makes the pieces differ."""

    entries: Entries
    piece_changes: list[str] = field(default_factory=list)
    with_several: "PrinterChange | None" = None  # if an optional AMS would change less


def to_picked(name: str, draft: Draft) -> PrinterChange:
    """To a printer of the list, which brings its slicer, its bed and its spools."""
    machine = printer_entries(name) | {"multi_material": draft.entries["multi_material"]}
    if not (machine[RECORD] or draft.entries[RECORD]):  # only a slicer's printer has a nozzle
        if machine["printer"] == draft.entries["printer"]:
            return PrinterChange({})
        machine["nozzle"] = draft.entries["nozzle"]
    return to_machine(machine, draft)


def to_machine(machine: Entries, draft: Draft) -> PrinterChange:
    """To the printer that some entries describe. The design's layers stay if it allows them."""
    entries = machine | _allowed_layers(draft.edited(machine))
    moved = read(draft.edited(entries))
    printer = printer_in(moved)
    are_spools_known = bool(machine["spools"] or (printer and printer.spools))
    if not are_spools_known and draft.entries["printer"] == Design.printer:
        # What the design says of spools was said of no other printer, so it holds for this one.
        said = {name: draft.entries[name] for name in ("spools", "multi_material")}
        return _change(entries | said, draft)
    if spools_of(moved) == "several":
        return _change(entries, draft)
    by_hand: Entries = {"multi_material": "", "one_job": False}
    if draft.entries["style"] == "inlay":
        by_hand |= {"style": Design.style, "face_down": False}
    change = _change(entries | by_hand, draft)
    with_several = _change(entries | {"spools": "several"}, draft)
    if are_spools_known or with_several.piece_changes == change.piece_changes:
        return change
    return PrinterChange(change.entries, change.piece_changes, with_several)


def _allowed_layers(draft: Draft) -> Entries:
    """The nearest heights that the printer's preset allows, for those that it does not."""
    reading = read(draft)
    printer = printer_in(reading)
    if not (printer and printer.layer_range):
        return {}
    least, greatest = printer.layer_range
    heights = {name: reading.values[name] for name in _LAYERS if name in reading.values}
    return {
        name: entry_of(name, min(max(height, least), greatest))
        for name, height in heights.items()
        if not least <= height <= greatest
    }


def _change(entries: Entries, draft: Draft) -> PrinterChange:
    before = _shaping(draft)
    after = _shaping(draft.edited(entries))
    differing = [name for name in after if after[name] != before.get(name)]
    return PrinterChange(entries, [change_label(name, after[name]) for name in differing])


def _shaping(draft: Draft) -> Entries:
    """The values that a printer has a say in, and that the pieces' shapes depend on."""
    reading = read(draft)
    try:
        design: Parameters = reading.design()
    except DesignError:  # the preview gives the refusal
        design = Parameters(**reading.values)
    names = [name for name in _SHAPING if name not in reading.idle]
    return {name: entry_of(name, getattr(design, name)) for name in names}
