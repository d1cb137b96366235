"""What each value's tiles show, and the styles in which they can show it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from ..ink.paths import is_picture_path
from ..pieces.elements import Element, Picture, Pips, Place, Strokes, Text
from ..pieces.stack import Band, Side
from .icons import icon_paths
from .values import Value

if TYPE_CHECKING:
    from .parameters import Parameters

StyleName = Literal["raised", "cutout", "inlay"]
STYLES: dict[StyleName, Band] = {
    "raised": Band(1, surround=None, marks=1, side=Side.FRONT),
    "cutout": Band(1, surround=1, marks=None, side=Side.FRONT),
    "inlay": Band(1, surround=0, marks=1, side=Side.FRONT),
}
_COUNTED = {"strokes": Strokes, "pips": Pips}
_TURNED = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}


def fronts_of(design: Parameters) -> dict[Value, tuple[Element, ...]]:
    """For each of the design's values, in their order. A blank has no elements."""
    middles = _middles(design)
    texts = [own.text for own in middles.values() if isinstance(own, Text)]
    fronts: dict[Value, tuple[Element, ...]] = dict.fromkeys(design.values, ())
    for value, middle in middles.items():
        if isinstance(middle, Text):
            middle = replace(middle, is_underlined=_is_ambiguous(middle.text, texts))
        fronts[value] = (middle,)
    for value in values_hiding_number(design) if design.corner_value else ():
        row = middles[value].row
        fronts[value] += (
            Text(str(value.number), place=Place.CORNER, field="corner_value", row=row),
        )
    return fronts


def values_showing(design: Parameters, kind: type[Element]) -> list[Value]:
    """Those that have this kind of element in the middle."""
    return [value for value, middle in _middles(design).items() if isinstance(middle, kind)]


def values_hiding_number(design: Parameters) -> list[Value]:
    """Those that show a picture or a label."""
    labelled = [value for value in values_showing(design, Text) if value.label]
    return values_showing(design, Picture) + labelled


def written_back(written: str) -> Element:
    """What the parameter `back` shows."""
    return (
        Picture(written, field="back") if is_picture_path(written) else Text(written, field="back")
    )


def texts_of(design: Parameters) -> list[str]:
    """All that is written in a font, on fronts, backs and the lid."""
    elements = [element for front in fronts_of(design).values() for element in front]
    if design.back:
        elements.append(written_back(design.back))
    texts = [element.text for element in elements if isinstance(element, Text)]
    return [*texts, design.title] if design.box and design.title else texts


def _middles(design: Parameters) -> dict[Value, Element]:
    pictures = icon_paths(design.values, design.icons)
    middles: dict[Value, Element] = {}
    for row, value in enumerate(design.values):
        if value in pictures:
            middles[value] = Picture(pictures[value], field="icons", row=row)
        elif value.is_blank:
            continue
        elif design.marks in _COUNTED:
            middles[value] = _COUNTED[design.marks](value.number, row=row)
        else:
            middles[value] = Text(value.text, field="font", row=row)
    return middles


def _is_ambiguous(text: str, texts: list[str]) -> bool:
    """Whether the player opposite could read another number."""
    turned = "".join(_TURNED.get(digit, "?") for digit in reversed(text))
    return text in ("6", "9") or (turned != text and turned in texts)
