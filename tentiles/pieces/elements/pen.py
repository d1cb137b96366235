"""What all of a set's marks are drawn with.

Fonts are imported on use, since a design is also made where none is installed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ...geometry.regions import Region

if TYPE_CHECKING:
    from ...ink.fonts.load import Font

_USUAL_CAPITALS = 0.7  # ems, for a font that has no H


@dataclass(frozen=True)
class Pen:
    """The design's choices that drawing needs. Its fonts are opened when they are first used."""

    nozzle: float
    thicken: float = 0
    mark_size: float | None = None
    font_name: str | None = None
    weight: int | None = None
    font_index: int | None = None
    fallback_names: tuple[str, ...] = ()
    picture_ink: Literal["auto", "dark", "light"] = "auto"
    smallest_speck: float = 0  # mm across: a picture loses the specks that are smaller
    palette: tuple[str, ...] = ()  # the spools for pictures, if the design names them
    earlier_ways: tuple[str, ...] = ()  # what is drawn as an earlier release did

    @cached_property
    def font(self) -> "Font":
        """The main font."""
        from ...ink.fonts.installed import DEFAULT_FAMILY
        from ...ink.fonts.load import load_font

        font = load_font(self.font_name, self.weight, self.font_index)
        is_ours = font.typeface.family == DEFAULT_FAMILY
        return replace(font, has_plain_zero=is_ours and "earlier-faces" not in self.earlier_ways)

    @cached_property
    def fallbacks(self) -> "list[Font]":
        """The fonts that stand in for the characters that the main font lacks."""
        from ...ink.fonts.load import load_fallback_font

        return [load_fallback_font(name, self.font.weight) for name in self.fallback_names]

    @cached_property
    def capital_height(self) -> float:
        """The height of the main font's capitals, in ems."""
        from ...ink.fonts.outlines import glyphs_of

        return glyphs_of(self.font).capital_height or _USUAL_CAPITALS

    def lines(self, texts: Sequence[str], field: str = "pieces") -> list[Region]:
        """Lines of text in ems, each from x = 0 on the baseline. A refusal names `field`."""
        from ...ink.fonts.outlines import outlines

        return outlines(self.font, texts, field, self.fallbacks)

    def font_names(self, text: str) -> list[str]:
        """The names of the fonts that draw some of a line."""
        from ...ink.fonts.outlines import fonts_in

        return [font.name for font in fonts_in(text, [self.font, *self.fallbacks])]

    def needs_no_fallback(self, texts: Sequence[str]) -> bool:
        """Whether the main font has every character of some texts."""
        from ...ink.fonts.outlines import has_all_of

        return has_all_of(self.font, texts)
