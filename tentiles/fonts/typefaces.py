"""What a font file says of the typefaces in it: names, weights and coverage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uharfbuzz as hb

BOLD = 700
_MOST_IN_A_FILE = 256
_OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
_BITMAP_TABLES = ("CBDT", "sbix")
_NORMAL_WIDTH = 100
_SLANT_ODDNESS = 1000  # more than any width's


@dataclass(frozen=True)
class Typeface:
    """One style of a family, and where it lies. A collection file holds several."""

    path: Path
    index: int
    family: str
    style: str
    aliases: tuple[str, ...]  # names that mean this one typeface
    old_family: str  # the family as programs with only four styles know it
    weights: tuple[int, int]  # a range for a variable font, else one weight twice
    oddness: float  # 0 for upright and of normal width
    has_outlines: bool
    has_digits: bool

    @property
    def is_variable(self) -> bool:
        """Whether it can be drawn at any weight in a range."""
        return self.weights[0] != self.weights[1]

    @property
    def weights_text(self) -> str:
        """Its weights for a message: `700`, or `100-900`."""
        lightest, heaviest = self.weights
        if self.is_variable:
            return f"{lightest}-{heaviest}"
        return str(lightest)

    def nearest_weight(self, weight: int) -> int:
        """The weight it has that is nearest to `weight`."""
        lightest, heaviest = self.weights
        return min(max(weight, lightest), heaviest)


def typefaces_in(blob: Any, path: Path) -> list[Typeface]:
    """The typefaces of an uncompressed font file; none if it is not one."""
    count = min(hb.Face(blob).count, _MOST_IN_A_FILE)
    return [_describe(hb.Face(blob, index), path, index) for index in range(count)]


def _describe(tables: Any, path: Path, index: int) -> Typeface:
    def name(number: int) -> str:
        return tables.get_name(number) or ""

    names = hb.OTNameIdPredefined
    font = hb.Font(tables)
    old_family = name(names.FONT_FAMILY)
    family = name(names.TYPOGRAPHIC_FAMILY) or old_family or path.stem
    style = name(names.TYPOGRAPHIC_SUBFAMILY) or name(names.FONT_SUBFAMILY)
    return Typeface(
        path=path,
        index=index,
        family=family,
        style=style,
        aliases=(f"{family} {style}", name(names.FULL_NAME), name(names.POSTSCRIPT_NAME)),
        old_family=old_family,
        weights=_weights(font),
        oddness=_oddness(font, style),
        has_outlines=_has_outlines(tables),
        has_digits=all(font.get_nominal_glyph(ord(digit)) for digit in "0123456789"),
    )


def _weights(font: Any) -> tuple[int, int]:
    for axis in font.face.axis_infos:
        if axis.tag == "wght":
            return round(axis.min_value), round(axis.max_value)
    weight = round(font.get_style_value(hb.StyleTag.WEIGHT))
    return weight, weight


def _oddness(font: Any, style: str) -> float:
    oddness: float = abs(font.get_style_value(hb.StyleTag.WIDTH) - _NORMAL_WIDTH)
    is_named_slanted = "italic" in style.lower() or "obli" in style.lower()
    if is_named_slanted or font.get_style_value(hb.StyleTag.ITALIC):
        oddness += _SLANT_ODDNESS
    return oddness


def _has_outlines(tables: Any) -> bool:
    if any(len(tables.reference_table(tag)) for tag in _BITMAP_TABLES):
        return False
    # Some bitmap fonts carry an outline table of a few bytes, with nothing in it.
    return any(len(tables.reference_table(tag)) > 4 for tag in _OUTLINE_TABLES)
