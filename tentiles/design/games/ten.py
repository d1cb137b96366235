"""TEN: a set of tiles, of which a line must total exactly ten."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import Message
from ...pieces.faces.inks import Pen
from ..design import Design
from ..fronts import values_hiding_number
from ..kit import Drawn, Kit, Rules
from ..needs import includes_rules
from ..values import Value
from .tiles import PLAIN_SET

_GOAL = 10


def _can_win(values: Sequence[Value]) -> bool:
    """Whether some of one player's tiles add up to exactly the goal."""
    totals = {0}
    for value in values:
        for _ in range(min(value.count, _GOAL)):
            totals |= {total + value.number for total in totals if total < _GOAL}
    return _GOAL in totals


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    kit = PLAIN_SET.finish(design, pen, kit)
    if not _can_win(design.values):
        text = "No line of these tiles can total exactly ten, so nobody can win."
        kit = replace(kit, notices=(*kit.notices, Message(text, field="values")))
    if includes_rules(design):
        kit = replace(kit, tips=(*kit.tips, "`rules.pdf` is the leaflet."))
    return kit


def _rules(design: Design, drawn: Drawn) -> Rules:
    hides_numbers = bool(values_hiding_number(design))
    return Rules(
        game=design.game,
        paper=design.paper,
        language=design.language,
        is_large=design.large_print,
        players=design.players,
        tiles=dict(zip(design.values, drawn.values(), strict=False)),
        needs_key=hides_numbers or any(value.is_blank for value in design.values),
        has_corner_values=hides_numbers and design.corner_value,
        is_tactile=design.tactile,
    )


TEN = replace(PLAIN_SET, finish=_finish, rules=_rules)
