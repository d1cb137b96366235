"""The fronts or the backs of a whole set, drawn and not yet judged against the nozzle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np
import shapely

from ...errors import Message, curable, in_row
from ...geometry.regions import SAME, Region, are_alike, extent, middle_of
from ..elements import Count, Picture, Place, Pocket, Text
from ..piece import Piece
from ..stack import Side
from .inks import Pen, picture_notices
from .layout import face_marks
from .marks import Mark

_POCKET_SIDES = 64
_MOST_FONTS_NAMED = 12
_NEVER_UNDERLINED = ("0", "1", "2", "3", "4", "5")


@dataclass(frozen=True)
class Drawing:
    """One side of some pieces."""

    regions: Mapping[str, Region]  # by the name of the piece
    marks: Sequence[Mark]  # what those are made of
    notices: Sequence[Message] = ()


def draw_side(pieces: Sequence[Piece], side: Side, pen: Pen) -> Drawing:
    """One side of each piece. Each distinct face is drawn once."""
    regions = {}
    by_blank = defaultdict(list)
    for piece in pieces:
        match piece.face(side).elements:
            case [Pocket(diameter=diameter)]:
                regions[piece.name] = _pocket(piece, diameter)
            case _:
                by_blank[piece.blank].append(piece)
    marks: list[Mark] = []
    for blank, alike in by_blank.items():
        faces = face_marks(blank, side, [piece.face(side).elements for piece in alike], pen)
        for piece, face in zip(alike, faces, strict=True):
            polygons = shapely.get_parts([mark.region for mark in face])
            regions[piece.name] = shapely.MultiPolygon(list(polygons))
        marks += {mark.element: mark for mark in chain(*faces)}.values()
    elements = dict.fromkeys(mark.element for mark in marks)
    of_fronts = marks if side is Side.FRONT else []
    return Drawing(
        regions, marks, [*_font_notices(of_fronts, pen), *picture_notices(elements, pen)]
    )


def _pocket(piece: Piece, diameter: float) -> Region:
    area = piece.area(Side.BACK)
    middle = (0, 0) if area.is_empty else middle_of(area)
    pocket = shapely.Point(middle).buffer(diameter / 2, quad_segs=_POCKET_SIDES // 4)
    if not area.buffer(SAME).covers(pocket):
        cause = "its pocket leaves too thin a wall in this piece"
        raise curable("magnet", cause, "Use a larger size, or a smaller magnet")
    return pocket


def require_distinct(pieces: Sequence[Piece], fronts: Mapping[str, Region]) -> None:
    """Refuse two pieces that are meant to differ, and that nobody could tell apart."""
    marked = list({own.front.elements: own for own in pieces if own.front.elements}.values())
    bounds = {piece.name: np.array(fronts[piece.name].bounds) for piece in marked}
    for one, other in combinations(marked, 2):
        are_as_large = np.abs(bounds[one.name] - bounds[other.name]).max() <= 2 * SAME
        if not (are_as_large and are_alike(fronts[one.name], fronts[other.name])):
            continue
        element = other.front.elements[0]
        remedy = "Use another font or other labels"
        if isinstance(element, Count):
            remedy = "Use numerals, which show labels"
        if isinstance(element, Picture):
            remedy = "Use a different picture for each"
        with in_row(element.row):
            raise curable(element.field, f"{one.name} and {other.name} would look the same", remedy)


def _font_notices(marks: Sequence[Mark], pen: Pen) -> Iterator[Message]:
    heights = {
        mark.element.text: extent(mark.region)[1]
        for mark in marks
        if isinstance(mark.element, Text)
        and mark.element.place is not Place.CORNER
        and not mark.element.has_own_size
    }
    if not heights:
        return
    font = pen.font
    if font.source and len(font.siblings) > 1 and pen.font_index is None:
        others = "; ".join(font.siblings[:_MOST_FONTS_NAMED])
        text = "The first font of the file is used."
        yield Message(text, f"--font-index picks from {others}.", f"It has {others}.", "font_index")
    figures = [heights[text] for text in _NEVER_UNDERLINED if text in heights]
    if figures and min(figures) < 0.85 * max(figures):
        text = f"{font.name} has no lining figures, so its numerals differ in height."
        yield Message(text, field="font")
