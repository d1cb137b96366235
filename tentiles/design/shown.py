"""What each value's tiles show."""

from enum import Enum, auto
from typing import Protocol

from .icons import Icon, icon_paths
from .values import Value


class Shown(Enum):
    """The sort of mark in the middle of a tile."""

    NOTHING = auto()
    ICON = auto()
    LABEL = auto()
    NUMERAL = auto()
    COUNT = auto()  # strokes or pips


class MarkChoices(Protocol):
    """The parameters that decide it."""

    @property
    def marks(self) -> str: ...
    @property
    def values(self) -> tuple[Value, ...]: ...
    @property
    def icons(self) -> tuple[Icon, ...] | None: ...


def shown_by(design: MarkChoices) -> dict[Value, Shown]:
    """For each of the design's values, in their order."""
    pictured = icon_paths(design.values, design.icons)

    def shown(value: Value) -> Shown:
        if value.is_blank:
            return Shown.NOTHING
        if value in pictured:
            return Shown.ICON
        if design.marks != "numerals":
            return Shown.COUNT
        return Shown.LABEL if value.label else Shown.NUMERAL

    return {value: shown(value) for value in design.values}


def values_showing(design: MarkChoices, *sorts: Shown) -> list[Value]:
    """The values whose mark is of one of these sorts."""
    return [value for value, shown in shown_by(design).items() if shown in sorts]
