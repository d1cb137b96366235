"""PRINT.md: what to load, what to open and what to look for, and then the rest."""

from collections.abc import Iterator, Mapping

from ..design.paths import DESIGN_FILE
from ..errors import Message
from ..plates.order import in_printing_order
from ..plates.settings import PrintSettings
from ..slicers.registry import slicer_of
from .advice import Topic, as_text, print_steps
from .loading import order_line, plate_line, spools_line, totals_line
from .manifest import PREVIEW
from .plan import Plan

_BUILD_AGAIN = f"tentiles build {DESIGN_FILE} --out"


def print_card(plan: Plan) -> bytes:
    """The card, in Markdown that also reads well as plain text."""
    kit = plan.kit
    plates = in_printing_order(plan.plates)
    blocks = [
        "# How to print this set",
        *(f"> **Warning.** {warning}" for warning in _warnings(plan)),
        totals_line(plan),
        _settings_line(kit.settings),
        f"{spools_line(plan)} {order_line(plates)}",
        "\n".join(f"- {plate_line(plate, plan.grams[plate])}" for plate in plates),
        *_sections(print_steps(plan.plates, kit.settings), slicer_of(kit.settings).title),
        "## Good to know",
        "\n".join(f"- {tip}" for tip in _tips(plan)),
        f"![The pieces and the plates]({PREVIEW})",
    ]
    return ("\n\n".join(blocks) + "\n").encode()


def _warnings(plan: Plan) -> Iterator[str]:
    """What must be read before anything is printed."""
    if plan.kit.warning:
        yield str(plan.kit.warning)
    pause_warning = plan.kit.settings.printer.pause_warning
    if pause_warning in plan.kit.notices:
        yield as_text(str(pause_warning))


def _settings_line(settings: PrintSettings) -> str:
    printer = settings.printer
    line = (
        f"{as_text(printer.title)}: {printer.bed.describe()} mm bed, "
        f"{settings.nozzle:g} mm nozzle, {settings.layer_height:g} mm layers, "
        f"{settings.first_layer:g} mm first layer, {settings.infill}% infill, no support."
    )
    if settings.is_draft:
        line += " This is a draft, with coarser lines inside."
    return line


def _sections(steps: Mapping[Topic, list[Message]], slicer: str) -> Iterator[str]:
    for topic, messages in steps.items():
        if messages:
            yield f"## {topic.value.format(slicer=slicer)}"
        if topic is Topic.OPENING:
            yield "\n".join(f"{number}. {step}" for number, step in enumerate(messages, 1))
        else:
            yield from map(str, messages)


def _tips(plan: Plan) -> Iterator[str]:
    kit = plan.kit
    yield f"For one test piece, run `{_BUILD_AGAIN} sample --sample` in this folder."
    yield from kit.tips
    yield f"To change the set, run `{_BUILD_AGAIN} .` there with more flags."
    yield (
        "If you start tentiles with `run.py`, replace the first word of each command with "
        "`python3` (on Windows, `py`) and the path of `run.py`."
    )
    if "3mf" in kit.formats:
        yield "To replace a lost piece, print its `.3mf` in `tiles`."
    yield from dict.fromkeys(plate.category.tip for plate in plan.plates if plate.category.tip)
    for notice in kit.notices:
        if notice != kit.settings.printer.pause_warning:  # the card begins with that one
            yield as_text(str(notice))
