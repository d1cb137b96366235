"""What each value's tiles show, the pictures among that, and the styles that can show it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..errors import in_row, quoted, refusal
from ..ink.paths import PICTURE_SUFFIXES
from ..kinds import PATH, Kind, OneLine
from ..pieces.stack import Band, Side
from .values import MOST_VALUES, Value, value_called, words_of

if TYPE_CHECKING:
    from .parameters import Parameters

StyleName = Literal["raised", "cutout", "inlay"]
STYLES: dict[StyleName, Band] = {
    "raised": Band(1, surround=None, marks=(1,), side=Side.FRONT),
    "cutout": Band(1, surround=1, marks=(), side=Side.FRONT),
    "inlay": Band(1, surround=0, marks=(1,), side=Side.FRONT),
}
Shown = Literal["picture", "count", "text", "nothing"]
_WORD = OneLine(80, "a value")
_AFTER_A_FILE = "|".join(f"(?<={re.escape(suffix)})" for suffix in PICTURE_SUFFIXES)
_BETWEEN_ENTRIES = re.compile(
    rf"(?:\s*[,;\n]\s*|(?:{_AFTER_A_FILE})\s+)(?=\d[^,=/\\]*=)", re.IGNORECASE
)


def shown_by(design: Parameters) -> dict[Value, Shown]:
    """What is in the middle of each value's tiles, in the order of the values."""
    pictures = icon_paths(design.values, design.icons)

    def shown(value: Value) -> Shown:
        if value in pictures:
            return "picture"
        if design.marks == "numerals":
            return "nothing" if value.is_blank else "text"
        return "count" if value.number else "nothing"

    return {value: shown(value) for value in design.values}


def values_showing(design: Parameters, what: Shown) -> list[Value]:
    """The values that have one kind of mark in the middle."""
    return [value for value, shown in shown_by(design).items() if shown == what]


def values_hiding_number(design: Parameters) -> list[Value]:
    """The values that show a picture or a label."""
    labelled = [value for value in values_showing(design, "text") if value.label]
    return values_showing(design, "picture") + labelled


class Icon(NamedTuple):
    """A picture, for the value that `word` names."""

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
        return "VALUE=PICTURE with commas between, such as 1=cat.svg,2=dog.png,3=icon:fish"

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
