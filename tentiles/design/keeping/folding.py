"""How the rules fold, to lie between the pieces and the lid."""

import math
from typing import NamedTuple

from ..needs import includes_rules
from ..parameters import Parameters

_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_LEAF = 0.13  # mm: paper of 80 g/m² is 0.1 thick, and its folds spring
_PLAY = 1.5  # mm, since no fold is exact
_MOST_PANELS = 24
_LARGE_PRINT_SHEETS = 3  # printed on both sides


class Folds(NamedTuple):
    """Into how many equal panels a page is folded."""

    across: int
    down: int


class Paper(NamedTuple):
    """The sheets of the rules, in millimetres."""

    width: float
    height: float
    sheets: int

    def folds_into(self, length: float, width: float) -> Folds | None:
        """The fewest panels that fit a rectangle; None if a hand could not fold so many."""
        ways = [
            Folds(math.ceil(self.width / (a - _PLAY)), math.ceil(self.height / (b - _PLAY)))
            for a, b in ((length, width), (width, length))
        ]
        fewest = min(ways, key=math.prod)
        return fewest if math.prod(fewest) <= _MOST_PANELS else None

    def thickness(self, folds: Folds) -> float:
        """The height of all the sheets, once they are folded."""
        return self.sheets * math.prod(folds) * _LEAF


def paper_of(design: Parameters) -> Paper | None:
    """The rules that the design's box should hold, if it has any."""
    if not includes_rules(design):
        return None
    return Paper(*_PAPERS[design.paper], _LARGE_PRINT_SHEETS if design.large_print else 1)
