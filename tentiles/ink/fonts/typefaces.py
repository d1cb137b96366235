"""What a font file says of the typefaces in it: names, weights and coverage."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uharfbuzz as hb

BOLD = 700
_MOST_IN_A_FILE = 256
_OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
_BITMAP_TABLES = ("CBDT", "sbix")
_NAMES_TO_FIND_BY = (
    hb.OTNameIdPredefined.FONT_FAMILY,
    hb.OTNameIdPredefined.FULL_NAME,
    hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY,
    hb.OTNameIdPredefined.WWS_FAMILY,
)
_NORMAL_WIDTH = 100
_SLANT_ODDNESS = 1000  # more than any width's


def plain_name(name: str) -> str:
    """A font's name as it is compared: without case, spaces and hyphens."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class NamedStyle:
    """A setting of a variable font's axes that the font names, such as "Bold Italic"."""

    name: str
    axes: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Typeface:
    """One style of a family, and where it lies. A collection file holds several."""

    path: Path
    index: int
    family: str
    style: str
    aliases: tuple[str, ...]  # names that mean this one typeface
    old_family: str  # the family as programs with only four styles know it
    other_names: tuple[str, ...]  # family and full names, in every language that the file has
    named_styles: tuple[NamedStyle, ...]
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

    def style_called(self, name: str) -> NamedStyle | None:
        """The named style that a name such as "Inter Bold" asks for, if it asks for one."""
        wanted = plain_name(name)
        for style in self.named_styles:
            if plain_name(self.family + style.name) == wanted:
                return style
        return None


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
        other_names=_other_names(tables),
        named_styles=_named_styles(tables, style),
        weights=_weights(font),
        oddness=_oddness(font, style),
        has_outlines=_has_outlines(tables),
        has_digits=all(font.get_nominal_glyph(ord(digit)) for digit in "0123456789"),
    )


def _other_names(tables: Any) -> tuple[str, ...]:
    names = [
        tables.get_name(number, language)
        for number, language in tables.list_names()
        if number in _NAMES_TO_FIND_BY
    ]
    return tuple(dict.fromkeys(filter(None, names)))


def _named_styles(tables: Any, default_style: str) -> tuple[NamedStyle, ...]:
    axes = tables.axis_infos
    if not axes:
        return ()
    tags = [axis.tag for axis in axes]
    styles = []
    for instance in tables.named_instances:
        name = tables.get_name(instance.subfamily_name_id)
        if name:
            styles.append(NamedStyle(name, tuple(zip(tags, instance.design_coords, strict=False))))
    if default_style:
        defaults = tuple((axis.tag, axis.default_value) for axis in axes)
        styles.append(NamedStyle(default_style, defaults))
    return tuple(styles)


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
