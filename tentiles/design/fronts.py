"""What each value's tiles show, the pictures among that, and the styles that can show it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..errors import in_row, quoted, refusal
from ..ink.paths import is_picture_path
from ..kinds import Kind, OneLine
from ..pieces.elements import Bars, Element, Picture, Pips, Place, Text
from ..pieces.stack import Band, Side
from .kinds import PATH
from .values import MOST_VALUES, Value, value_called, words_of

if TYPE_CHECKING:
    from .parameters import Parameters

StyleName = Literal["raised", "cutout", "inlay"]
STYLES: dict[StyleName, Band] = {
    "raised": Band(1, surround=None, marks=1, side=Side.FRONT),
    "cutout": Band(1, surround=1, marks=None, side=Side.FRONT),
    "inlay": Band(1, surround=0, marks=1, side=Side.FRONT),
}
_COUNTED = {"strokes": Bars, "pips": Pips}
_TURNED = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}
_WORD = OneLine(80, "a value")
_BETWEEN_ENTRIES = re.compile(r"(?:\s*[,;\n]\s*|(?<=\.svg)\s+)(?=\d[^,=/\\]*=)", re.IGNORECASE)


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


def element_of(written: str, field: str) -> Element:
    """What a parameter shows that takes a text or a picture. It is laid out by itself."""
    if is_picture_path(written):
        return Picture(written, field=field, has_own_size=True)
    return Text(written.replace("\\n", "\n"), field=field, has_own_size=True)


def _middles(design: Parameters) -> dict[Value, Element]:
    pictures = icon_paths(design.values, design.icons)
    middles: dict[Value, Element] = {}
    for row, value in enumerate(design.values):
        if value in pictures:
            middles[value] = Picture(pictures[value], field="icons", row=row)
        elif value.is_blank or (design.marks in _COUNTED and value.number == 0):
            continue
        elif design.marks in _COUNTED:
            middles[value] = _COUNTED[design.marks](value.number, row=row)
        else:
            is_on_baseline = design.baseline and bool(value.label)
            middles[value] = Text(value.text, is_on_baseline=is_on_baseline, field="font", row=row)
    return middles


def _is_ambiguous(text: str, texts: list[str]) -> bool:
    """Whether the player opposite could read another number."""
    turned = "".join(_TURNED.get(digit, "?") for digit in reversed(text))
    return text in ("6", "9") or (turned != text and turned in texts)


class Icon(NamedTuple):
    """An SVG file, for the value that `word` names."""

    word: str
    path: str


class Icons(Kind):
    """Written as 1=cat.svg,2=dog.svg, or as a table of paths by value."""

    is_list = True

    def read(self, raw: object) -> tuple[Icon, ...]:
        entries: Sequence[Any]
        if isinstance(raw, Mapping):
            entries = list(raw.items())
        elif isinstance(raw, list | tuple):
            entries = raw
        else:  # a path may hold a comma, so only one before the next value separates
            entries = _BETWEEN_ENTRIES.split(str(raw).strip(" ,;\n"))
        if not 1 <= len(entries) <= MOST_VALUES:
            raise self.refusal(raw, f"has {len(entries)} pictures")
        return tuple(map(self._icon, entries))

    def _icon(self, entry: object) -> Icon:
        parts = entry if isinstance(entry, list | tuple) else str(entry).split("=", 1)
        if len(parts) != 2:
            raise self.refusal(entry, "is not a value with a file")
        word = _WORD.read(parts[0])
        if re.search(r"[,=/\\]", word):
            raise self.refusal(word, "is not a value as the files in tiles/ spell it")
        return Icon(word, PATH.read(parts[1]))

    @property
    def allowed(self) -> str:
        return "VALUE=FILE with commas between, such as 1=cat.svg,2=dog.svg"

    def write(self, value: tuple[Icon, ...]) -> str:
        return ",".join(f"{icon.word}={icon.path}" for icon in value)


def icon_paths(values: Sequence[Value], icons: Sequence[Icon] | None) -> dict[Value, str]:
    """The picture of each value that has one. Refuses a picture that belongs to no value."""
    paths: dict[Value, str] = {}
    for word, path in icons or ():
        value = value_called(word, values)
        if value is None:
            words = ", ".join(words_of(values).values())
            raise refusal("icons", f"the set has no value {quoted(word)}. Use one of {words}.")
        with in_row(values.index(value)):
            if value in paths:
                raise refusal("icons", f"{quoted(word)} has two pictures. Leave one out.")
            if value.is_blank:
                raise refusal(
                    "icons", f"{quoted(word)} is blank. Give it another label, or no picture."
                )
        paths[value] = path
    return paths
