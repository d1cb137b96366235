"""The kinds of value that a program can give, and a flag cannot: pieces, rows, and a game."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..errors import WrongValue
from ..kinds import PATH, Choice, Kind
from .game import Game

if TYPE_CHECKING:
    from ..pieces.piece import Piece

_MOST_SORTS = 500


@dataclass(frozen=True)
class GivenRows:
    """A program's rows. They are read as a file in the current folder would be."""

    csv: bytes

    def __str__(self) -> str:
        """The name of that file."""
        return "pieces.csv"


class TableOrRows(Kind):
    """The path of a spreadsheet, or a list with a dict of cells for each row."""

    def read(self, raw: object) -> str | GivenRows:
        if isinstance(raw, GivenRows):
            return raw
        if not isinstance(raw, list | tuple):
            return PATH.read(raw)
        if not raw or not all(isinstance(row, Mapping) for row in raw):
            raise WrongValue('its rows are not dicts. Give a list such as [{"text": "A"}].')
        return GivenRows(_as_csv(raw))

    @property
    def allowed(self) -> str:
        return PATH.allowed

    def write(self, value: str | GivenRows) -> str:
        return str(value)


def _as_csv(rows: Sequence[Mapping[object, object]]) -> bytes:
    headers = list(dict.fromkeys(header for row in rows for header in row))
    stream = io.StringIO()
    stream.write("sep=,\n")
    writer = csv.DictWriter(stream, headers, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue().encode("utf-8-sig", "replace")


class Pieces(Kind):
    """Pieces, or the tables in which a design file keeps them."""

    has_flag = False

    def read(self, raw: object) -> "tuple[Piece, ...]":
        from ..pieces.piece import Piece
        from .stored_pieces import from_data

        entries = raw if isinstance(raw, list | tuple) else [raw]
        if not 1 <= len(entries) <= _MOST_SORTS:
            raise WrongValue(f"there are {len(entries)} sorts. Give 1 to {_MOST_SORTS}.")
        pieces = tuple(map(from_data, entries))
        for entry in pieces:
            if not isinstance(entry, Piece):
                example = 'Piece("coin", Circle(30))'
                raise WrongValue(f"a {type(entry).__name__} is no piece. Give one as {example}.")
        return pieces

    @property
    def allowed(self) -> str:
        return f"up to {_MOST_SORTS} pieces, from Python"

    def write(self, value: "tuple[Piece, ...]") -> list[dict[str, Any]]:
        from .stored_pieces import as_data

        return as_data(value)


class GameOrName(Choice):
    """The name of one of our games, or a program's own."""

    def read(self, raw: object) -> Any:
        return raw if isinstance(raw, Game) else super().read(raw)
