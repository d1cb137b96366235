"""Carry the keys of an older design file over to what they must say today."""

from dataclasses import replace
from typing import Any

from ..inputs.kinds import Refusal
from .values import THE_WORD_BLANK, Values, entries_in


def from_version_1(keys: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no blank tiles: `0:2:blank` showed the word, and its spares must too."""
    written = keys.get("values")
    try:
        values = Values().read(written)
    except Refusal:
        return keys  # the design refuses it, under the key's name
    if not any(value.is_blank for value in values):
        return keys
    has_range = len(entries_in(written)) < len(values)
    has_repeat = len({value.number for value in values}) < len(values)
    if has_range or has_repeat:  # version 1 had neither, so the file was edited since
        return keys
    kept = [replace(own, label=THE_WORD_BLANK) if own.is_blank else own for own in values]
    return keys | {"values": Values().write(tuple(kept))}
