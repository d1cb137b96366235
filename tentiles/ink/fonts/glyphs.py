"""An open font: it shapes text with HarfBuzz, draws with fontTools, and knows its false glyphs."""

import math
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeAlias

import numpy as np
import shapely
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from manifold3d import CrossSection

from ...geometry.regions import Region, from_section
from .load import Font
from .runs import Run

_FEATURES = {"lnum": True, "onum": False}  # lining figures
_NOT_DEFINED = 0  # the glyph for a character that a font lacks
# Letters and symbols by their category, but blank by design: Hangul fillers and a Braille cell.
_BLANK_BY_DESIGN = "\u115f\u1160\u3164\uffa0\u2800"
_TELLS_OF_PEN_PATHS = "HNTXZ42S"  # the quickest to draw first
_LEAST_CAPITAL = 0.3  # ems; anything lower is a symbol in the place of the H
_COLOUR_SAMPLE = 40  # glyphs
Contour: TypeAlias = list[Any]  # points, in ems

_FLATNESS = 1e-4  # of the em
_SHORTEST_LINE = 0.4  # ems, there and back
_NO_WIDTH = 1e-5  # ems
_LEAST_UNCANCELLED = 0.8  # of a contour's ink


@dataclass(frozen=True)
class ShapedGlyph:
    """A glyph as the shaper set it, in the font's units."""

    number: int
    cluster: int  # where its letter, with any accents, starts in the text
    x_offset: int
    y_offset: int
    advance: int


def is_visible(character: str) -> bool:
    """Whether a character is a letter, number, punctuation mark or symbol that needs ink."""
    return unicodedata.category(character)[0] in "LNPS" and character not in _BLANK_BY_DESIGN


class Glyphs:
    """The glyphs of one font. A single-line font is refused: it has no ink to model."""

    def __init__(self, font: Font) -> None:
        self.font = font
        self._shaper = hb.Font(hb.Face(hb.Blob(font.data), font.typeface.index))
        self._shaper.set_variations(font.axes)
        with font.file.damage_named():
            self._tables = font.tables()
            self._glyph_set = self._tables.getGlyphSet(location=font.axes or None)
            self.em: int = self._tables["head"].unitsPerEm
            if not self.em:
                raise ValueError("its em has no size")
        if self._is_single_line():
            raise font.file.refusal(
                "is a single-line font, made for pens and engravers: its strokes have no width. "
                "Use its outline version, or another font."
            )

    @cached_property
    def capital_height(self) -> float | None:
        """The height of the font's H in ems, if it has one."""
        number = self._shaper.get_nominal_glyph(ord("H"))
        extents = self._shaper.get_glyph_extents(number) if number else None
        if extents is None or extents.y_bearing < _LEAST_CAPITAL * self.em:
            return None
        return float(extents.y_bearing / self.em)

    def shape(self, text: str, run: Run) -> list[ShapedGlyph]:
        """A run's glyphs from left to right. The rest of the text decides how letters join."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)), run.start, run.end - run.start)
        buffer.direction = "rtl" if run.is_right_to_left else "ltr"
        if run.script:
            buffer.script = run.script
        buffer.language = "und"  # not the computer's locale, which would change the glyphs
        buffer.guess_segment_properties()
        hb.shape(self._shaper, buffer, _FEATURES)
        return [
            ShapedGlyph(info.codepoint, info.cluster, at.x_offset, at.y_offset, at.x_advance)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def contours(self, number: int, size: float = 1, x: float = 0, y: float = 0) -> list[Contour]:
        """A glyph's contours with an em of `size`, and its origin at `x` and `y`."""
        scale = size / self.em
        pen = PolygonPen(self._glyph_set)
        with self.font.file.damage_named():
            name = self._tables.getGlyphName(number)
            self._glyph_set[name].draw(TransformPen(pen, (scale, 0, 0, scale, x, y)))
        if name == "zero" and self.font.has_plain_zero and len(pen.contours) == 3:
            return _unslashed(pen.contours, self.contours(self._shaper.get_nominal_glyph(ord("O"))))
        return pen.contours

    def why_lacking(self, characters: str, numbers: list[int]) -> str | None:
        """What the font has in place of one cluster's outlines, or None if it has them."""
        if _NOT_DEFINED in numbers:
            return "no glyph"
        if any(map(self._is_placeholder, numbers)):
            return "only a colour picture, and no outline,"
        if self._is_left_blank(characters, numbers):
            return "no outline"
        return None

    def _is_left_blank(self, characters: str, numbers: list[int]) -> bool:
        """A ligature may leave one letter's place empty, so the letter's own glyph decides."""
        if not is_visible(characters[0]) or any(map(self._has_ink, numbers)):
            return False
        nominal = self._shaper.get_nominal_glyph(ord(characters[0]))
        return not (nominal and self._has_ink(nominal))

    def _has_ink(self, number: int) -> bool:
        if self._is_in_colour(number):  # HarfBuzz would measure the picture
            return not filled(self.contours(number)).is_empty
        extents = self._shaper.get_glyph_extents(number)
        return bool(extents and extents.width and extents.height)

    def _is_single_line(self) -> bool:
        numbers = [self._shaper.get_nominal_glyph(ord(letter)) for letter in _TELLS_OF_PEN_PATHS]
        sample = [number for number in numbers if number]
        sound = 0
        for number in sample:
            if not any(map(_is_pen_path, self.contours(number))):
                sound += 1
            if sound > len(sample) / 2:
                return False
        return bool(sample)

    def _is_in_colour(self, number: int) -> bool:
        tables = self._shaper.face
        return bool(
            tables.get_glyph_color_layers(number)
            or tables.glyph_has_color_paint(number)
            or len(tables.get_glyph_color_svg(number))
        )

    def _is_placeholder(self, number: int) -> bool:
        return self._is_in_colour(number) and self._has_placeholders

    @cached_property
    def _has_placeholders(self) -> bool:
        """Whether most colour glyphs have no plain drawing: nothing, a block, or all one shape.

        One glyph cannot be judged alone, since a true I is a block.
        """
        coloured = list(filter(self._is_in_colour, range(self._shaper.face.glyph_count)))
        sample = coloured[:: len(coloured) // _COLOUR_SAMPLE + 1]
        inks = [filled(self.contours(number)) for number in sample]
        drawings = Counter(ink.wkb for ink in inks if ink.area < 0.99 * ink.convex_hull.area)
        return len(drawings) <= len(sample) / 2


class PolygonPen(BasePen):
    """A fontTools pen that gathers `contours`, with curves cut into straight pieces."""

    def __init__(self, glyph_set: Any) -> None:
        super().__init__(glyph_set)
        self.skipMissingComponents = False
        self.contours: list[Contour] = []

    def _moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *points: Any) -> None:
        control = np.array([self._getCurrentPoint(), *points])
        bend = np.linalg.norm(np.diff(control, 2, axis=0), axis=1).max()
        steps = min(100, max(1, math.ceil(math.sqrt(0.75 * bend / _FLATNESS))))
        self.contours[-1].extend((_cubic_weights(steps) @ control).tolist())


