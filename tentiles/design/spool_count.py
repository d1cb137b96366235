"""The answer to the one question about a printer's filament."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..errors import WrongValue
from ..kinds import Choice, Whole, folded

MOST_SPOOLS = 32


@dataclass(frozen=True)
class SpoolCount(Choice):
    """One, several, or a number. The number 1 is read as the word."""

    options: tuple[str, ...] = ("one", "several")

    def read(self, raw: object) -> Any:
        if folded(raw) in self.options:
            return folded(raw)
        with suppress(WrongValue):
            count = Whole(1, MOST_SPOOLS).read(raw)
            return count if count > 1 else "one"
        raise self.refusal(raw)

    @property
    def allowed(self) -> str:
        return f"one, several, or a number up to {MOST_SPOOLS}"
