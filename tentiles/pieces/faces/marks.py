"""One element at its printed size: made ready to model, and judged against the nozzle."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import accumulate, chain

import shapely

from ...errors import DesignError, message_of, refusal
from ...geometry.regions import Region, extent, holes, islands
from ...ink.pictures.fitting import Change
from ...validator.overhangs import unbridged
from ..drawn import under
from ..elements.element import Element
from ..elements.ink import Ink
from ..elements.pen import Pen
from ..stack import Band
from .finishing import finished
from .printable import Defect, cautions, defect_in, dot_cautions, ridge_defect

_SHRINK = 0.93  # at each try, until the roof of a sunk back can be bridged
FITTED = "fitted"  # the kind of caution about a picture that was changed to suit the nozzle
_NOTICED = 0.04  # of a picture's area, that fitting has changed
_MOST_LOST = 0.3  # of a picture's area


@dataclass(frozen=True)
class Placed:
    """An element's ink at its printed size, and where its origin lies on the face."""

    element: Element
    name: str  # as a message calls it
    ink: Ink
    x: float
    y: float
    band: Band  # the lowest of its side
    sunk_into: Region | None  # the piece's outline, if ridges are left standing within it


@dataclass(frozen=True)
class Mark:
    """An element as it is modelled, in its place, and what the nozzle will make of it."""

    ink: Ink
    defect: Defect | None  # why it would not print
    cautions: dict[str, str]  # by their kind: what will print, but not quite as drawn
    is_joined_up: bool  # whether thickening has run parts of it together, as an i's dot and stem


def encoded_mark(placed: Placed, pen: Pen, is_judged: bool) -> bytes:
    """The mark or its refusal as JSON, which the cache can keep and a worker can send."""
    try:
        mark = _mark(placed, pen, is_judged=is_judged)
    except DesignError as error:
        return json.dumps({"refusal": [error.field, message_of(error).text]}).encode()
    regions = [(colour, region.wkb_hex) for colour, region in mark.ink.regions]
    defect = mark.defect and asdict(mark.defect)
    return json.dumps({"mark": [regions, defect, mark.cautions, mark.is_joined_up]}).encode()


def decoded_mark(data: bytes) -> Mark | DesignError:
    """The mark or the refusal that `encoded_mark` wrote."""
    outcome = json.loads(data)
    if "refusal" in outcome:
        return refusal(*outcome["refusal"])
    regions, defect, found, is_joined_up = outcome["mark"]
    ink = Ink.of({colour: shapely.from_wkb(region) for colour, region in regions})
    return Mark(ink, defect and Defect(**defect), found, is_joined_up)


def require_undrowned(height: float, thicken: float) -> None:
    """Refuse to thicken marks by more than half their height."""
    if thicken > height / 2:
        remedy = f"Use under {height / 2:.1f} mm."
        raise refusal("thicken", f"it would drown the marks. {remedy}")


def _mark(placed: Placed, pen: Pen, *, is_judged: bool) -> Mark:
    drawn, modelled = _bridged(placed, pen)
    if not is_judged:
        return Mark(modelled, None, {}, is_joined_up=False)
    if modelled.change:
        return _fitted_mark(placed, modelled, modelled.change, pen.nozzle)
    thicken = placed.element.thickening(pen)
    unthickened = shapely.MultiPolygon()
    if thicken:
        unthickened = finished(drawn.whole, 0, placed.element.source.field)
    is_joined_up = len(islands(modelled.whole)) < len(islands(unthickened))
    if any(modelled.whole.covers(counter) for counter in holes(unthickened)):
        cause = f"thickening {placed.name} by {thicken:g} mm closes a counter"
        return Mark(modelled, Defect(cause, 0, is_stroke=False), {}, is_joined_up)
    defect = next(filter(None, _defects(placed, modelled, pen.nozzle)), None)
    found = {} if defect else _cautions(placed, modelled, pen.nozzle)
    return Mark(modelled, defect, found, is_joined_up)


def _fitted_mark(placed: Placed, ink: Ink, change: Change, nozzle: float) -> Mark:
    """A picture that was fitted to the nozzle is refused only if that has spoilt it."""
    if change.lost > _MOST_LOST:
        cause = f"{placed.name} is too fine for a {nozzle:g} mm nozzle, and would be lost"
        return Mark(ink, Defect(cause, nozzle / 2, is_stroke=False), {}, is_joined_up=False)
    found = {}
    if change.moved > _NOTICED:
        found[FITTED] = (
            f"The finest details of {placed.name} are widened or left out to suit the "
            f"{nozzle:g} mm nozzle, as the preview shows."
        )
    if len(placed.band.marks) > 1 and len(ink.regions) > 1:
        printed = _as_one(ink)
        parts = [defect_in(placed.name, part, nozzle, gaps_print=False) for _, part in ink.regions]
    else:
        printed = _as_terraces(ink)
        parts = []
    defects = chain(parts, _defects(placed, printed, nozzle))
    if placed.band.has_surround:
        for caution in dot_cautions(placed.name, holes(printed.whole), nozzle, "hole"):
            found["hole"] = caution
    return Mark(ink, next(filter(None, defects), None), found, is_joined_up=False)


def _as_one(ink: Ink) -> Ink:
    """Colours that lie side by side, as the one shape that they make."""
    *darker, lightest = (region for _, region in ink.regions)
    return Ink.of(under(lightest, shapely.union_all(darker)))


def _as_terraces(ink: Ink) -> Ink:
    """Each colour with the earlier ones, which it lies under."""
    colours, regions = zip(*ink.regions, strict=True)
    terraces = accumulate(regions, lambda above, region: under(region, above))
    return Ink(tuple(zip(colours, terraces, strict=True)))


def _bridged(placed: Placed, pen: Pen) -> tuple[Ink, Ink]:
    """The ink as drawn and as modelled, in place. A groove on the bed shrinks until it bridges."""
    x, y = round(placed.x, 3), round(placed.y, 3)  # the grid on which its corners lie
    outline = placed.sunk_into if placed.band.first == 1 else None
    thicken = placed.element.thickening(pen)
    drawn = placed.ink
    while True:
        modelled = placed.element.finished(drawn, pen, placed.band).moved(x, y)
        if outline is None or _can_be_bridged(modelled.whole, outline):
            return drawn.moved(x, y), modelled
        drawn = drawn.scaled(_SHRINK)
        require_undrowned(extent(drawn.whole)[1] + thicken, thicken)


def _can_be_bridged(sunk: Region, outline: Region) -> bool:
    _, area = unbridged(sunk, outline.difference(sunk))
    return area == 0


def _defects(placed: Placed, ink: Ink, nozzle: float) -> Iterator[Defect | None]:
    for _, region in ink.regions:
        yield defect_in(placed.name, region, nozzle, gaps_print=placed.band.has_surround)
    if placed.sunk_into is not None:
        yield ridge_defect(placed.name, placed.sunk_into.difference(ink.whole), nozzle)


def _cautions(placed: Placed, ink: Ink, nozzle: float) -> dict[str, str]:
    found: dict[str, str] = {}
    for _, region in ink.regions:
        found |= cautions(placed.name, region, nozzle)
        printed = {"dot": islands(region)} if placed.band.has_marks else {}
        if placed.band.has_surround:
            printed["hole"] = holes(region)
        for kind, shapes in printed.items():
            for caution in dot_cautions(placed.name, shapes, nozzle, kind):
                found[kind] = caution
    return found
