"""The ink of a text as polygons."""

from collections.abc import Sequence

import shapely

from ...errors import quoted, refusal
from ...geometry.regions import Region
from .contours import Contour, filled
from .glyphs import Glyphs
from .line import Line, set_line
from .load import Font
from .missing import refusal_for

_MOST_POINTS = 50_000


def outlines(
    font: Font, texts: Sequence[str], field: str = "font", fallbacks: Sequence[Font] = ()
) -> list[Region]:
    """The ink of each text in ems of `font`, from x = 0 on the baseline y = 0.

    Figures are lining ones where the font has them. A cluster that `font` lacks comes from the
    first of `fallbacks` that has all of it. If none has, the refusal names the parameter `field`.
    """
    fonts = [Glyphs(one) for one in (font, *fallbacks)]
    lines = [set_line(text, fonts) for text in texts]
    lacking = [cluster for line in lines for cluster in line.lacking]
    if lacking:
        raise refusal_for(lacking, fonts, field)
    return [_ink(line, text, fonts[0], field) for line, text in zip(lines, texts, strict=True)]


def has_all_of(font: Font, texts: Sequence[str]) -> bool:
    """Whether a font has every character of these texts."""
    fonts = [Glyphs(font)]
    return not any(set_line(text, fonts).lacking for text in texts)


def _ink(line: Line, text: str, main: Glyphs, field: str) -> Region:
    by_font = _contours_by_font(line, main)
    points = sum(len(contour) for contours in by_font for contour in contours)
    if points > _MOST_POINTS:
        raise refusal(
            field, f"{quoted(text)} is too intricate in {main.font.name}. Use a plainer font."
        )
    # Each font is filled alone: TrueType and CFF contours wind opposite ways, and would cancel.
    inks = [filled(contours) for contours in by_font]
    ink = inks[0] if len(inks) == 1 else shapely.union_all(inks)
    if ink.is_empty:
        raise refusal(
            field,
            f"{main.font.name} has no outline for {quoted(text)}: it is blank. "
            "Use another font, or other text.",
        )
    return ink


def _contours_by_font(line: Line, main: Glyphs) -> list[list[Contour]]:
    by_font: dict[Glyphs, list[Contour]] = {}
    left = 0.0  # ems
    for stretch in line.stretches:
        glyphs = stretch.glyphs
        size = _matching_size(glyphs, main)
        contours = by_font.setdefault(glyphs, [])
        advanced = 0  # the font's units
        for glyph in stretch.shaped:
            x = left + size * (advanced + glyph.x_offset) / glyphs.em
            y = size * glyph.y_offset / glyphs.em
            contours += glyphs.contours(glyph.number, size, x, y)
            advanced += glyph.advance
        left += size * advanced / glyphs.em
    return list(by_font.values())


def _matching_size(glyphs: Glyphs, main: Glyphs) -> float:
    """The em that makes a font's capitals as tall as the main font's; the same em without any."""
    if glyphs.capital_height and main.capital_height:
        return main.capital_height / glyphs.capital_height
    return 1
