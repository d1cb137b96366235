"""Who plays, and which tiles each of them gets."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ..errors import did_you_mean, quoted
from ..inputs.colours import hex_of, mark_colour_for, read_colour
from ..inputs.kinds import Kind, Refusal, Text, Whole, folded, listed

MOST_TILES = 2000
MOST_PLAYERS = 24
MOST_VALUES = 40
_NUMBER, _COUNT = Whole(0, 99), Whole(1, MOST_TILES)
_LABEL, _NAME = Text(8, "a label"), Text(40, "a name")
# Windows devices, and the plates that are not a player's.
_TAKEN = re.compile(r"con|prn|aux|nul|com\d|lpt\d|box|lid|sample|counters|bowl")


@dataclass(frozen=True)
class Value:
    """`count` tiles worth `number` for each player. `label` replaces the numeral."""

    number: int
    count: int
    label: str = ""


@dataclass(frozen=True)
class Player:
    """The colour of a player's tiles. A design fills in an empty mark colour and name."""

    colour: str
    mark_colour: str = ""
    name: str = ""


def default_name(colour: str) -> str:
    return colour.lstrip("#")


def file_stem(name: str) -> str:
    """A player's name as a file name: letters, digits and underscores. Hyphens are kept for suffixes."""
    kept = "".join(
        c if c.isalnum() else " " for c in unicodedata.normalize("NFKC", name).casefold()
    )
    return "_".join(kept.split()).encode()[:100].decode(errors="ignore")


def _table(entry: Mapping[Any, Any], keys: tuple[str, ...]) -> list[Any]:
    """The values of a TOML table, in the order of `keys`."""
    given = {
        re.sub(r"[\s-]", "_", folded(key)).replace("color", "colour"): v for key, v in entry.items()
    }
    for key in given:
        if key not in keys:
            raise Refusal(
                f"{quoted(key)} is unknown.{did_you_mean(key, keys)} Use {', '.join(keys)}."
            )
    return [given.get(key, "") for key in keys]


def _without(text: str, separators: str) -> str:
    if any(c in text for c in separators):
        raise Refusal(
            f"{quoted(text)} may not hold any of {' '.join(separators)} (they separate entries)."
        )
    return text


class Values(Kind):
    def read(self, raw: object) -> tuple[Value, ...]:
        entries = list(raw.items()) if isinstance(raw, Mapping) else listed(raw, ",")
        if not 1 <= len(entries) <= MOST_VALUES:
            raise self.refusal(raw, f"has {len(entries)} values")
        values = sorted((self._value(entry) for entry in entries), key=lambda value: value.number)
        if len({value.number for value in values}) < len(values):
            raise Refusal("a value is listed twice. List each once, with its whole count.")
        if len({value.label or str(value.number) for value in values}) < len(values):
            raise Refusal("two values would show the same label. Give each its own.")
        return tuple(values)

    def _value(self, entry: object) -> Value:
        if isinstance(entry, Value):
            entry = asdict(entry)
        if isinstance(entry, Mapping):
            parts = _table(entry, ("number", "count", "label"))
        else:
            parts = list(entry) if isinstance(entry, list | tuple) else str(entry).split(":", 2)
        if len(parts) not in (2, 3):
            raise self.refusal(entry, "is not a value with a count")
        label = _without(_LABEL.read(parts[2]), ",") if len(parts) == 3 and parts[2] != "" else ""
        try:
            return Value(
                _NUMBER.read(parts[0]), _COUNT.read(parts[1]), unicodedata.normalize("NFC", label)
            )
        except Refusal:
            raise self.refusal(f"{parts[0]}:{parts[1]}") from None

    @property
    def allowed(self) -> str:
        return (
            f"VALUE:COUNT or VALUE:COUNT:LABEL with commas between; up to {MOST_VALUES} values of "
            f"{_NUMBER.allowed}, counts from 1, labels up to {_LABEL.longest} characters, "
            f"{MOST_TILES} tiles in all"
        )

    def write(self, value: tuple[Value, ...]) -> str:
        return ",".join(f"{v.number}:{v.count}" + (f":{v.label}" if v.label else "") for v in value)


class Players(Kind):
    def read(self, raw: object) -> tuple[Player, ...]:
        entries = listed(raw, ",")
        if not 1 <= len(entries) <= MOST_PLAYERS:
            raise self.refusal(raw, f"has {len(entries)} players")
        players = tuple(self._player(entry) for entry in entries)
        if len({file_stem(player.name) for player in players}) < len(players):
            raise Refusal(
                "two players would get the same file name. Name them apart, as Ann=red,Bo=blue."
            )
        return players

    def _player(self, entry: object) -> Player:
        if isinstance(entry, Player):
            entry = asdict(entry)
        if isinstance(entry, Mapping):
            name, colour, mark = _table(entry, ("name", "colour", "mark_colour"))
        else:
            name, _, colours = str(entry).rpartition("=")
            colour, _, mark = colours.replace(":", "/").partition("/")
        colour = read_colour(colour)
        mark = read_colour(mark) if mark else mark_colour_for(colour)
        if hex_of(colour) == hex_of(mark):
            raise Refusal(
                f"{mark} marks on {colour} tiles cannot be seen. Choose another mark colour."
            )
        name = _without(_NAME.read(name), ",=") if name != "" else default_name(colour)
        if not file_stem(name) or _TAKEN.fullmatch(file_stem(name)):
            raise Refusal(f"{quoted(name)} cannot name a player's files. Choose another name.")
        return Player(colour, mark, name)

    @property
    def allowed(self) -> str:
        return (
            f"COLOUR, COLOUR/MARK or NAME=COLOUR/MARK with commas between; up to {MOST_PLAYERS} players, "
            "colours by CSS name or hex"
        )

    def write(self, value: tuple[Player, ...]) -> str:
        return ",".join(
            ("" if p.name == default_name(p.colour) else f"{p.name}=")
            + p.colour
            + ("" if p.mark_colour == mark_colour_for(p.colour) else f"/{p.mark_colour}")
            for p in value
        )
