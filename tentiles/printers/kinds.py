"""The value of the parameter `printer`, which a slicer may fill in."""

from typing import Any

from ..inputs.kinds import Kind, Text
from .listed import listed_as
from .record import INSTALLED, Record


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


class PrinterName(Kind):
    """A listed printer, "installed", or words to look for in the installed slicers."""

    _TEXT = Text(250, "a printer's name")

    def read(self, raw: object) -> str:
        """No slicer is asked yet, since the answer depends on other parameters."""
        if isinstance(raw, FoundName):
            return raw
        name = self._TEXT.read(raw)
        listed = listed_as(name)
        return listed.name if listed else name

    @property
    def allowed(self) -> str:
        """What may be given, in words."""
        return (
            f"{INSTALLED} for the one selected in your slicer, or a name that "
            "`tentiles printers` lists, such as prusa-mk4s or bambu-a1"
        )
