"""What a design says that the headers of its table mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...errors import WrongValue, did_you_mean, quoted
from ...kinds import Kind, OneLine, listed
from ..columns import COLUMNS, COPY_HEADER, column_of, header_key
from ..sheets import Cell

_MOST = 200
_HEADER = OneLine(500, "a header")

Meaning = tuple[str, str]  # a header, and its column; or "" if it means nothing


def meaning_key(header: str) -> str:
    """Headers with the same key are the same. It has none of the signs that part a list of them."""
    return re.sub("[,;=]", "", header_key(header)) or header.strip()


def nameable(header: str) -> str:
    """A header as it can stand in a list of meanings."""
    return " ".join(re.sub("[,;=]", " ", header).split())[: _HEADER.longest]


class Meanings(Kind):
    """Headers with their meanings, written as Card=text,Size= or given as a dict."""

    is_list = True

    def read(self, raw: object) -> tuple[Meaning, ...]:
        """Of two meanings for one header, the later counts."""
        entries = raw.items() if isinstance(raw, Mapping) else listed(raw)
        meanings = {meaning_key(pair[0]): pair for pair in map(self._meaning, entries)}
        if not 1 <= len(meanings) <= _MOST:
            raise self.refusal(raw, f"names {len(meanings)} headers")
        return tuple(meanings.values())

    def _meaning(self, entry: object) -> Meaning:
        pair = entry.rsplit("=", 1) if isinstance(entry, str) else entry
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise self.refusal(entry, "is not a header with a meaning")
        header = _HEADER.read(nameable(str(pair[0])))
        word = str(pair[1] or "").strip()
        column = column_of(word) if word else ""
        if column is None:
            raise WrongValue(
                f"{quoted(word)} is not a column.{did_you_mean(word, COLUMNS)} "
                f"After the equals sign, put nothing or one of: {', '.join(COLUMNS)}."
            )
        return header, column

    @property
    def allowed(self) -> str:
        return (
            "HEADER=COLUMN with commas between, such as Card=text,How many=count,Size= where "
            "the last means nothing"
        )

    def write(self, value: tuple[Meaning, ...]) -> str:
        return ",".join(f"{header}={column}" for header, column in value)


@dataclass(frozen=True)
class TableOptions:
    """All that a design says of how its table is read."""

    meanings: tuple[Meaning, ...] = ()
    # For a stored design: no name is printed, no header is asked about, no code page is guessed.
    guesses: bool = True
    # For a stored design: only the first eleven columns are known, and no text has icons.
    has_earlier_faces: bool = False

    @property
    def known(self) -> tuple[str, ...]:
        """The columns that a header can name by itself."""
        return COPY_HEADER if self.has_earlier_faces else COLUMNS

    def column_of(self, header: Cell) -> str | None:
        """The known column that a header names by itself."""
        column = column_of(header)
        return column if column in self.known else None

    def with_meanings(self, *more: Meaning) -> str:
        """The value of `columns` that says these too."""
        return Meanings().write(Meanings().read([*self.meanings, *more]))


NO_OPTIONS = TableOptions()
