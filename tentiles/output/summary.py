"""A build in a few lines, for the terminal and the page."""

from collections.abc import Iterator, Mapping

from ..plates.order import in_printing_order
from ..plates.plate import Plate
from ..slicers.registry import slicer_of
from .advice import one_job_advice, order_advice, weights
from .names import CARD
from .plan import Plan

_MOST_LISTED = 12


def summary(plan: Plan) -> Iterator[str]:
    """The pieces, the printer, and a line for each plate."""
    printer = plan.kit.settings.printer
    slicer = slicer_of(plan.kit.settings)
    if plan.kit.warning:
        yield f"Warning: {plan.kit.warning}"
    if plan.kit.headline:
        yield plan.kit.headline
    yield f"{printer.title} ({printer.bed.describe()} mm), {slicer.title}"
    for plate in in_printing_order(plan.plates)[:_MOST_LISTED]:
        yield f"  {_plate_line(plate, plan.grams[plate])}"
    if len(plan.plates) > _MOST_LISTED:
        yield f"  and {len(plan.plates) - _MOST_LISTED} more plates"
    if order_advice(plan.plates):
        yield "Print them in this order, which saves swapping spools."
    yield from map(str, one_job_advice(plan.plates, plan.kit.settings))
    has_changes = any(plate.changes for plate in plan.plates)
    if has_changes and not slicer.carries_change(plan.kit.settings):
        yield f"In {slicer.title} you add the filament change yourself: {CARD} gives the step."
    if plan.kit.settings.is_multi_material and not slicer.carries_change(plan.kit.settings):
        yield f"The plates name no printer: in {slicer.title}, select one that takes their colours."


def _plate_line(plate: Plate, grams: Mapping[str, float]) -> str:
    loaded = " and ".join(filament.colour for filament in plate.filaments)
    line = f"plates/{plate.name}.3mf: {plate.contents}, {loaded}"
    for change in plate.changes:
        line += f", then {change.colour} from layer {change.layer} ({change.z:g} mm)"
    line += f"; about {weights(grams)}"
    if plate.copies > 1:
        line += f"; print it {plate.copies} times"
    return line
