"""The fronts or the backs of a whole set, drawn and not yet judged against the nozzle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np
import shapely

from ...errors import Message, curable, in_row
from ...geometry.regions import SAME, Region, are_alike, extent
from ..elements import Count, Element, Picture, Place, Pocket, Text
from ..piece import Piece
from .inks import Pen, cut_notices
from .layout import back_mark, front_marks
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


def draw_fronts(pieces: Sequence[Piece], pen: Pen) -> Drawing:
    """Refuses two pieces that nobody could tell apart."""
    by_blank = defaultdict(list)
    for piece in pieces:
        by_blank[piece.blank].append(piece)
    regions = {}
    marks: list[Mark] = []
    for blank, alike in by_blank.items():
        fronts = front_marks(blank, [piece.front.elements for piece in alike], pen)
        for piece, front in zip(alike, fronts, strict=True):
            polygons = shapely.get_parts([mark.region for mark in front])
            regions[piece.name] = shapely.MultiPolygon(list(polygons))
        marks += chain(*fronts)
        _require_distinct(alike, regions)
    elements = [mark.element for mark in marks]
    return Drawing(regions, marks, [*_font_notices(marks, pen), *cut_notices(elements, pen)])


def draw_backs(pieces: Sequence[Piece], pen: Pen) -> Drawing:
    """A back has one element at most. Each distinct one is drawn once."""
    regions = {}
    marks: dict[tuple[Piece, Element], Mark] = {}
    for piece in pieces:
        match piece.back.elements:
            case []:
                regions[piece.name] = shapely.MultiPolygon()
            case [Pocket(diameter=diameter)]:
                pocket = shapely.Point(0, 0).buffer(diameter / 2, quad_segs=_POCKET_SIDES // 4)
                regions[piece.name] = pocket
            case [element]:
                if (piece.blank, element) not in marks:
                    marks[piece.blank, element] = back_mark(piece.blank, element, pen)
                regions[piece.name] = marks[piece.blank, element].region
    notices = cut_notices([element for _, element in marks], pen)
    return Drawing(regions, list(marks.values()), list(notices))


def _require_distinct(pieces: Sequence[Piece], fronts: Mapping[str, Region]) -> None:
    marked = [piece for piece in pieces if piece.front.elements]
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
        if isinstance(mark.element, Text) and mark.element.place is not Place.CORNER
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
