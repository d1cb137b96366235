"""A design's marks as they will print, or a refusal with remedies that were tried."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..errors import DesignError, Edit, Message, curable, in_row, message_of, refused
from ..pieces.elements import Count, Picture, Text
from ..pieces.faces.drawing import Drawing
from ..pieces.faces.inks import Pen, ink_errors
from ..pieces.faces.marks import Mark
from ..pieces.faces.printable import Defect
from ..pieces.piece import Piece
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
    "players": "a shorter text or a plainer picture",
}
_HELPS = {
    "stroke": "A larger size or a heavier font helps.",
    "gap": "A larger size, shorter texts or a lighter font helps.",
}
_HALVINGS = 4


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
        picture_ink=design.picture_ink,
        smallest_speck=design.despeckle,
    )


def printable(design: Design, pen: Pen, draw: Draw) -> Drawing:
    """What `draw` gives, with all there is to say of its marks; unless one would not print."""
    drawing = draw(design, pen)
    for mark in drawing.marks:
        defect = mark.defect(pen.nozzle)
        if defect:
            with in_row(mark.element.row):
                raise _refusal(design, draw, mark, defect)
    return with_cautions(drawing, [mark.cautions(pen.nozzle) for mark in drawing.marks])


def with_cautions(drawing: Drawing, cautions: Sequence[Mapping[str, str]]) -> Drawing:
    """With one notice for each kind of caution. `cautions` are those of each of its marks."""
    by_kind: dict[tuple[str, str], list[str]] = defaultdict(list)
    for mark, own in zip(drawing.marks, cautions, strict=True):
        for kind, text in own.items():
            by_kind[mark.element.field, kind].append(text)
    notices = list(drawing.notices)
    for (field, kind), texts in by_kind.items():
        first, *others = dict.fromkeys(texts)
        if others:
            more = "one more mark" if len(others) == 1 else f"{len(others)} more marks"
            first += f" The same goes for {more}. {_HELPS.get(kind, _HELPS['stroke'])}"
        notices.append(Message(first, field=field))
    return replace(drawing, notices=notices)


def require_pictures(pieces: Sequence[Piece], pen: Pen) -> None:
    """Refuse all the pictures that cannot be used at once."""
    faces = [face for piece in pieces for face in (piece.front, piece.back)]
    pictures = [own for face in faces for own in face.elements if isinstance(own, Picture)]
    errors = ink_errors(pictures, pen).values()
    messages = list({str(error): message_of(error) for error in errors}.values())
    if len(messages) > 1:
        typed = "\n".join(map(str, messages))
        plain = "\n".join(own.on_page for own in messages)
        raise refused(replace(messages[0], text="", typed=typed, plain=plain, remedies=()))
    if messages:
        raise refused(messages[0])


def _refusal(design: Design, draw: Draw, mark: Mark, defect: Defect) -> DesignError:
    """With the mildest edit of each kind that really cures the defect."""

    def works(edit: Edit) -> bool:
        try:
            tried = design.replace(**edit)
            marks = draw(tried, pen_of(tried)).marks
            if "thicken" in edit and defect.is_stroke and any(own.is_joined_up for own in marks):
                return False
            return not any(own.defect(tried.nozzle) for own in marks)
        except DesignError:
            return False

    mildest = (next(filter(works, edits), None) for edits in _kinds(design, mark, defect))
    edits = [_least(design, edit, works) for edit in mildest if edit]
    blamed = mark.element.field
    remedy = " or ".join(map(_as_flags, edits)) or _LAST_RESORTS[blamed]
    if blamed == "marks" or (blamed == "font" and not design.font):
        blamed = "size"  # the marks are tentiles' own
    return curable(blamed, defect.cause, f"Use {remedy}", *edits)


def _least(design: Design, edit: Edit, works: Callable[[Edit], bool]) -> Edit:
    """A larger size, no larger than it needs to be."""
    if "size" not in edit:
        return edit
    too_small = math.floor(design.size)
    enough = int(edit["size"])
    for _ in range(_HALVINGS):
        middle = (too_small + enough) // 2
        if middle == too_small:
            break
        if works({**edit, **_resized(design, middle)}):
            enough = middle
        else:
            too_small = middle
    return {**edit, **_resized(design, enough)}


def _resized(design: Design, size: int) -> Edit:
    if design.depth:
        return {"size": size, "depth": round(design.depth * size / design.size)}
    return {"size": size}


def _as_flags(edit: Edit) -> str:
    return " ".join(f"{PARAMETERS[name].flag} {value}" for name, value in edit.items())


def _kinds(design: Design, mark: Mark, defect: Defect) -> Iterator[list[Edit]]:
    """For each kind of remedy, the edits to try, mildest first."""
    if defect.speck and isinstance(mark.element, Picture):
        yield [{"despeckle": math.ceil(defect.speck * 10 + 0.5) / 10}]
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
    return [{**_resized(design, size), **also} for size in sizes]
