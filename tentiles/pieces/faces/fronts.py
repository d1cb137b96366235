"""The marks on the front of each value's tiles."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
import shapely

from ...design.design import Design
from ...design.icons import icon_paths
from ...design.shown import Shown, values_showing
from ...design.styles import STYLES
from ...design.values import Value, words_of
from ...errors import DesignError, Notice, quoted
from ...geometry.regions import Region, extent
from ...ink.fonts.load import Font
from . import symbols
from .corner import corners_of
from .drawing import Drawing
from .face import SAME, are_alike, blank_face
from .layout import lay_out
from .lettering import lettering_of
from .marks import Mark
from .pictures import cut_notices, icon_inks, picture_name

_MARK_HEIGHT = 0.55  # of the tile's side
_ICON_HEIGHT = 0.7  # a picture has finer detail
_MOST_FONTS_NAMED = 12


def draw_fronts(design: Design) -> Drawing:
    """One region for each of the design's values, in their order."""
    corners = corners_of(design, blank_face(design))
    texts = _texts(design, corners.area)
    middles = texts | _counts(design, corners.area) | _icons(design, corners.area)
    marks = []
    fronts = {}
    for value in design.values:
        own = [middles[value]] if value in middles else []
        if value in corners.numerals:
            own = [middles[value].moved(0, corners.rise), corners.numerals[value]]
        marks += own
        fronts[value] = _together(own)
    _require_distinct(design, fronts, middles)
    pictures = icon_paths(design.values, design.icons).values()
    return Drawing(
        regions=tuple(fronts.values()),
        marks=tuple(marks),
        style=STYLES[design.style],
        notices=(*_font_notices(design, texts), *cut_notices(pictures, "icons")),
    )


def _texts(design: Design, area: Region) -> dict[Value, Mark]:
    values = values_showing(design, Shown.NUMERAL, Shown.LABEL)
    if not values:
        return {}
    lettering = lettering_of(design)
    font = lettering.font
    inks = lay_out(design, symbols.numerals(values, lettering), area, _MARK_HEIGHT, design.thicken)
    return {
        value: Mark.of(f"{quoted(value.text)} in {font.name}", "font", ink, design.thicken, font)
        for value, ink in zip(values, inks, strict=True)
    }


def _counts(design: Design, area: Region) -> dict[Value, Mark]:
    values = values_showing(design, Shown.COUNT)
    if not values:
        return {}
    inks = lay_out(design, symbols.COUNTED[design.marks](values), area, _MARK_HEIGHT, 0)
    return {
        value: Mark.of(f"the mark for {value.number}", "marks", ink)
        for value, ink in zip(values, inks, strict=True)
    }


def _icons(design: Design, area: Region) -> dict[Value, Mark]:
    paths = icon_paths(design.values, design.icons)
    if not paths:
        return {}
    inks = lay_out(design, icon_inks(list(paths.values())), area, _ICON_HEIGHT, design.thicken)
    return {
        value: Mark.of(picture_name(path), "icons", ink, design.thicken)
        for (value, path), ink in zip(paths.items(), inks, strict=True)
    }


def _together(marks: list[Mark]) -> Region:
    polygons = shapely.get_parts([mark.region for mark in marks])
    return shapely.MultiPolygon(list(polygons))


def _require_distinct(
    design: Design, fronts: Mapping[Value, Region], middles: Mapping[Value, Mark]
) -> None:
    """Refuse two values that nobody could tell apart."""
    bounds = {value: np.array(fronts[value].bounds) for value in middles}
    for one, other in combinations(middles, 2):
        are_as_large = np.abs(bounds[one] - bounds[other]).max() <= 2 * SAME
        if not (are_as_large and are_alike(fronts[one], fronts[other])):
            continue
        words = words_of(design.values)
        cause = f"the tiles {words[one]} and {words[other]} would look the same"
        field = middles[other].field
        remedy = {
            "font": "Use another font or other labels",
            "marks": "Use numerals, which show labels",
            "icons": "Use a different picture for each",
        }[field]
        raise DesignError(f"{field}: {cause}. {remedy}.", field)


def _font_notices(design: Design, texts: Mapping[Value, Mark]) -> Iterator[Notice]:
    font: Font | None = next((mark.font for mark in texts.values()), None)
    if font is None:
        return
    if font.source and len(font.siblings) > 1 and design.font_index is None:
        others = "; ".join(font.siblings[:_MOST_FONTS_NAMED])
        text = f"The first font of the file is used. --font-index picks from {others}."
        yield Notice("font_index", text)
    heights = [
        extent(mark.region)[1]
        for value, mark in texts.items()
        if not value.label and value.number <= 5  # higher ones may be underlined
    ]
    if heights and min(heights) < 0.85 * max(heights):
        text = f"{font.name} has no lining figures, so its numerals differ in height."
        yield Notice("font", text)
