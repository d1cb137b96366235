"""The words of the rules, from one TOML file for each language."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

NO_BREAK_SPACE = "\u00a0"
# French sets a space before some punctuation and inside its quotes. No line may break there.
_BOUND_SPACE = re.compile(r" (?=[:;!?»])|(?<=«) ")


@dataclass(frozen=True)
class Catalogue:
    """One language's texts by their dotted keys, such as `ten.setup.heading`."""

    language: str
    texts: Mapping[str, str]

    def text(self, key: str, **fields: object) -> str:
        """A text with its {fields} filled in. Two asterisks surround what is bold."""
        return _BOUND_SPACE.sub(NO_BREAK_SPACE, self.texts[key].format(**fields))

    def keys_under(self, table: str) -> list[str]:
        """The dotted keys of what stands directly in a table, in the file's order."""
        prefix = f"{table}."
        inside = [key.removeprefix(prefix) for key in self.texts if key.startswith(prefix)]
        return list(dict.fromkeys(prefix + key.split(".")[0] for key in inside))


def load_catalogue(language: str) -> Catalogue:
    """The catalogue for a language's two-letter code."""
    file = files(__package__) / "languages" / f"{language}.toml"
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    return Catalogue(language, dict(_flattened(tables, "")))


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, entry in table.items():
        if isinstance(entry, str):
            yield prefix + key, entry
        else:
            yield from _flattened(entry, f"{prefix}{key}.")
