"""What the terminal says of a build: the start of the card, in plain text."""

import re
from collections.abc import Iterator

from ..plates.order import in_printing_order
from ..slicers.registry import in_makers_slicer, slicer_of
from .advice import sharing_advice
from .loading import order_line, plate_line, spools_line, totals_line
from .manifest import CARD
from .plan import Plan

_MOST_LISTED = 12
_MARKUP = re.compile(r"\\(?P<escaped>.)|`(?P<code>[^`]*)`|\*")


def summary_of(plan: Plan) -> str:
    """The totals, the pieces and the printer, what to load, what to open and what to look for."""
    return "\n".join([*_what_it_is(plan), "", *_what_to_load(plan), "", *_what_to_do(plan)])


def _what_it_is(plan: Plan) -> Iterator[str]:
    kit = plan.kit
    printer = kit.settings.printer
    if kit.warning:
        yield f"Warning: {kit.warning}"
    yield totals_line(plan)
    if kit.headline:
        yield kit.headline
    yield f"{printer.title} ({printer.bed.describe()} mm), {slicer_of(kit.settings).title}"


def _what_to_load(plan: Plan) -> Iterator[str]:
    plates = in_printing_order(plan.plates)
    yield spools_line(plan)
    yield order_line(plates)
    for plate in plates[:_MOST_LISTED]:
        yield f"  {_plain(plate_line(plate, plan.grams[plate]))}"
    if len(plates) > _MOST_LISTED:
        yield f"  and {len(plates) - _MOST_LISTED} more plates"


def _what_to_do(plan: Plan) -> Iterator[str]:
    settings = plan.kit.settings
    slicer = slicer_of(settings)
    yield from (_plain(str(step)) for step in in_makers_slicer(settings))
    yield _plain(str(slicer.steps(settings, plan.plates)[0]))
    if not slicer.carries_change(settings):
        if any(plate.changes for plate in plan.plates):
            yield f"In {slicer.title} you add the filament change yourself: {CARD} gives the step."
        if settings.is_multi_material:
            remedy = f"in {slicer.title}, select one that takes their colours"
            yield f"The plates name no printer: {remedy}."
    yield from map(str, sharing_advice(plan.plates, settings))
    yield from map(str, plan.kit.remarks)


def _plain(markdown: str) -> str:
    return _MARKUP.sub(lambda found: found["escaped"] or found["code"] or "", markdown)
