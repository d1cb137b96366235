"""How a table is refused: as a whole, or with each of its faulty cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ...errors import DesignError, Message, WrongValue, message_of, one_line, refused

_MOST_FAULTS = 50

Fault = tuple[int, str, str | Message]  # a row's number, a column, and the cause with its remedy


@contextmanager
def named_in_refusals(path: Path) -> Iterator[None]:
    """Turn a WrongValue into a refusal that begins with the table's path."""
    try:
        yield
    except WrongValue as error:
        message = message_of(error)
        text = one_line(f"{path} {message.text}")
        raise refused(replace(message, text=text, field="table")) from None


def faulty_cells(path: Path, faults: Sequence[Fault], advice: str = "") -> DesignError:
    """One refusal, with a line for each fault in the order of the rows. `advice` may name flags."""
    in_order = sorted(faults, key=lambda fault: fault[0])
    shown = in_order[:_MOST_FAULTS]
    lines = [f"{path} has {len(faults)} faulty cell{'' if len(faults) == 1 else 's'}:"]
    lines += [f"  row {number}, {column}: {cause}" for number, column, cause in shown]
    if len(faults) > len(shown):
        lines.append(f"  and {len(faults) - len(shown)} more")
    parts = tuple(
        replace(cause if isinstance(cause, Message) else Message(cause), row=number, cell=column)
        for number, column, cause in in_order
    )
    text = "\n".join(map(one_line, lines))
    return refused(Message(text, advice and f"\n{advice}", field="table", parts=parts))
