"""Read a design file as its version was read, so that its pieces stay.

Keys are carried over to what they must say today. And releases differed on where a value with no
quotes ends, since a "#" may start a comment, a colour or "Room #1": where another reading is
possible too, the value gets a remark.
"""

import contextlib
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...errors import DesignError, WrongValue, quoted
from ...ink.paths import is_picture_path
from ...ink.pictures.packaged import AS_TEXT, is_emoji
from ...kinds import folded
from ...plates.printer import PRINTERS
from ..declare import AUTO
from ..parameters import PARAMETERS, EarlierWay, Parameters
from ..values import THE_WORD_BLANK, Value, Values, entries_in
from .lenient_toml import FREE_TEXT_KEYS, is_toml

_HASH = re.compile(r"(?<!\S)#")
_COMMENT_OF_VERSION_1 = re.compile(r"(?<!\S)#(?![0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/]|$)).*")
_BETWEEN_SPACES = re.compile(r"\s#\s.*")
_COLOUR = re.compile(r"#(?:[0-9A-Fa-f]{6}\b|[0-9A-Fa-f]{3}\s*(?:[,/#]|$))")
_HEX_DIGITS = re.compile(r"#[0-9A-Fa-f]{3,8}\b")
_NUMBER_AT_END = re.compile(r"# ?\d+\s*(?:[,;=#]|$)")
_NAMING_KEYS = ("players", "values", "font", "fallback_font")
_SINCE_VERSION_2 = ("back", "fallback_font")
VERSION = 4
_TABLE_WAYS: tuple[EarlierWay, ...] = ("unguessed-table", "earlier-faces", "earlier-pictures")
# The switches that are off for version 2, each with the parameter that can make it matter.
_LATER_WAYS = {"baseline": "values", "long_lid": "box"}


class UnquotedReader:
    """Reads the values with no quotes in a file of some version."""

    def __init__(self, version: int) -> None:
        self.remarks: dict[str, str] = {}
        self._version = version

    def __call__(self, key: str, written: str) -> str:
        """The first reading that the key allows."""
        readings = list(dict.fromkeys(filter(None, self._readings(key, written))))
        allowed = [reading for reading in readings if _is_allowed(key, reading)]
        if len(allowed) > 1:
            self.remarks[key] = (
                f"{key}: {quoted(written)} is read as {quoted(allowed[0])}. "
                f"If you mean {quoted(allowed[1])}, put that in quotes."
            )
        return next(iter(allowed or readings), "")

    def _readings(self, key: str, written: str) -> list[str]:
        """The likeliest first."""
        is_old = self._version <= 2
        if key in FREE_TEXT_KEYS and is_toml(written):
            [number] = tomllib.loads(f"key = {written}").values()
            figures = written.partition("#")[0].strip()
            return [str(number), figures] if is_old and isinstance(number, int) else [figures]
        first = _COMMENT_OF_VERSION_1.sub("", written).strip()
        second = _as_in_version_2(key, written, keeps_words=False)
        third = _BETWEEN_SPACES.sub("", second).strip()
        longest = _as_in_version_2(key, written, keeps_words=True)
        if self._version == 2 or (is_old and key in _SINCE_VERSION_2):
            return [second, third, first, longest]
        if self._version == 1:
            return [first, third, second, longest]
        return [third, second, first, longest]


def for_another_table(ways: Iterable[EarlierWay] | None) -> tuple[EarlierWay, ...] | None:
    """A design's earlier ways once it gets another table, which is read and drawn as today's."""
    return tuple(way for way in ways or () if way not in _TABLE_WAYS) or None


def _is_allowed(key: str, reading: str) -> bool:
    try:
        if key in PARAMETERS and key != "icons":  # one line of its table is not all of it
            PARAMETERS[key].read(reading)
    except DesignError:
        return False
    return True


def _as_in_version_2(key: str, written: str, *, keeps_words: bool) -> str:
    """With `keeps_words`, the "#winning" of "Team #winning" is text."""
    for mark in _HASH.finditer(written):
        before = written[: mark.start()].rstrip()
        rest = written[mark.start() :]
        is_word = key in FREE_TEXT_KEYS and rest[1:2].isalpha() and (keeps_words or not before)
        if not is_word and _starts_comment(key, before, rest):
            return before
    return written


def _starts_comment(key: str, before: str, rest: str) -> bool:
    """Whether `rest`, which starts with "#", is a comment, and not a colour or a number."""
    if key in FREE_TEXT_KEYS:
        return not (rest[1:2].isdigit() or _NUMBER_AT_END.match(rest) or _COLOUR.match(rest))
    if key == "players":
        expects_colour = not before or before.endswith((",", "/", "=", ";"))
        if _COLOUR.match(rest) or (expects_colour and _HEX_DIGITS.match(rest)):
            return False
    if key in _NAMING_KEYS and before and not before.endswith(","):
        return not _NUMBER_AT_END.match(rest)
    return True


def migrate(
    keys: dict[str, Any],
    version: int,
    remarks: dict[str, str],
    overrides: Mapping[str, Any] | None = None,
) -> None:
    """Change a file's keys to those that give its pieces today, and add to the remarks on them."""
    if version == 1:
        _keep_the_word_blank(keys)
    if version <= 2:
        _from_version_2(keys, remarks)
        _keep_earlier_ways(keys, overrides or {})
    if version <= 3:
        _from_version_3(keys)


