"""The value of the parameter `printer`, which a slicer may fill in."""

from typing import Any

from .record import Record


class FoundName(str):
    """The name of a printer from a slicer. It carries the record wherever the name is copied."""

    record: Record
    notices: tuple[str, ...]  # of how it was just found in a slicer, or read from a design file

    def __new__(cls, record: Record, notices: tuple[str, ...] = ()) -> "FoundName":
        name = super().__new__(cls, record.printer_value)
        name.record = record
        name.notices = notices
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return FoundName, (self.record, self.notices)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FoundName):
            return self.record == other.record
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__
