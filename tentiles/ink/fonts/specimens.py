"""An installed family's digits as an SVG path, quick enough for a list of all families."""

from dataclasses import dataclass
from functools import cache

import uharfbuzz as hb
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen

from .installed import find_typeface
from .typefaces import BOLD

_HEIGHT = 200
_DIGIT_HEIGHT = 130
_BASELINE = 155
_MARGIN = 20


@dataclass(frozen=True)
class Specimen:
    """For `<svg viewBox="0 0 {width} {height}"><path d="{path}"/></svg>`."""

    path: str  # only SVG's path commands and whole numbers
    width: int
    height: int


@cache
def digits_specimen(family: str, digits: str = "1234567890") -> Specimen:
    """The digits of an installed family, in the style that `--font` picks for it."""
    typeface = find_typeface(family, None)
    font = hb.Font(hb.Face(hb.Blob.from_file_path(typeface.path), typeface.index))
    font.set_variations({"wght": typeface.nearest_weight(BOLD)})
    buffer = hb.Buffer()
    buffer.add_str(digits)
    buffer.language = "und"
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"lnum": True, "onum": False})
    extents = [font.get_glyph_extents(info.codepoint) for info in buffer.glyph_infos]
    tallest = max((extent.y_bearing for extent in extents if extent), default=0)
    scale = _DIGIT_HEIGHT / (tallest if tallest > 0 else font.face.upem)
    pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
    x = float(_MARGIN)
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        placing = (scale, 0, 0, -scale, x + scale * at.x_offset, _BASELINE - scale * at.y_offset)
        font.draw_glyph_with_pen(info.codepoint, TransformPen(pen, placing))
        x += scale * at.x_advance
    return Specimen(pen.getCommands(), round(x) + _MARGIN, _HEIGHT)
