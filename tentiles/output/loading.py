"""What to load for each plate, in Markdown. The card and the summary both begin with this."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..colours import hex_of
from ..errors import in_a_sentence
from ..plates.order import in_printing_order, swaps_between, swaps_by_hand
from ..plates.plate import Plate
from .advice import as_text
from .plan import Plan

_MOST_SIZES_LISTED = 2


def totals_line(plan: Plan) -> str:
    """The prints, the swaps of spools by hand and the grams that the whole set takes."""
    prints, swaps, grams = _totals(plan)
    return f"In all: {prints}, {swaps} of spools by hand, and about {grams}."


def short_totals(plan: Plan) -> str:
    """The same for a gallery, such as "2 prints, 3 swaps, 48 g"."""
    return ", ".join(_totals(plan))


def _totals(plan: Plan) -> tuple[str, str, str]:
    prints = sum(plate.copies for plate in plan.plates)
    swaps = swaps_by_hand(in_printing_order(plan.plates))
    grams = sum(sum(plan.grams[plate].values()) * plate.copies for plate in plan.plates)
    of_prints = "1 print" if prints == 1 else f"{prints} prints"
    of_swaps = {0: "no swap", 1: "1 swap"}.get(swaps, f"{swaps} swaps")
    return of_prints, of_swaps, f"{_rounded(grams)} g"


def spools_line(plan: Plan) -> str:
    """How much of each colour the whole set takes."""
    names: dict[str, str] = {}  # a colour may have two spellings
    total: dict[str, float] = defaultdict(float)
    for plate in plan.plates:
        for colour, grams in plan.grams[plate].items():
            total[names.setdefault(hex_of(colour), colour)] += grams * plate.copies
    return f"You need about {_weights(total)} PLA, plus what is purged."


def order_line(plates: Sequence[Plate]) -> str:
    """What stands above these plates, which are in the order of printing."""
    is_by_hand = any(plate.changes for plate in plates)
    is_reloaded = len({plate.loaded for plate in plates}) > 1
    if is_reloaded or (is_by_hand and swaps_between(plates) < len(plates) - 1):
        return "Print in this order, which saves swapping spools:"
    return "Print these plates:" if len(plates) > 1 else "Print this plate:"


def plate_line(plate: Plate, grams: Mapping[str, float]) -> str:
    """Its file, its pieces with their size and weight, and its spools."""
    owner = f" for {as_text(plate.player)}" if plate.player not in ("", *plate.spools) else ""
    pieces = f"{plate.contents}{owner}, {_sizes(plate)} mm, {_rounded(sum(grams.values()))} g"
    line = f"`plates/{plate.name}.3mf`: {pieces}. Load {_spools(plate)}."
    if plate.copies > 1:
        line += f" Print it **{plate.copies} times**."
    return line


def _sizes(plate: Plate) -> str:
    areas = [piece.footprint for piece in plate.pieces]
    outlines = dict.fromkeys(
        f"{round(area.width, 1):g} x {round(area.depth, 1):g}" for area in areas
    )
    heights = {piece.stack.height for piece in plate.pieces}
    if len(outlines) <= _MOST_SIZES_LISTED and len(heights) == 1:
        return f"{' or '.join(outlines)} x {max(heights):g}"
    width = max(area.width for area in areas)
    depth = max(area.depth for area in areas)
    return f"up to {round(width, 1):g} x {round(depth, 1):g} x {max(heights):g}"


def _spools(plate: Plate) -> str:
    if plate.loaded[1:]:
        loaded = [f"**{colour}** as filament {number}" for number, colour in plate.filaments]
        return in_a_sentence(loaded)
    spools = [f"**{plate.filaments[0].colour}**"]
    for change in plate.changes:
        span = f"{change.layers.bottom_of(change.layer):g} to {change.z:g} mm"
        spools.append(f"**{change.colour}** from layer {change.layer} ({span})")
    return ", then ".join(spools)


def _weights(grams: Mapping[str, float]) -> str:
    return in_a_sentence([f"{_rounded(weight)} g of {name}" for name, weight in grams.items()])


def _rounded(grams: float) -> str:
    return f"{grams:.0f}" if grams >= 100 else f"{grams:.{3 if grams >= 1 else 2}g}"
