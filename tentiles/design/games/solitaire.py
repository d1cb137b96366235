"""Ten, the solitaire counting game: a heap of counters in a bowl."""

import math
from collections.abc import Iterator, Mapping, Sequence

from tentiles import Circle, Design, Game, Pen, Piece

from ...errors import Message
from ...pieces.batch import Batch, Category, Lot, Sort
from ...pieces.drawn import Drawn
from ...pieces.models.bowl import Bowl, bowls_holding
from ..blanks import layers_of
from ..kit import Rules
from ..printer import settings_of

BOWL = Category("bowl", "bowl", "bowls", sized_by="bed")
_FEWEST_COUNTERS = 200


def pieces(design: Design) -> list[Piece]:
    """One sort of counter, which stacks."""
    shape = Circle(design.counter_size)
    thickness = design.counter_thickness
    return [Piece("counter", shape, thickness=thickness, dished=True, count=design.counters)]


def _bowls(design: Design) -> list[Bowl]:
    sides = [min(area.width, area.depth) for area in settings_of(design).room.clear_areas]
    layers = layers_of(design)
    height = layers.top_of(layers.count_for(design.counter_thickness))
    volume = design.counters * math.pi * (design.counter_size / 2) ** 2 * height
    return bowls_holding(volume, max(sides, default=0), layers)


def _holders(design: Design, played: Sequence[Batch]) -> Iterator[Batch]:
    if bowls := _bowls(design):
        yield Batch("bowl", BOWL, (Lot(Sort("bowl", bowls[0]), len(bowls)),), played[0].colours)


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    if design.sample or design.only:
        return
    if design.counters < _FEWEST_COUNTERS:
        text = f"The solitaire game needs at least {_FEWEST_COUNTERS} counters."
        yield Message(text, field="counters")
    bowls = len(_bowls(design))
    if bowls == 0:
        text = "No bowl that a hand gets into fits this bed, so it is left out. Use any low dish."
        yield Message(text, field="bed")
    if bowls > 1:
        text = f"One low bowl on this bed cannot hold them all, so print {bowls}."
        yield Message(text, field="counters")


def _rules(design: Design, drawn: Mapping[str, Drawn]) -> Rules:
    return Rules("solitaire", design.paper, design.language, design.large_print, design.players, {})


SOLITAIRE = Game(
    "solitaire",
    pieces,
    notices=_notices,
    singular="counter",
    plural="counters",
    parameters=("counters", "counter_size", "counter_thickness"),
    has_faces=False,
    holders=_holders,
    rules=_rules,
)
