"""What a font file says of the fonts in it: names, weights and coverage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uharfbuzz as hb

BOLD = 700
_OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
_BITMAP_TABLES = ("CBDT", "sbix")


@dataclass(frozen=True)
class Face:
    path: Path
    index: int
    family: str
    style: str
    aliases: tuple[str, ...]  # names that mean this one face
    old_family: str  # the family as programs with only four styles know it
    weights: tuple[int, int]  # a range for a variable font, else one weight twice
    oddness: float  # 0 for upright and of normal width
    has_outlines: bool
    has_digits: bool

    @property
    def is_variable(self) -> bool:
        return self.weights[0] != self.weights[1]

    @property
    def weights_text(self) -> str:
        return "{}-{}".format(*self.weights) if self.is_variable else str(self.weights[0])

    def nearest_weight(self, weight: int) -> int:
        return min(max(weight, self.weights[0]), self.weights[1])


def faces_in(blob: Any, path: Path) -> list[Face]:
    """The fonts of an uncompressed file; none if it is not one."""
    return [
        _describe(hb.Face(blob, index), path, index)
        for index in range(min(hb.Face(blob).count, 256))
    ]


def _describe(face: Any, path: Path, index: int) -> Face:
    font = hb.Font(face)
    names = {number: face.get_name(number) or "" for number in (1, 2, 4, 6, 16, 17)}
    family, style = names[16] or names[1] or path.stem, names[17] or names[2]
    weight = round(font.get_style_value(hb.StyleTag.WEIGHT))
    axis = next((axis for axis in face.axis_infos if axis.tag == "wght"), None)
    slanted = (
        font.get_style_value(hb.StyleTag.ITALIC)
        or "italic" in style.lower()
        or "obli" in style.lower()
    )
    return Face(
        path=path,
        index=index,
        family=family,
        style=style,
        aliases=(f"{family} {style}", names[4], names[6]),
        old_family=names[1],
        weights=(round(axis.min_value), round(axis.max_value)) if axis else (weight, weight),
        oddness=1000 * bool(slanted) + abs(font.get_style_value(hb.StyleTag.WIDTH) - 100),
        has_outlines=any(len(face.reference_table(tag)) > 4 for tag in _OUTLINE_TABLES)
        and not any(len(face.reference_table(tag)) for tag in _BITMAP_TABLES),
        has_digits=all(font.get_nominal_glyph(ord(digit)) for digit in "0123456789"),
    )
