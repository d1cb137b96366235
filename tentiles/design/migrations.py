"""Carry the keys of an older design over to what they must say today, so that its pieces stay."""

from dataclasses import replace
from typing import Any

from ..errors import WrongValue, quoted
from ..kinds import folded
from .declare import AUTO
from .parameters import Parameters
from .values import BLANK, THE_WORD_BLANK, Value, Values, entries_in

VERSION = 3


def migrate(keys: dict[str, Any], version: int | None, remarks: dict[str, str]) -> None:
    """Change a file's keys, and add to the remarks on them. None is a file with no version."""
    if version in (None, 1):
        _settle_blanks(keys, version, remarks)
    if version in (None, 1, 2):
        _from_version_2(keys, remarks)


def _settle_blanks(keys: dict[str, Any], version: int | None, remarks: dict[str, str]) -> None:
    """Version 1 had no blank tiles: `0:2:blank` showed the word, and its spares must too."""
    values = _values_of_version_1(keys.get("values"))
    blank = next((value for value in values if value.is_blank), None)
    if blank and version == 1:
        kept = [replace(own, label=THE_WORD_BLANK) if own.is_blank else own for own in values]
        keys["values"] = Values().write(tuple(kept))
    elif blank:
        remarks["values"] = (
            f"The tiles worth 0 are blank. Release 1.0 wrote the word '{BLANK}' on them: for that, "
            f"write 0:{blank.count}:{THE_WORD_BLANK}. To keep them blank with no such note, add "
            f"the line: version = {VERSION}"
        )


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
