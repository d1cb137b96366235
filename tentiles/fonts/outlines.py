"""The ink of a text as polygons: shaped by HarfBuzz, drawn by fontTools, overlaps merged."""

import math
import unicodedata
from typing import Any

import numpy as np
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from manifold3d import CrossSection

from ..errors import DesignError, quoted
from ..geometry.regions import Region, from_section
from .load import Font, damage_named

_FLATNESS = 1e-4  # of the em
_MOST_POINTS = 50_000


class _PolygonPen(BasePen):
    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.skipMissingComponents = False
        self.contours: list[list[Any]] = []

    def _moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *points: Any) -> None:
        control = np.array([self._getCurrentPoint(), *points])
        bend = np.linalg.norm(np.diff(control, 2, axis=0), axis=1).max()
        steps = min(100, max(1, math.ceil(math.sqrt(0.75 * bend / _FLATNESS))))
        t = np.linspace(0, 1, steps + 1)[1:, None]
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        self.contours[-1].extend((weights @ control).tolist())


def outlines(font: Font, texts: list[str], field: str = "font") -> list[Region]:
    """The ink of each text, in ems, with lining figures where the font has them."""
    location = {"wght": font.weight} if font.typeface.is_variable else {}
    shaper = hb.Font(hb.Face(hb.Blob(font.data), font.typeface.index))
    shaper.set_variations(location)
    with damage_named(font.typeface.path):
        tables = font.tables()
        glyphs = tables.getGlyphSet(location=location or None)
        em = tables["head"].unitsPerEm
        inks = []
        for text in texts:
            pen = _PolygonPen(glyphs)
            for glyph, x, y in _shaped(shaper, text, font, field):
                placed = TransformPen(pen, (1 / em, 0, 0, 1 / em, x / em, y / em))
                glyphs[tables.getGlyphName(glyph)].draw(placed)
            inks.append(_filled(pen.contours, text, font, field))
    return inks


def _shaped(shaper: Any, text: str, font: Font, field: str) -> list[tuple[int, int, int]]:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.language = "und"  # not the computer's locale, which would change the glyphs
    hb.shape(shaper, buffer, {"lnum": True, "onum": False})
    placed = []
    x = 0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if info.codepoint == 0:
            missing = next((c for c in text if not shaper.get_nominal_glyph(ord(c))), text[0])
            name = f"U+{ord(missing):04X} {unicodedata.name(missing, '')}".strip()
            raise DesignError(
                f"{field}: {font.name} has no glyph for {quoted(missing)} ({name}). "
                "Use a font that has it, or other text.",
                field,
            )
        placed.append((info.codepoint, x + position.x_offset, position.y_offset))
        x += position.x_advance
    return placed


def _filled(contours: list[list[Any]], text: str, font: Font, field: str) -> Region:
    if sum(map(len, contours)) > _MOST_POINTS:
        raise DesignError(
            f"{field}: {quoted(text)} is too intricate in {font.name}. Use a plainer font.", field
        )
    polygons = [np.array(contour, dtype=float) for contour in contours if len(contour) > 2]
    ink = from_section(CrossSection.non_zero(polygons))
    if ink.is_empty:
        raise DesignError(
            f"{field}: {font.name} has no outline for {quoted(text)}: "
            "it is blank, a bitmap or a colour picture. Use another font, or other text.",
            field,
        )
    return ink
