"""What the entries of a list have in common, whether they are text or TOML tables."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import did_you_mean, quoted
from .kinds import Refusal, folded


def key_name(key: object) -> str:
    """A key under its proper spelling: "Layer-Height" is layer_height."""
    return re.sub(r"[\s-]", "_", folded(key))


def from_table(entry: Mapping[Any, Any], keys: tuple[str, ...]) -> list[Any]:
    """The values of a table in the order of `keys`, with "" for one that is left out."""
    given = {_proper_key(key): value for key, value in entry.items()}
    for key in given:
        if key not in keys:
            hint = did_you_mean(key, keys)
            raise Refusal(f"{quoted(key)} is unknown.{hint} Use {', '.join(keys)}.")
    return [given.get(key, "") for key in keys]


def _proper_key(key: object) -> str:
    return key_name(key).replace("color", "colour")


def require_none_of(separators: str, text: str) -> None:
    """Refuse text that could not be written back as one entry."""
    if any(separator in text for separator in separators):
        shown = " ".join(separators)
        raise Refusal(f"{quoted(text)} may not hold any of {shown} (they separate entries).")
