"""A plain set of tiles, for a game whose rules its owner knows."""

from ...errors import DesignError
from ..design import Design
from . import tiles
from .game import Game


def _rules(design: Design) -> bytes:
    raise DesignError(
        "game: a plain set of tiles has no rules. Use --game ten or --game solitaire.", "game"
    )


PLAIN_SET = Game(inventory=tiles.inventory, faces=tiles.faces, kit=tiles.kit, rules=_rules)
