"""A design's marks, ready to model, or a refusal with remedies that were tried."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...design.design import Design
from ...design.values import Value
from ...errors import DesignError, Notice, curable
from ...geometry.regions import Region
from ...ink.fonts.load import Font
from .back import draw_back, pocket
from .drawing import Drawing
from .face import Face, blank_face
from .fronts import draw_fronts
from .marks import Mark
from .printable import Fault
from .remedies import as_flags, working_remedies
from .title import TitleRoom, draw_title

Draw = Callable[[Design], Drawing]
# By the parameter that a mark comes from, for when no edit that was tried cures it.
_LAST_RESORTS = {
    "font": "another font",
    "corner_value": "another font, or no corner value",
    "marks": "fewer marks or a finer nozzle",
    "icons": "a plainer picture",
    "back": "a shorter text or a plainer picture",
    "title": "a shorter title or another font",
}


@dataclass(frozen=True)
class Artwork:
    """Marks in millimetres, the font that they are in, and what to say of them."""

    marks: tuple[Region, ...]
    font: Font | None
    notices: tuple[Notice, ...]


def tile_artwork(design: Design) -> Artwork:
    """One mark for each of the design's values, in their order. A blank's is empty."""
    return _printable(design, draw_fronts)


def tile_faces(design: Design, artwork: Artwork) -> dict[Value, Face]:
    """The face of each of the design's values."""
    blank = blank_face(design)
    marks = zip(design.values, artwork.marks, strict=True)
    return {value: replace(blank, front=mark) for value, mark in marks}


def back_artwork(design: Design) -> Artwork:
    """The one shape that is sunk into every tile. It is empty if the backs are plain."""
    written = design.back
    if written:
        return _printable(design, lambda tried: draw_back(tried, written))
    sunk = pocket(design, design.magnet) if design.magnet else blank_face(design).back
    return Artwork((sunk,), None, ())


def title_artwork(design: Design, room_of: Callable[[Design], TitleRoom]) -> Artwork:
    """The name on a lid. `room_of` gives the lid's free space for a design."""
    return _printable(design, lambda tried: draw_title(tried, room_of(tried)))


def _printable(design: Design, draw: Draw) -> Artwork:
    """What `draw` gives, unless one of its marks has a fault."""
    drawing = draw(design)
    faulty = drawing.first_fault(design.nozzle)
    if faulty:
        raise _refusal(design, draw, *faulty)
    notices = list(drawing.notices)
    for mark in drawing.marks:
        notices += mark.notices(design.nozzle, drawing.style)
    font = next((mark.font for mark in drawing.marks if mark.font), None)
    return Artwork(drawing.regions, font, tuple(dict.fromkeys(notices)))


def _refusal(design: Design, draw: Draw, mark: Mark, fault: Fault) -> DesignError:
    def is_printable(tried: Design) -> bool:
        return draw(tried).first_fault(tried.nozzle) is None

    edits = working_remedies(design, mark, fault, is_printable)
    remedy = " or ".join(map(as_flags, edits)) or _LAST_RESORTS[mark.field]
    blamed = mark.field
    if blamed == "marks" or (blamed == "font" and not design.font):
        blamed = "size"  # the marks are tentiles' own
    return curable(blamed, fault.cause, f"Use {remedy}", *edits)