def _from_version_3(keys: dict[str, Any]) -> None:
    if _value(keys, "game") == "solitaire" and not _value(keys, "table"):
        for name in ("hole", "only"):  # they had no effect on counters
            keys.pop(name, None)
    if _value(keys, "table") or not (_value(keys, "game") == "dominoes" or _value(keys, "tactile")):
        keys.setdefault("mark_layers", 1)  # a light colour got no more
    _keep_emoji_as_text(keys)
    if ways := list(_ways_of_version_3(keys)):
        keys.setdefault("earlier_ways", ways)
    _keep_who_changes_filament(keys)


def _keep_emoji_as_text(keys: dict[str, Any]) -> None:
    """An emoji on a back or a lid was a letter of a font, and a selector says so today."""
    for name in ("back", "title"):
        first_line = str(keys.get(name, "")).strip().partition("\\n")[0].strip()
        if is_emoji(first_line):
            keys[name] = keys[name].replace(first_line, first_line + AS_TEXT, 1)
    players = _value(keys, "players") or ()
    if any(is_emoji(player.back) for player in players):
        keys["players"] = [
            replace(player, back=player.back + AS_TEXT) if is_emoji(player.back) else player
            for player in players
        ]


def _keep_who_changes_filament(keys: dict[str, Any]) -> None:
    """Several spools did not make the printer change them, and only players were one job."""
    game = _value(keys, "game") or Parameters.game
    has_players = game in ("ten", "tiles") and not _value(keys, "table")
    if _value(keys, "one_job") and not has_players:
        keys.update(one_job=False, multi_material=True)
    if folded(keys.get("multi_material", AUTO)) != AUTO:
        if _value(keys, "multi_material") is not False:  # it is on, or the design refuses it
            return
        del keys["multi_material"]
    listed = PRINTERS.get(_value(keys, "printer") or Parameters.printer)
    spools = _value(keys, "spools") or (listed.spools if listed else "several")
    backs = [player.back for player in _value(keys, "players") or ()]
    has_backs = _value(keys, "table") or _value(keys, "back") or any(backs)
    is_flush = _value(keys, "two_sided") and has_backs  # that alone followed the spools
    has_tiles = game != "solitaire" or _value(keys, "table")
    if spools == "several" and has_tiles and not is_flush:
        keys["multi_material"] = False


def _ways_of_version_3(keys: Mapping[str, Any]) -> Iterator[EarlierWay]:
    """The earlier ways that make a difference to this file."""
    asks_for_parts = _value(keys, "multi_material") or _value(keys, "one_job")
    if asks_for_parts or _value(keys, "style") == "inlay":
        yield "unchecked-spools"
    if _value(keys, "table"):
        yield from _TABLE_WAYS
    else:
        yield from _ways_of_marks(keys)
    if _value(keys, "box"):
        yield "open-box"


def _ways_of_marks(keys: Mapping[str, Any]) -> Iterator[EarlierWay]:
    backs = [player.back for player in _value(keys, "players") or ()]
    title = _value(keys, "title") if _value(keys, "box") else None
    written = list(filter(None, [_value(keys, "back"), title, *backs]))
    has_icons = _value(keys, "icons")
    values = _value(keys, "values") or ()
    if written or has_icons or any(value.label or "0" in value.text for value in values):
        yield "earlier-faces"
    if has_icons or any(map(is_picture_path, [*written, _value(keys, "shape") or ""])):
        yield "earlier-pictures"


def _value(keys: Mapping[str, Any], name: str) -> Any:
    """A key's value. It is None if the key is left out, or wrong: the design then refuses it."""
    with contextlib.suppress(DesignError):
        return PARAMETERS[name].read(keys[name]) if name in keys else None
    return None


def _keep_the_word_blank(keys: dict[str, Any]) -> None:
    """Version 1 had no blank tiles: `0:2:blank` showed the word, and its spares must too."""
    values = _values_of_version_1(keys.get("values"))
    if any(value.is_blank for value in values):
        kept = [
            replace(value, label=THE_WORD_BLANK) if value.is_blank else value for value in values
        ]
        keys["values"] = Values().write(tuple(kept))


def _values_of_version_1(written: object) -> tuple[Value, ...]:
    """None if they have a range or a repeat, since then the file was edited for a later one."""
    try:
        values = Values().read(written)
    except WrongValue:
        return ()  # the design refuses them, under the key's name
    has_range = len(entries_in(written)) < len(values)
    has_repeat = len({value.number for value in values}) < len(values)
    return () if has_range or has_repeat else values


def _from_version_2(keys: dict[str, Any], remarks: dict[str, str]) -> None:
    if str(keys.get("title")).strip() == Parameters.title:  # with --game tiles it meant no title
        del keys["title"]
    back = str(keys.get("back")).strip()
    if folded(back) == AUTO and back != AUTO:
        keys["back"] = AUTO
        remarks["back"] = (
            f"back: {quoted(back)} is read as a plain back. For that word, the file needs the "
            f"line: version = {VERSION}"
        )
    for name in ("layer_height", "first_layer"):  # they did not follow the printer
        keys.setdefault(name, getattr(Parameters, name))


def _keep_earlier_ways(keys: dict[str, Any], overrides: Mapping[str, Any]) -> None:
    """Only where they matter, so that a plain old file still equals a plain new design."""
    given = {**keys, **overrides}
    for switch, name in _LATER_WAYS.items():
        value = _value(given, name)
        if any(entry.label for entry in value) if isinstance(value, tuple) else value:
            keys.setdefault(switch, False)
