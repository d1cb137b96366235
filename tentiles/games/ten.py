"""TEN: a set of tiles, of which a line must total exactly ten."""

from collections.abc import Sequence
from dataclasses import replace

from ..design.design import Design
from ..design.notices import change_notices, idle_notices, snapping_notices
from ..design.sets import Value
from ..errors import Notice
from ..faces.artwork import tile_artwork, tile_faces
from . import tiles
from .game import Game, Kit
from .tile_notices import tile_notices

_GOAL = 10


def _can_win(values: Sequence[Value]) -> bool:
    """Whether some of one player's tiles add up to exactly the goal."""
    totals = {0}
    for value in values:
        for _ in range(min(value.count, _GOAL)):
            totals |= {total + value.number for total in totals if total < _GOAL}
    return _GOAL in totals


def _kit(design: Design) -> Kit:
    kit = tiles.kit(design)
    notices = list(idle_notices(design))
    notices += snapping_notices(design, "thickness")
    notices += change_notices(design)
    if not _can_win(design.values):
        text = "No line of these tiles can total exactly ten, so nobody can win."
        notices.append(Notice("values", text))
    return replace(kit, notices=(*notices, *tile_notices(design), *kit.notices))


def _rules(design: Design) -> bytes:
    from ..leaflets.ten import leaflet  # the PDF library is slow to import

    return leaflet(design, tile_faces(design, tile_artwork(design)))


TEN = Game(inventory=tiles.inventory, faces=tiles.faces, kit=_kit, rules=_rules)
