"""The rows of a long table that are in view, before the rest of it is drawn and checked."""

from collections.abc import Collection
from dataclasses import replace

from ..design.completion import pen_of
from ..design.design import Design
from ..design.inventory import whole_set
from ..design.kit import Kit
from ..design.needs import counted_by
from ..design.printer import settings_of
from ..design.table import table_of
from ..output.plan import Plan, make_plan
from ..pieces.faces.drawing import draw
from ..pieces.stack import Side
from ..workshop import Workshop


def spare_names(design: Design, row_numbers: Collection[int]) -> set[str]:
    """What the pieces of some rows of a design's table are called."""
    return {row.name for row in table_of(design).rows if row.number in row_numbers}


def plan_of_rows(design: Design, row_numbers: Collection[int], workshop: Workshop) -> Plan | None:
    """One piece of each row, just as it is in the whole set. None if there is none to show."""
    names = spare_names(design, row_numbers)
    played = whole_set(design)
    inventory = []
    for batch in played:
        lots = tuple(lot._replace(amount=1) for lot in batch.lots if lot.spare in names)
        inventory += [replace(batch, lots=lots)] if lots else []
    if not inventory or design.only or design.sample:
        return None
    sorts = [lot.sort for batch in played for lot in batch.lots]
    sides = {(lot.sort.name, side) for batch in inventory for lot in batch.lots for side in Side}
    drawing = draw(sorts, pen_of(design), workshop, only=sides)
    if drawing.faults:
        return None
    kit = Kit(
        settings=settings_of(design),
        inventory=tuple(inventory),
        drawn=drawing.drawn,
        counted_by=counted_by(design),
        formats=(),
        sources=dict,
        notices=(),
        warning=None,
        headline="",
        tips=(),
        remarks=(),
        rules=None,
    )
    return make_plan(kit, workshop)
