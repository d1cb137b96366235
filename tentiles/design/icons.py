"""Which picture stands on which value's tiles."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import in_row, quoted, refusal
from ..kinds import Kind, Text
from .kinds import PATH
from .values import MOST_VALUES, Value, value_called, words_of

_WORD = Text(80, "a value")
_BETWEEN_ENTRIES = re.compile(r"(?:\s*[,;\n]\s*|(?<=\.svg)\s+)(?=\d[^,=/\\]*=)", re.IGNORECASE)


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