@cache
def _cubic_weights(steps: int) -> Any:
    """Of a curve's four control points, for each step along it."""
    t = np.linspace(0, 1, steps + 1)[1:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def filled(contours: list[Contour]) -> Region:
    """The ink inside the contours by the non-zero rule, with overlaps merged."""
    polygons = [np.array(contour, dtype=float) for contour in contours if len(contour) > 2]
    return from_section(CrossSection.non_zero(polygons))


def _unslashed(zero: list[Contour], letter_o: list[Contour]) -> list[Contour]:
    """A slashed zero's outline, with the counter of an O in the place of its own two."""
    *halves, outline = sorted(zero, key=lambda contour: shapely.Polygon(contour).area)
    counter = np.array(min(letter_o, key=lambda contour: shapely.Polygon(contour).area))
    points = np.vstack(halves)
    shares = (counter - counter.min(axis=0)) / np.ptp(counter, axis=0)
    return [outline, (points.min(axis=0) + shares * np.ptp(points, axis=0)).tolist()]


def _is_pen_path(contour: Contour) -> bool:
    """Whether a contour is a line for a plotter's pen to follow, and not the edge of some ink.

    Font formats close every contour, so such a line shows in one of two ways. It goes back over
    itself and encloses nothing. Or the way back crosses it, as in an S, and the loops so made
    wind opposite ways, so that their areas cancel. An open 1 closes to a sound triangle, so a font
    is judged as a whole. It cannot be drawn as strokes: no file says if a closing line is meant.
    """
    if len(contour) < 2:
        return False
    ring = shapely.Polygon([*contour, contour[0], contour[0]])
    if ring.length < _SHORTEST_LINE or ring.is_valid:
        return False
    ink_area = filled([contour]).area
    if ink_area < _NO_WIDTH * ring.length:
        return True
    return bool(ring.area < _LEAST_UNCANCELLED * ink_area)
