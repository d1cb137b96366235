"""What a file is checked against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..geometry.bed import Bed
from ..geometry.files.dialect import Dialect
from .findings import Level


@dataclass(frozen=True)
class Setup:
    """What to check a file against, and how to read it."""

    bed: Bed | None = None
    nozzle: float | None = None
    ignore: Collection[str] = ()
    dialects: Sequence[Dialect] = ()
    level: Level = "exact"
