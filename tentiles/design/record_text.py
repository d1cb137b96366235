"""The lines of a design file that record a printer from a slicer.

They are dotted keys and not a section, so that a line added at the end is still a parameter.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import DesignError, quoted
from ..kinds import Refusal
from ..slicers.installed.kinds import FoundName
from ..slicers.installed.record import Record

KEY = "found"
_HEADING = f"""
# ---- The printer, as it was found in the slicer ----

# With these lines the design builds the same plates on a computer that has no slicer. They count
# only while `printer` has this name. To ask the slicer again, delete every line that begins
# with "{KEY}.", or build with --printer."""


def record_lines(printer: str) -> list[str]:
    """None for a listed printer."""
    if not isinstance(printer, FoundName):
        return []
    return [_HEADING, *_assignments(KEY, printer.record.table()), ""]


def with_record(values: dict[str, Any]) -> dict[str, Any]:
    """A design file's values, with its record joined to the `printer` that names it."""
    others = {name: value for name, value in values.items() if name != KEY}
    if KEY not in values:
        return others
    try:
        record, unknown = Record.from_table(values[KEY])
    except Refusal as refusal:
        raise DesignError(
            f"the record of its printer is wrong: {refusal} Delete the lines that begin with "
            f'"{KEY}.", and the printer is looked up in your slicer again.',
            "printer",
        ) from None
    if record.answers_to(str(others.get("printer")).strip()):
        others["printer"] = FoundName(record, _unknown_keys(unknown))
    return others


def _unknown_keys(keys: list[str]) -> tuple[str, ...]:
    if not keys:
        return ()
    more = f" and {len(keys) - 1} more" if len(keys) > 1 else ""
    return (
        f"The record of the printer has a key that this release does not know, "
        f"{quoted(f'{KEY}.{keys[0]}')}{more}. The plates are built without it.",
    )


def _assignments(prefix: str, table: Mapping[str, Any]) -> Iterator[str]:
    import tomlkit

    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _assignments(f"{prefix}.{key}", value)
        else:
            text = tomlkit.item(_plain(value)).as_string()
            # Spelled out, since the reader takes this character for a wrong encoding.
            yield f"{prefix}.{key} = " + text.replace("\ufffd", "\\uFFFD")


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
