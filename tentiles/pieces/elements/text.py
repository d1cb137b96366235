"""Words and numbers in the design's font."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache
from pathlib import PurePath
from typing import ClassVar, Self

import shapely

from ...errors import Message, WrongValue, quoted
from ...geometry.regions import Region, extent
from ...ink.inline import (
    MASK,
    icons_in,
    masked,
    read_text_with_icons,
    spelled,
    unmasked,
    with_icons,
)
from ...kinds import Switch
from ..checked import instance_of, read_fields
from ..faces.finishing import finished
from ..stack import Band
from .element import Element
from .fit import Fit
from .ink import ITS_OWN, Ink
from .lettering import ICONS, block, line_with_icons
from .pen import Pen

_MOST_LINES = 6
_TIE = "\ufdd1"  # stands for a space at which no line may end
CAPITALS = 0.4  # of a piece's breadth, which leaves room for accents and tails
_USUAL = Fit(CAPITALS, "capitals", wraps=True, shrinks_to=0.5)
# What a character reads as after a half turn.
_TURNED_DIGITS = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}
_TURNED = {
    **_TURNED_DIGITS,
    **{same: same for same in "HINOSXZlosxz +-−×÷=/:%#"},
    **dict(zip("bdnmM<(qpuwW>)", "qpuwW>)bdnmM<(", strict=True)),
}
_LINING = ("0", "1", "2", "3", "4", "5")  # which old-style figures give different heights
_MOST_FONTS_NAMED = 12


@dataclass(frozen=True)
class Text(Element):
    """One or more lines. Unless `underline` says, it gets one if it could be misread turned."""

    text: str
    _: KW_ONLY
    underline: bool | None = None
    on_baseline: bool = True  # or else a single line is centred by its ink
    icons: bool = True  # whether an emoji, {coin.svg} or {icon:sword} in it is a picture

    share: ClassVar[float] = 2
    cures = ("thicken", "weight")
    last_resort = "a shorter text, a larger size, or a finer nozzle"
    to_tell_apart = "Use another font or other labels"

    def __post_init__(self) -> None:
        super().__post_init__()
        switches = dict.fromkeys(("underline", "on_baseline", "icons"), Switch().read)
        read_fields(self, text=_read_words, **switches)

    def ink(self, pen: Pen) -> Region:
        return self._block(pen).whole

    @classmethod
    def inks(cls, matching: Sequence[Self], pen: Pen) -> list[Ink]:
        return [text._block(pen) for text in matching]

    def _block(self, pen: Pen) -> Ink:
        field = self.source.field
        if self._has_icons:
            lines = tuple(line_with_icons(line, pen, field) for line in self.lines)
        else:
            lines = tuple(map(Ink.of, pen.lines(self.lines, field)))
        return block(lines, bool(self.underline), self.on_baseline, pen.capital_height)

    @property
    def _has_icons(self) -> bool:
        return self.icons and bool(icons_in(self.text))

    @property
    def _in_the_font(self) -> list[str]:
        """Its lines, without their icons."""
        lines = (spelled(line, lambda _: "") if self.icons else line for line in self.lines)
        return [line for line in lines if line.strip()]

    @property
    def lines(self) -> list[str]:
        """Those of its lines that are not empty."""
        return [line.strip() for line in self.text.split("\n") if line.strip()]

    @classmethod
    def as_set(cls, elements: Sequence[Self], pen: Pen) -> list[Self]:
        undecided = {element.text for element in elements if element.underline is None}
        turns = _TURNED_DIGITS if "earlier-faces" in pen.earlier_ways else _TURNED
        return [
            replace(element, underline=True)
            if element.underline is None and _is_ambiguous(element.text, undecided, turns)
            else element
            for element in elements
        ]

    @classmethod
    def require_together(cls, elements: Sequence[Self], pen: Pen) -> None:
        pen.lines(
            [line for text in elements for line in text._in_the_font], elements[0].source.field
        )

    @classmethod
    def notices(cls, elements: Sequence[Self], pen: Pen) -> Iterator[Message]:
        font = pen.font
        if font.source and len(font.siblings) > 1 and pen.font_index is None:
            others = "; ".join(font.siblings[:_MOST_FONTS_NAMED])
            typed = f"--font-index picks from {others}."
            text = "The first font of the file is used."
            yield Message(text, typed, f"It has {others}.", "font_index")
        figures = {element.text for element in elements if element.text in _LINING}
        heights = [extent(ink)[1] for ink in pen.lines(list(figures))]
        if heights and min(heights) < 0.85 * max(heights):
            text = f"{font.name} has no lining figures, so its numerals differ in height."
            yield Message(text, field="font")

    @property
    def usual_fit(self) -> Fit:
        return _USUAL

    @property
    def plural(self) -> str:
        return "numerals" if self.text.isdecimal() else "labels"

    def called(self, pen: Pen) -> str:
        fonts = pen.font_names(" ".join(self._in_the_font)) if self._in_the_font else []
        text = with_icons(self.text, lambda icon: PurePath(icon).name) if self.icons else self.text
        return f"{quoted(text)} in {' with '.join(fonts)}" if fonts else quoted(text)

    def wrappings(self) -> list[Self]:
        """The text broken at its spaces into more and more lines. An icon stays with its word."""
        if not self._has_icons:
            return [replace(self, text=wrapped) for wrapped in _wrapped(self.text)[1:]]
        tied = _wrapped(masked(self.text).replace(f" {MASK}", _TIE + MASK))[1:]
        return [replace(self, text=unmasked(text.replace(_TIE, " "), self.text)) for text in tied]

    def finished(self, ink: Ink, pen: Pen, band: Band) -> Ink:
        """Its icons are fitted to the nozzle as pictures are, and then get the letters' colour."""
        regions = dict(ink.regions)
        if ICONS not in regions:
            return super().finished(ink, pen, band)
        from ...ink.pictures.fitting import Fitter

        letters, icons = (regions.get(key, shapely.Polygon()) for key in (ITS_OWN, ICONS))
        fitter = Fitter(pen.nozzle, gaps_print=True, side_by_side=False)
        fitted = fitter.fitted({ITS_OWN: icons.buffer(pen.thicken / 2)})[ITS_OWN]
        whole = fitted.union(letters.buffer(pen.thicken / 2))
        return Ink.of(finished(whole, 0, self.source.field))

    def with_paths(self, change: Callable[[str], str]) -> Self:
        return replace(self, text=with_icons(self.text, change)) if self._has_icons else self

    def height_of(self, ink: Ink, pen: Pen) -> float:
        if self.chosen_fit.by == "capitals":
            return pen.capital_height
        return super().height_of(ink, pen)


def _read_words(given: object) -> str:
    text = read_text_with_icons(str(instance_of(str | int, 'a text, such as "5"')(given)))
    if not text:
        raise WrongValue("it is empty. Leave the element out.")
    return text


def _is_ambiguous(text: str, texts: set[str], turns: dict[str, str]) -> bool:
    """Whether the player opposite could read another of the texts."""
    if not turns.keys() >= set(text):
        return False
    turned = "".join(turns[character] for character in reversed(text))
    return text in ("6", "9") or (turned != text and turned in texts)


@lru_cache(maxsize=2048)
def _wrapped(text: str) -> list[str]:
    """For each number of lines that the text can take, the most even way."""
    paragraphs = text.split("\n")
    by_count: dict[int, str] = {}
    for width in range(max(map(len, paragraphs)), 0, -1):  # the narrowest is the most even
        lines = [
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(paragraph, width, break_long_words=False)
        ]
        if by_count and len(lines) > _MOST_LINES:
            break
        by_count[len(lines)] = "\n".join(lines)
    return list(by_count.values())
