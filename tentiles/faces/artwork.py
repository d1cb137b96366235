"""A design's marks, ready to model, or a refusal with remedies that were tried."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ..design.design import Design
from ..design.sets import Value
from ..design.styles import STYLES
from ..errors import Notice, curable, quoted
from ..fonts.load import Font
from ..geometry.regions import Region, centred, extent, holes, rounded_rectangle, scaled
from . import symbols
from .face import Face, blank_face
from .layout import finished, largest_scale, lay_out
from .lettering import lettering_of
from .printable import Fault, cautions, fault_in
from .remedies import as_flags, working_remedies

_MOST_FONTS_NAMED = 12


@dataclass(frozen=True)
class Artwork:
    """Marks in millimetres, the font that they are in, and what to say of them."""

    marks: tuple[Region, ...]
    font: Font | None
    notices: tuple[Notice, ...] = ()
    fault: Fault | None = None


def tile_artwork(design: Design) -> Artwork:
    """One mark for each of the design's values, in their order."""
    is_own_font = design.marks == "numerals" and design.font
    return _printable(design, _draw_tiles, blamed="font" if is_own_font else "size")


def tile_faces(design: Design, artwork: Artwork) -> dict[Value, Face]:
    """The face of each of the design's values."""
    blank = blank_face(design)
    marks = zip(design.values, artwork.marks, strict=True)
    return {value: replace(blank, front=mark) for value, mark in marks}


def title_artwork(design: Design, room_of: Callable[[Design], tuple[float, float]]) -> Artwork:
    """The name on a lid. `room_of` gives the lid's free width and depth for a design."""
    return _printable(design, lambda tried: _draw_title(tried, *room_of(tried)), blamed="title")


def _draw_title(design: Design, width: float, depth: float) -> Artwork:
    lettering = lettering_of(design)
    font = lettering.font
    ink = centred(lettering.inks([design.title], "title")[0])
    room = rounded_rectangle(0.8 * width - design.thicken, 0.62 * depth - design.thicken, 0)
    ink = scaled(ink, largest_scale([ink], room))
    mark = finished(ink, design.thicken)
    name = f"the lid's {quoted(design.title)} in {font.name}"
    unthickened = finished(ink, 0) if design.thicken else mark
    fault = _fault(design, name, mark, unthickened, gaps_print=False)
    if fault:
        return Artwork((mark,), font, fault=fault)
    notices = [Notice("title", text) for text in cautions(name, mark, design.nozzle)]
    return Artwork((mark,), font, tuple(notices))


def _draw_tiles(design: Design) -> Artwork:
    font = None
    thicken = 0.0
    if design.marks == "numerals":
        lettering = lettering_of(design)
        font = lettering.font
        thicken = design.thicken
        inks = symbols.numerals(design.values, lettering)
    else:
        inks = symbols.COUNTED[design.marks](design.values)
    marks = lay_out(design, inks, thicken)
    notices = list(_font_notices(design, font, marks)) if font else []
    gaps_print = STYLES[design.style].has_surround
    for value, mark, ink in zip(design.values, marks, inks, strict=True):
        name = _name_of_mark(value, font)
        unthickened = mark
        if thicken:
            unthickened = finished(scaled(ink, extent(mark)[1] / extent(ink)[1]), 0)
        fault = _fault(design, name, mark, unthickened, gaps_print=gaps_print)
        if fault:
            return Artwork(tuple(marks), font, fault=fault)
        for text in cautions(name, mark, design.nozzle):
            notices.append(Notice("font" if font else "marks", text))
    return Artwork(tuple(marks), font, tuple(notices))


def _name_of_mark(value: Value, font: Font | None) -> str:
    if font:
        return f"{quoted(value.label or value.number)} in {font.name}"
    return f"the mark for {value.number}"


def _fault(
    design: Design, name: str, mark: Region, unthickened: Region, *, gaps_print: bool
) -> Fault | None:
    counters = holes(unthickened)
    if len(holes(mark)) < len(counters) or any(mark.covers(counter) for counter in counters):
        cause = f"thickening {name} by {design.thicken:g} mm closes a counter"
        return Fault(cause, 0, is_stroke=False)
    return fault_in(name, mark, design.nozzle, gaps_print=gaps_print)


def _font_notices(design: Design, font: Font, marks: list[Region]) -> Iterator[Notice]:
    if font.source and len(font.siblings) > 1 and design.font_index is None:
        others = "; ".join(font.siblings[:_MOST_FONTS_NAMED])
        text = f"The first font of the file is used. --font-index picks from {others}."
        yield Notice("font_index", text)
    heights = [
        extent(mark)[1]
        for value, mark in zip(design.values, marks, strict=True)
        if not value.label and value.number <= 5  # higher ones may be underlined
    ]
    if heights and min(heights) < 0.85 * max(heights):
        text = f"{font.name} has no lining figures, so its numerals differ in height."
        yield Notice("font", text)


def _printable(design: Design, draw: Callable[[Design], Artwork], blamed: str) -> Artwork:
    """What `draw` gives; or, if that has a fault, a refusal of the parameter `blamed`."""
    artwork = draw(design)
    if artwork.fault is None:
        return artwork
    edits = working_remedies(design, artwork.fault, artwork.font, lambda own: not draw(own).fault)
    if edits:
        remedy = " or ".join(map(as_flags, edits))
    elif blamed == "title":
        remedy = "a shorter title or another font"
    elif artwork.font:
        remedy = "another font"
    else:
        remedy = "fewer marks or a finer nozzle"
    raise curable(blamed, f"{artwork.fault.cause}. Use {remedy}.", *edits)
