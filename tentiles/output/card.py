"""PRINT.md: what to load, when to change it, and how to open the files."""

from collections.abc import Iterator, Mapping, Sequence

from ..design.paths import DESIGN_FILE
from ..errors import Message
from ..plates.order import in_printing_order
from ..plates.plate import Plate
from ..plates.settings import PrintSettings
from ..slicers.registry import slicer_of
from . import advice
from .advice import Topic, as_text
from .manifest import PREVIEW
from .plan import Plan

_BUILD_AGAIN = f"tentiles build {DESIGN_FILE} --out"
Grams = Mapping[Plate, Mapping[str, float]]


def print_card(plan: Plan) -> bytes:
    """The card, in Markdown."""
    kit = plan.kit
    plates = plan.plates
    settings = kit.settings
    printer = settings.printer
    slicer = slicer_of(settings)
    tips = [*kit.tips, *_tips(plates, has_spare_projects="3mf" in kit.formats)]
    tips += [as_text(str(notice)) for notice in kit.notices]
    blocks = [
        "# How to print this set",
        *([f"> **Warning.** {kit.warning}"] if kit.warning else []),
        f"![The plates]({PREVIEW})",
        f"Printer: {as_text(printer.title)} ({printer.bed.describe()} mm bed). "
        f"Slicer: {slicer.title}.",
        _settings_line(settings),
        "## Plates",
        "\n".join(_table(in_printing_order(plates), plan.grams)),
        "The grams are an estimate for one print in PLA. Purging and a wipe tower come on top.",
        *advice.order_advice(plates),
        *_sections(advice.print_steps(plates, settings), slicer.title),
        "## Good to know",
        "\n".join(f"- {tip}" for tip in tips),
    ]
    return ("\n\n".join(blocks) + "\n").encode()


def _sections(steps: Mapping[Topic, list[Message]], slicer: str) -> Iterator[str]:
    for topic, own in steps.items():
        if own:
            yield f"## {topic.value.format(slicer=slicer)}"
        if topic is Topic.OPENING:
            yield "\n".join(f"{number}. {step}" for number, step in enumerate(own, 1))
        else:
            yield from map(str, own)


def _settings_line(settings: PrintSettings) -> str:
    line = (
        f"Settings: {settings.nozzle:g} mm nozzle, {settings.layer_height:g} mm layers, "
        f"{settings.first_layer:g} mm first layer, {settings.infill}% infill, no support."
    )
    if settings.is_draft:
        line += " This is a draft, with coarser lines inside."
    return line


def _table(plates: Sequence[Plate], grams: Grams) -> Iterator[str]:
    headings = ["File", "Holds", "Print", "Load first", "Change to"]
    is_multi_material = any(plate.is_multi_material for plate in plates)
    if is_multi_material:
        headings[-2:] = ["Filaments"]
    is_once = all(len(plate.changes) < 2 for plate in plates)
    headings += [
        f"First layer in {'the second' if is_once else 'each new'} colour",
        "Filament used",
    ]
    yield _row(headings)
    yield "|---" * len(headings) + "|"
    for plate in plates:
        owner = f" for {as_text(plate.player)}" if plate.player else ""
        cells = [f"`plates/{plate.name}.3mf`", plate.contents + owner]
        cells.append("once" if plate.copies == 1 else f"**{plate.copies} times**")
        if is_multi_material:
            cells.append(", ".join(f"{number}: {colour}" for number, colour in plate.filaments))
        else:
            cells.append(plate.filaments[0].colour)
            cells.append(", then ".join(change.colour for change in plate.changes) or "no change")
        yield _row([*cells, _second_colour_cell(plate), advice.weights(grams[plate])])


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _second_colour_cell(plate: Plate) -> str:
    layer = plate.stack.second_colour_layer
    if layer is None:
        return "none"
    layers = plate.stack.layers
    firsts = [change.layer for change in plate.changes] or [layer]
    return "; then ".join(
        f"layer {own}, {layers.bottom_of(own):g} to {layers.top_of(own):g} mm" for own in firsts
    )


def _tips(plates: Sequence[Plate], has_spare_projects: bool) -> Iterator[str]:
    yield (
        "To try the colours and the change on one piece first, "
        f"run `{_BUILD_AGAIN} sample --sample` in this folder."
    )
    if has_spare_projects:
        yield "To replace a lost piece, print its `.3mf` in `tiles/` in the same way."
    yield from dict.fromkeys(plate.category.tip for plate in plates if plate.category.tip)
    yield (
        "To build this set again, or to change it with more flags, "
        f"run `{_BUILD_AGAIN} .` in this folder."
    )
