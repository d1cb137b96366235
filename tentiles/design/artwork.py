"""A design's marks as they will print, or a refusal with remedies that were tried."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..errors import DesignError, Edit, curable, in_row
from ..pieces.elements import Count, Text
from ..pieces.faces.drawing import Drawing
from ..pieces.faces.inks import Pen
from ..pieces.faces.marks import Mark
from ..pieces.faces.printable import Defect
from ..pieces.stack import Side
from .design import Design
from .parameters import PARAMETERS

Draw = Callable[[Design, Pen], Drawing]

# By the parameter that a mark comes from, for when no edit that was tried cures it.
_LAST_RESORTS = {
    "font": "another font",
    "corner_value": "another font, or no corner value",
    "marks": "fewer marks or a finer nozzle",
    "icons": "a plainer picture",
    "back": "a shorter text or a plainer picture",
    "title": "a shorter title or another font",
}


def pen_of(design: Design) -> Pen:
    """What the design's marks are drawn with."""
    return Pen(
        nozzle=design.nozzle,
        thicken=design.thicken,
        mark_size=design.mark_size,
        font_name=design.font,
        weight=design.weight,
        font_index=design.font_index,
        fallback_names=design.fallback_font or (),
    )


def printable(design: Design, pen: Pen, draw: Draw) -> Drawing:
    """What `draw` gives, with all there is to say of its marks; unless one would not print."""
    drawing = draw(design, pen)
    notices = list(drawing.notices)
    for mark in drawing.marks:
        defect = mark.defect(pen.nozzle)
        if defect:
            with in_row(mark.element.row):
                raise _refusal(design, draw, mark, defect)
        notices += mark.notices(pen.nozzle)
    return replace(drawing, notices=list(dict.fromkeys(notices)))


def _refusal(design: Design, draw: Draw, mark: Mark, defect: Defect) -> DesignError:
    """With the mildest edit of each kind that really cures the defect."""

    def works(edit: Edit) -> bool:
        try:
            tried = design.replace(**edit)
            return not any(own.defect(tried.nozzle) for own in draw(tried, pen_of(tried)).marks)
        except DesignError:
            return False

    mildest = (next(filter(works, edits), None) for edits in _kinds(design, mark, defect))
    edits = [edit for edit in mildest if edit]
    blamed = mark.element.field
    remedy = " or ".join(map(_as_flags, edits)) or _LAST_RESORTS[blamed]
    if blamed == "marks" or (blamed == "font" and not design.font):
        blamed = "size"  # the marks are tentiles' own
    return curable(blamed, defect.cause, f"Use {remedy}", *edits)


def _as_flags(edit: Edit) -> str:
    return " ".join(f"{PARAMETERS[name].flag} {value}" for name, value in edit.items())


def _kinds(design: Design, mark: Mark, defect: Defect) -> Iterator[list[Edit]]:
    """For each kind of remedy, the edits to try, mildest first."""
    if not isinstance(mark.element, Count):
        yield _thickenings(design, defect)
    if isinstance(mark.element, Text):
        weights = (500, 700, 900) if defect.is_stroke else (600, 500, 400)
        own_weight = pen_of(design).font.weight
        yield [{"weight": weight} for weight in weights if weight != own_weight]
    yield _enlargements(design, defect)
    if mark.band.side is Side.FRONT and mark.band.has_surround and not defect.is_stroke:
        yield [{"style": "raised"}]


def _thickenings(design: Design, defect: Defect) -> list[Edit]:
    if defect.is_stroke:
        needed = design.thicken + design.nozzle - defect.width
        return [{"thicken": math.ceil(needed * 20 + step) / 20} for step in (0, 1, 2, 4)]
    if design.thicken:
        return [{"thicken": round(design.thicken * share, 2)} for share in (0.75, 0.5, 0.25, 0)]
    return []


def _enlargements(design: Design, defect: Defect) -> list[Edit]:
    growth = 1.3
    if defect.width:
        growth = min(design.nozzle / max(defect.width, 0.01), 3)
    also: Edit = {"mark_size": "auto"} if design.mark_size else {}
    sizes = [math.ceil(design.size * growth * more) for more in (1, 1.1, 1.3, 1.7, 2.5)]
    return [{"size": size, **also} for size in sizes]
