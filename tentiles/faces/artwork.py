"""A design's marks, ready to model, or a refusal with remedies that were tried."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..design.parameters import Design
from ..errors import DesignError, Notice, quoted
from ..fonts.load import Font, load_font
from ..fonts.outlines import outlines
from ..geometry.regions import Region, centred, extent, holes, rounded_rectangle, scaled
from . import symbols
from .layout import finished, largest_scale, lay_out
from .printable import Fault, cautions, fault_in


@dataclass(frozen=True)
class Artwork:
    marks: tuple[Region, ...]
    font: Font | None
    notices: tuple[Notice, ...] = ()
    fault: Fault | None = None


def design_font(design: Design) -> Font:
    return load_font(design.font, design.weight, design.font_index)


def tile_artwork(design: Design) -> Artwork:
    """One mark for each of the design's values, in their order."""
    field = "font" if design.marks == "numerals" and design.font else "size"
    return _printable(design, _draw_tiles, field)


def marks_by_value(design: Design) -> dict[int, Region]:
    return {
        value.number: mark
        for value, mark in zip(design.values, tile_artwork(design).marks, strict=True)
    }


def title_artwork(design: Design, room_of: Callable[[Design], tuple[float, float]]) -> Artwork:
    """The game's name, as large as looks well on a lid. `room_of` gives the lid's free width and depth."""

    def draw(design: Design) -> Artwork:
        font = design_font(design)
        ink = centred(outlines(font, [design.title], "title")[0])
        width, depth = room_of(design)
        room = rounded_rectangle(0.8 * width - design.thicken, 0.62 * depth - design.thicken, 0)
        ink = scaled(ink, largest_scale([ink], room))
        mark = finished(ink, design.thicken)
        name = f"the lid's {quoted(design.title)} in {font.name}"
        plain = finished(ink, 0) if design.thicken else mark
        if fault := _fault(design, name, mark, plain, gaps_print=False):
            return Artwork((mark,), font, fault=fault)
        return Artwork(
            (mark,),
            font,
            tuple(Notice("title", text) for text in cautions(name, mark, design.nozzle)),
        )

    return _printable(design, draw, "title")


def _draw_tiles(design: Design) -> Artwork:
    font, thicken = None, 0.0
    if design.marks == "numerals":
        font, thicken = design_font(design), design.thicken
        inks = symbols.numerals(design.values, font)
    else:
        inks = (symbols.strokes if design.marks == "strokes" else symbols.pips)(design.values)
    marks = lay_out(design, inks, thicken)
    notices = list(_font_notices(design, font, marks)) if font else []
    for value, mark, ink in zip(design.values, marks, inks, strict=True):
        name = f"the mark for {value.number}"
        if font:
            name = f"{quoted(value.label or value.number)} in {font.name}"
        plain = finished(scaled(ink, extent(mark)[1] / extent(ink)[1]), 0) if thicken else mark
        if fault := _fault(design, name, mark, plain, gaps_print=design.style != "raised"):
            return Artwork(tuple(marks), font, fault=fault)
        notices += (
            Notice("font" if font else "marks", text)
            for text in cautions(name, mark, design.nozzle)
        )
    return Artwork(tuple(marks), font, tuple(notices))


def _fault(
    design: Design, name: str, mark: Region, plain: Region, *, gaps_print: bool
) -> Fault | None:
    if any(mark.covers(counter) for counter in holes(plain)) or len(holes(mark)) < len(
        holes(plain)
    ):
        return Fault(
            f"thickening {name} by {design.thicken:g} mm closes a counter", 0, is_stroke=False
        )
    return fault_in(name, mark, design.nozzle, gaps_print=gaps_print)


def _font_notices(design: Design, font: Font, marks: list[Region]) -> Iterator[Notice]:
    if font.source and len(font.siblings) > 1 and design.font_index is None:
        others = "; ".join(font.siblings[:12])
        yield Notice(
            "font_index", f"The first font of the file is used. --font-index picks from {others}."
        )
    plain = [
        m for v, m in zip(design.values, marks, strict=True) if not v.label and v.number in range(6)
    ]
    heights = [extent(mark)[1] for mark in plain]
    if heights and min(heights) < 0.85 * max(heights):
        yield Notice(
            "font", f"{font.name} has no lining figures, so its numerals differ in height."
        )


def _printable(design: Design, draw: Callable[[Design], Artwork], field: str) -> Artwork:
    artwork = draw(design)
    if artwork.fault is None:
        return artwork

    def works(change: dict[str, Any]) -> bool:
        try:
            return draw(design.replace(**change)).fault is None
        except DesignError:
            return False

    found = (
        next(filter(works, changes), None)
        for changes in _remedies(design, artwork.fault, artwork.font)
    )
    flags = [
        " ".join(f"--{k.replace('_', '-')} {v}" for k, v in change.items())
        for change in found
        if change
    ]
    other = "a shorter title or another font" if field == "title" else "another font"
    remedy = " or ".join(flags) or (other if artwork.font else "fewer marks or a finer nozzle")
    raise DesignError(f"{field}: {artwork.fault.cause}. Use {remedy}.", field)


def _remedies(design: Design, fault: Fault, font: Font | None) -> Iterator[list[dict[str, Any]]]:
    """For each kind of remedy, the changes to try, mildest first."""
    if font and fault.is_stroke:
        more = design.thicken + design.nozzle - fault.width
        yield [{"thicken": math.ceil(more * 20 + step) / 20} for step in (0, 1, 2, 4)]
    elif font and design.thicken:
        yield [{"thicken": round(design.thicken * part, 2)} for part in (0.75, 0.5, 0.25, 0)]
    if font:
        weights = (500, 700, 900) if fault.is_stroke else (600, 500, 400)
        yield [{"weight": weight} for weight in weights if weight != font.weight]
    growth = min(design.nozzle / max(fault.width, 0.01), 3) if fault.width else 1.3
    sizes = [math.ceil(design.size * growth * more) for more in (1, 1.1, 1.3, 1.7, 2.5)]
    yield [{"size": size} | ({"mark_size": "auto"} if design.mark_size else {}) for size in sizes]
    if not fault.is_stroke and design.style != "raised":
        yield [{"style": "raised"}]
