"""Tell the totals and subtotals of a table from its pieces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...kinds import folded

_WORD = (
    "(?:sub|grand)?-?totals?|sum|(?:zwischen|gesamt)?summe|gesamt(?:ergebnis)?|insgesamt|"
    "totale|totaal|totalt|somme|suma|summa|razem|celkem|итого|всего|合計|合计"
)
_LABEL = re.compile(rf"^\W*(?:{_WORD})\b|\b(?:{_WORD})\W*$")
_SURE_LABEL = re.compile(r"\b(?:sub|grand)\W?total")


@dataclass(frozen=True)
class Counted:
    """What a row shows that tells whether it is a total."""

    number: int
    count: int | None  # None if its cell is empty, or holds no count
    is_sum: bool  # whether its count is a formula that adds up other counts
    labels: tuple[str, ...]  # its other cells
    is_piece: bool  # whether it has both a name and a text, as no total has
    is_hidden: bool

    @property
    def has_total_label(self) -> bool:
        """Whether a cell begins or ends with a word such as Total."""
        return any(_LABEL.search(folded(label)) for label in self.labels)


def totals_among(rows: Sequence[Counted]) -> set[int]:
    """The numbers of the rows whose count adds up others, by a formula or as it was typed."""
    totals = {row.number for row in rows if row.is_sum}
    suspects = [
        row
        for row in rows
        if row.count and not row.is_piece and (row.has_total_label or not row.labels)
    ]
    suspected = totals | {row.number for row in suspects}
    # The sum of a single row is a subtotal only if it says so, or stands among other totals.
    for is_among_totals in (False, True):
        for row in suspects:
            says_so = any(_SURE_LABEL.search(folded(label)) for label in row.labels)
            one_will_do = says_so or (is_among_totals and bool(totals) and row.has_total_label)
            if row.number not in totals and any(
                _adds_up(row, group, fewest=1 if one_will_do else 2)
                for others in (suspected, totals)
                for group in _groups(row, rows, others)
            ):
                totals.add(row.number)
    return totals


def _groups(total: Counted, rows: Sequence[Counted], others: set[int]) -> Iterator[list[Counted]]:
    """The rows that a total may be of: all, those above it, or those up to the next of `others`."""
    above = [row for row in rows if row.number < total.number]
    below = [row for row in rows if row.number > total.number]
    for side in (above + below, above):
        yield [row for row in side if row.number not in others]
    for side in (above[::-1], below):
        ends = (place for place, row in enumerate(side) if row.number in others)
        yield side[: next(ends, len(side))]


def _adds_up(total: Counted, group: list[Counted], fewest: int) -> bool:
    """With the hidden rows or without them, and with an empty count as 0 or as 1."""
    for rows in (group, [row for row in group if not row.is_hidden]):
        counts = [row.count for row in rows if row.count is not None]
        empty = len(rows) - len(counts)
        if len(counts) >= fewest and total.count in (sum(counts), sum(counts) + empty):
            return True
    return False
