"""The lines of a design file that record a printer from a slicer.

They are dotted keys and not a section, so that a line added at the end is still a parameter.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import DesignError, Message, WrongValue, quoted
from ..slicers.installed.record import Record
from .parameters import Origin, Parameters, origin_of

KEY = "found"
_HEADING = f"""
# ---- The printer, as it was found in the slicer ----

# With these lines the design builds the same plates on a computer that has no slicer. They count
# only while `printer` has this name. To ask the slicer again, delete every line that begins
# with "{KEY}.", or build with --printer."""


def record_lines(design: Parameters) -> list[str]:
    """None for a listed printer."""
    record = origin_of(design).record
    return [_HEADING, *_assignments(KEY, record.table()), ""] if record else []


def take_record(values: dict[str, Any]) -> Origin:
    """Take the record out of a design file's values. It counts if `printer` names it."""
    if KEY not in values:
        return Origin()
    try:
        record, unknown = Record.from_table(values.pop(KEY))
    except WrongValue as wrong:
        raise DesignError(
            f"the record of its printer is wrong: {wrong} Delete the lines that begin with "
            f'"{KEY}.", and the printer is looked up in your slicer again.',
            "printer",
        ) from None
    if not record.answers_to(str(values.get("printer")).strip()):
        return Origin()
    return Origin(record=record, printer_notices=_unknown_keys(unknown))


def _unknown_keys(keys: list[str]) -> tuple[Message, ...]:
    if not keys:
        return ()
    more = f" and {len(keys) - 1} more" if len(keys) > 1 else ""
    text = (
        f"The record of the printer has a key that this release does not know, "
        f"{quoted(f'{KEY}.{keys[0]}')}{more}. The plates are built without it."
    )
    return (Message(text),)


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
