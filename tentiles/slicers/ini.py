"""INI as slicers write it: no interpolation, and values that stay as they are."""

from collections.abc import Mapping


def ini(values: Mapping[str, str]) -> str:
    """One `key = value` line for each."""
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def read_ini(text: str) -> dict[str, dict[str, str]]:
    """Values by section, still escaped. Those before any section are under ""."""
    sections: dict[str, dict[str, str]] = {"": {}}
    values = sections[""]
    for line in map(str.strip, text.lstrip("\ufeff").split("\n")):
        if line.startswith("[") and line.endswith("]"):
            values = sections.setdefault(line[1:-1], {})
        elif "=" in line and not line.startswith(("#", ";")):
            key, _, value = line.partition("=")
            values[key.strip()] = value.strip()
    return sections
