"""The fonts of a design, and the ink of its texts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...design.design import Design
from ...errors import DesignError
from ...geometry.regions import Region
from ...ink.fonts.load import Font, load_fallback_font, load_font
from ...ink.fonts.outlines import outlines


@dataclass(frozen=True)
class Lettering:
    """A font, and those that stand in for the characters that it lacks."""

    font: Font
    fallbacks: tuple[Font, ...]

    @property
    def name(self) -> str:
        """The names of all its fonts."""
        return " with ".join(font.name for font in (self.font, *self.fallbacks))

    def inks(self, texts: Sequence[str], field: str) -> list[Region]:
        """Each text's ink in ems. A refusal names the parameter `field`."""
        return outlines(self.font, texts, field, self.fallbacks)

    def needs_fallbacks(self, texts: Sequence[str]) -> bool:
        """Whether the font cannot draw these texts by itself."""
        try:
            outlines(self.font, texts)
        except DesignError:
            return True
        return False


def design_font(design: Design) -> Font:
    """The font that the design asks for."""
    return load_font(design.font, design.weight, design.font_index)


def lettering_of(design: Design) -> Lettering:
    """The design's font and its fallback fonts."""
    font = design_font(design)
    fallbacks = [load_fallback_font(name, font.weight) for name in design.fallback_font or ()]
    return Lettering(font, tuple(fallbacks))
