"""TEN: a set of tiles, of which a line must total exactly ten."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import Notice
from ...pieces.faces.artwork import tile_artwork, tile_faces
from ..design import Design
from ..values import Value
from . import tiles
from .game import Game, Kit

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
    if not _can_win(design.values):
        text = "No line of these tiles can total exactly ten, so nobody can win."
        kit = replace(kit, notices=(*kit.notices, Notice("values", text)))
    if "box" in kit.models:
        kit = replace(kit, has_rules=True, tips=(*kit.tips, "`rules.pdf` is the leaflet."))
    return kit


def _rules(design: Design) -> bytes:
    from ...output.leaflets.ten import leaflet

    return leaflet(design, tile_faces(design, tile_artwork(design)))


TEN = Game(inventory=tiles.inventory, faces=tiles.faces, kit=_kit, rules=_rules)
