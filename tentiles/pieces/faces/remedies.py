"""Find changes to a design that make its marks printable, by trying them."""

import math
from collections.abc import Callable, Iterator

from ...design.design import Design
from ...design.parameters import PARAMETERS
from ...design.styles import STYLES
from ...errors import DesignError, Edit
from .marks import Mark
from .printable import Fault


def working_remedies(
    design: Design, mark: Mark, fault: Fault, is_printable: Callable[[Design], bool]
) -> list[Edit]:
    """The mildest edit of each kind that really cures the fault."""

    def works(edit: Edit) -> bool:
        try:
            return is_printable(design.replace(**edit))
        except DesignError:
            return False

    mildest = (next(filter(works, edits), None) for edits in _kinds(design, mark, fault))
    return [edit for edit in mildest if edit]


def as_flags(edit: Edit) -> str:
    """An edit as it is typed on the command line."""
    return " ".join(f"{PARAMETERS[name].flag} {value}" for name, value in edit.items())


def _kinds(design: Design, mark: Mark, fault: Fault) -> Iterator[list[Edit]]:
    """For each kind of remedy, the edits to try, mildest first."""
    if mark.field != "marks":  # strokes and pips are never thickened
        yield _thickenings(design, fault)
    if mark.font:
        weights = (500, 700, 900) if fault.is_stroke else (600, 500, 400)
        yield [{"weight": weight} for weight in weights if weight != mark.font.weight]
    yield _enlargements(design, fault)
    if mark.field != "back" and not fault.is_stroke and STYLES[design.style].has_surround:
        yield [{"style": "raised"}]


def _thickenings(design: Design, fault: Fault) -> list[Edit]:
    if fault.is_stroke:
        needed = design.thicken + design.nozzle - fault.width
        return [{"thicken": math.ceil(needed * 20 + step) / 20} for step in (0, 1, 2, 4)]
    if design.thicken:
        return [{"thicken": round(design.thicken * share, 2)} for share in (0.75, 0.5, 0.25, 0)]
    return []


def _enlargements(design: Design, fault: Fault) -> list[Edit]:
    growth = 1.3
    if fault.width:
        growth = min(design.nozzle / max(fault.width, 0.01), 3)
    also: Edit = {"mark_size": "auto"} if design.mark_size else {}
    sizes = [math.ceil(design.size * growth * more) for more in (1, 1.1, 1.3, 1.7, 2.5)]
    return [{"size": size, **also} for size in sizes]
