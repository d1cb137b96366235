"""Words and numbers in the design's font."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

import shapely
from shapely import affinity

from ...errors import Message, WrongValue, quoted
from ...geometry.regions import Region, centred, extent
from ...kinds import Switch
from ...text import read_text
from ..checked import instance_of, read_fields
from .element import Element
from .fit import Fit
from .ink import Ink
from .pen import Pen

_LEADING = 1.15  # ems from one line to the next
_MOST_LINES = 6
_SHORT = 2  # characters: such texts get one size, as the letters of a set should
_CAPITALS = 0.4  # of a piece's breadth, which leaves room for accents and tails
_MATCHED = Fit(_CAPITALS, "capitals")
_ALONE = Fit(_CAPITALS, "capitals", is_matched=False, wraps=True)
_TURNED = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}
_LINING = ("0", "1", "2", "3", "4", "5")  # which old-style figures give different heights
_MOST_FONTS_NAMED = 12


@dataclass(frozen=True)
class Text(Element):
    """One or more lines. Unless `underline` says, it gets one if it could be misread turned."""

    text: str
    _: KW_ONLY
    underline: bool | None = None
    on_baseline: bool = True  # or else a single line is centred by its ink

    share: ClassVar[float] = 2
    cures = ("thicken", "weight")
    last_resort = "a shorter text, a larger size, or a finer nozzle"
    to_tell_apart = "Use another font or other labels"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, text=_read_words, underline=Switch().read, on_baseline=Switch().read)

    def ink(self, pen: Pen) -> Region:
        lines = tuple(pen.lines(self._lines, self.source.field))
        return _block(lines, bool(self.underline), self.on_baseline, pen.capital_height)

    @property
    def _lines(self) -> list[str]:
        return [line.strip() for line in self.text.split("\n") if line.strip()]

    @classmethod
    def as_set(cls, elements: Sequence[Self], pen: Pen) -> list[Self]:
        undecided = {element.text for element in elements if element.underline is None}
        return [
            replace(element, underline=True)
            if element.underline is None and _is_ambiguous(element.text, undecided)
            else element
            for element in elements
        ]

    @classmethod
    def require_together(cls, elements: Sequence[Self], pen: Pen) -> None:
        pen.lines([line for text in elements for line in text._lines], elements[0].source.field)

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
        return _MATCHED if len(self.text) <= _SHORT else _ALONE

    @property
    def plural(self) -> str:
        return "numerals" if self.text.isdecimal() else "labels"

    def called(self, pen: Pen) -> str:
        fonts = pen.font_names(" ".join(self._lines))
        return f"{quoted(self.text)} in {' with '.join(fonts)}"

    def wrappings(self) -> list[Self]:
        """The text broken at its spaces into more and more lines."""
        return [replace(self, text=wrapped) for wrapped in _wrapped(self.text)[1:]]

    def height_of(self, ink: Ink, pen: Pen) -> float:
        if self.chosen_fit.by == "capitals":
            return pen.capital_height
        return super().height_of(ink, pen)


def _read_words(given: object) -> str:
    text = read_text(str(instance_of(str | int, 'a text, such as "5"')(given)))
    if not text:
        raise WrongValue("it is empty. Leave the element out.")
    return text


def _is_ambiguous(text: str, texts: set[str]) -> bool:
    """Whether the player opposite could read another number."""
    turned = "".join(_TURNED.get(digit, "?") for digit in reversed(text))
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


@lru_cache(maxsize=2048)  # the page draws a whole table again for each edit to it
def _block(
    lines: tuple[Region, ...], underline: bool, on_baseline: bool, capitals: float
) -> Region:
    """Lines under each other, each centred. On a baseline, their capitals are centred."""
    if len(lines) == 1 and not on_baseline:
        return centred(_underlined(lines[0]) if underline else lines[0])
    top = (_LEADING * (len(lines) - 1) - capitals) / 2
    placed = []
    for number, line in enumerate(lines):
        left, _, right, _ = line.bounds
        line = _underlined(line) if underline else line
        placed.append(affinity.translate(line, -(left + right) / 2, top - number * _LEADING))
    return placed[0] if len(placed) == 1 else shapely.union_all(placed)


def _underlined(ink: Region) -> Region:
    x0, y0, x1, _ = ink.bounds
    weight = 0.11 * extent(ink)[1]
    return ink.union(shapely.box(x0 + weight / 2, y0 - 2 * weight, x1 - weight / 2, y0 - weight))
