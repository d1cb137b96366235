"""TEN: a set of tiles, of which a line must total exactly ten."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tentiles import Design, Pen, Value

from ...errors import Message
from ...pieces.drawn import Drawn
from ..box import stowage_for
from ..fronts import values_hiding_number
from ..inventory import whole_set
from ..keeping.folding import Folds
from ..kit import Rules
from ..needs import makes_box
from ..parameters import keeps
from .tile_notices import tile_notices
from .tiles import TILES

_GOAL = 10


def _can_win(values: Sequence[Value]) -> bool:
    """Whether some of one player's tiles add up to exactly the goal."""
    totals = {0}
    for value in values:
        for _ in range(min(value.count, _GOAL)):
            totals |= {total + value.number for total in totals if total < _GOAL}
    return _GOAL in totals


def _has_closed_box(design: Design) -> bool:
    return makes_box(design) and not keeps(design, "open-box")


def _folds(design: Design) -> Folds | None:
    """How the rules fold, if there is a box with room for them."""
    return stowage_for(design, whole_set(design)).folds if _has_closed_box(design) else None


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    yield from tile_notices(design, pen, may_be_suits=False)
    if not _can_win(design.values):
        text = "No line of these tiles can total exactly ten, so nobody can win."
        yield Message(text, field="values")
    if _has_closed_box(design) and not _folds(design):
        text = (
            "The box has no room for the rules, since tiles this thin would slip through it. "
            "Keep the rules beside the box, or make the tiles thicker."
        )
        yield Message(text, field="box")


def _rules(design: Design, drawn: Mapping[str, Drawn]) -> Rules:
    hides_numbers = bool(values_hiding_number(design))
    return Rules(
        leaflet="ten",
        paper=design.paper,
        language=design.language,
        is_large=design.large_print,
        players=design.players,
        tiles=dict(zip(design.values, drawn.values(), strict=False)),
        needs_key=hides_numbers or any(value.is_blank for value in design.values),
        has_corner_values=hides_numbers and design.corner_value,
        is_tactile=design.tactile,
        folds=_folds(design),
    )


TEN = replace(
    TILES,
    name="ten",
    defaults={"title": "TEN"},
    changes_on_last_layer=True,
    notices=_notices,
    rules=_rules,
)
