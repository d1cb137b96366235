"""Which tiles each player gets, and the word by which each sort of tile is named."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..errors import WrongValue, in_row, quoted
from ..kinds import Kind, OneLine, Whole, folded, from_table, listed, require_none_of
from ..text import file_stem

MOST_TILES = 2000
MOST_VALUES = 100
BLANK = "blank"
THE_WORD_BLANK = "the word blank"  # too long to be a label of its own
_NUMBER = Whole(0, 99)
_COUNT = Whole(1, MOST_TILES)
_LABEL = OneLine(8, "a label")
_CELL_RULES = {
    "number": f"A value is a whole number from {_NUMBER.allowed}.",
    "count": f"A count is a whole number from 1, and a set has up to {MOST_TILES} tiles in all.",
}
_SHORTEST_RANGE = 5  # a shorter run of values is written out
_DASH = re.compile(r"(?<=\d)\s*[-–]\s*(?=\d)")
# What people type for a comma: it stands after an entry, and before the next one's VALUE:COUNT.
_OTHER_SEPARATOR = re.compile(
    r"(?<=[^:\s])(?<!\d\s[-–])"  # not where a count, a label or the end of a range is due
    r"[\s;；，、]+"
    r"(?=\d{1,2}(?:[-–]\d{1,2})?:\d)"
)


@dataclass(frozen=True)
class Value:
    """`count` tiles worth `number` for each player. `label` replaces the numeral."""

    number: int
    count: int
    label: str = ""

    @property
    def is_blank(self) -> bool:
        """Whether its tiles show nothing. With any number but 0, "blank" is a word like another."""
        return self.number == 0 and self.label == BLANK

    @property
    def text(self) -> str:
        """Its label, or else its number."""
        if self.label == THE_WORD_BLANK:
            return BLANK
        return self.label or str(self.number)


def words_of(values: Sequence[Value]) -> dict[Value, str]:
    """Each value's name in files and flags: "2", or "1-a" if several values have its number."""
    by_number = defaultdict(list)
    for value in values:
        by_number[value.number].append(value)
    words = {}
    for value in values:
        rivals = [own for own in by_number[value.number] if own is not value]
        words[value] = str(value.number)
        if rivals and value.label:
            words[value] += f"-{_label_word(value.label, rivals)}"
    return words


def _label_word(label: str, rivals: Sequence[Value]) -> str:
    """Its letters and digits, or its Unicode numbers where those would not tell it from a rival."""
    stem = file_stem(label, with_signs=True)
    is_shared = any(file_stem(rival.label, with_signs=True) == stem for rival in rivals)
    if file_stem(label) and not is_shared:
        return stem
    return "u-" + "-".join(f"{ord(character):x}" for character in label)


def value_called(word: str, values: Sequence[Value]) -> Value | None:
    """The value that a word names. A label may also stand in it as it was written: "1-?"."""
    by_label = {f"{value.number}-{value.label}": value for value in values if value.label}
    by_word = {own: value for value, own in words_of(values).items()}
    written = unicodedata.normalize("NFC", word)
    return by_word.get(written) or by_label.get(written) or by_word.get(folded(word))


class Values(Kind):
    """Written as 1:5, with a label as 1:9:A, or as a range: 1-13:2."""

    plain = f"Use 1 to {MOST_VALUES} rows."

    def read(self, raw: object) -> tuple[Value, ...]:
        values: list[Value] = []
        for row, entry in enumerate(entries_in(raw)):
            with in_row(row):
                for value in self._values(entry):
                    _add(values, value)
                _require_distinct(values)
            if len(values) > MOST_VALUES:
                raise self.refusal(raw, "has too many values")
        if not values:
            raise self.refusal(raw, "has no values")
        return tuple(sorted(values, key=lambda value: value.number))

    def _values(self, entry: object) -> list[Value]:
        parts = _parts(entry)
        if len(parts) not in (2, 3):
            raise self.refusal(entry, "is not a value with a count")
        label = _read_label(parts[2]) if len(parts) == 3 else ""
        cell = "number"
        try:
            ends = [_NUMBER.read(end) for end in _DASH.split(folded(parts[0]), maxsplit=1)]
            cell = "count"
            count = _COUNT.read(parts[1])
        except WrongValue:
            typed = str(self.refusal(f"{parts[0]}:{parts[1]}"))
            raise WrongValue("", typed, _CELL_RULES[cell], cell) from None
        numbers = range(min(ends), max(ends) + 1)
        if label and len(numbers) > 1:
            raise WrongValue(f"the range {quoted(parts[0])} cannot have a label. List its values.")
        return [Value(number, count, label) for number in numbers]

    @property
    def allowed(self) -> str:
        return (
            "VALUE:COUNT, VALUE:COUNT:LABEL, a range such as 1-13:2, or 0:COUNT:blank, with commas "
            f"between; up to {MOST_VALUES} values of {_NUMBER.allowed}, counts from 1, "
            f"labels up to {_LABEL.longest} characters, {MOST_TILES} tiles in all"
        )

    def write(self, value: tuple[Value, ...]) -> str:
        entries = []
        for run in _runs(value):
            if len(run) >= _SHORTEST_RANGE:
                entries.append(f"{run[0].number}-{run[-1].number}:{run[0].count}")
            else:
                entries += map(_written, run)
        return ",".join(entries)


def entries_in(raw: object) -> list[Any]:
    """The entries of a list of values, each as it was written."""
    if isinstance(raw, Mapping):
        return list(raw.items())
    entries = []
    for entry in listed(raw, ","):
        if isinstance(entry, str) and _OTHER_SEPARATOR.search(entry):
            entries += _OTHER_SEPARATOR.split(re.sub(r"(?<!:);$", "", entry))
        else:
            entries.append(entry)
    return entries


def _parts(entry: object) -> list[Any]:
    """The number, the count and perhaps the label, as they were written."""
    if isinstance(entry, Value):
        entry = asdict(entry)
    if isinstance(entry, Mapping):
        return from_table(entry, ("number", "count", "label"))
    if isinstance(entry, list | tuple):
        return list(entry)
    return str(entry).split(":", 2)


def _read_label(raw: object) -> str:
    if raw in ("", THE_WORD_BLANK):
        return str(raw)
    label = unicodedata.normalize("NFC", _LABEL.read(raw))
    require_none_of(",", label)
    if _OTHER_SEPARATOR.search(label):
        raise WrongValue(
            f"the label {quoted(label)} ends in another value. Put a comma between them."
        )
    return label


def _add(values: list[Value], new: Value) -> None:
    """A label that is listed again, as the letters of a name are, adds to its count."""
    for index, old in enumerate(values):
        if new.label and (old.number, old.label) == (new.number, new.label):
            values[index] = replace(old, count=old.count + new.count)
            return
    values.append(new)


def _require_distinct(values: Sequence[Value]) -> None:
    if len({(value.number, value.label) for value in values}) < len(values):
        raise WrongValue(
            "a value is listed twice. List each once with its whole count, or give each a label."
        )
    if len({value.text for value in values}) < len(values):
        raise WrongValue("two values would show the same label. Give each its own.")


def _runs(values: Sequence[Value]) -> list[list[Value]]:
    """The values, with those together that could be written as a range."""
    runs: list[list[Value]] = []
    for value in values:
        previous = replace(value, number=value.number - 1)
        if runs and not value.label and runs[-1][-1] == previous:
            runs[-1].append(value)
        else:
            runs.append([value])
    return runs


def _written(value: Value) -> str:
    text = f"{value.number}:{value.count}"
    return f"{text}:{value.label}" if value.label else text
