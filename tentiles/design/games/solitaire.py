"""Ten, the solitaire counting game: a heap of counters in a bowl."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...errors import Message
from ...pieces.faces.inks import Pen
from ...pieces.models.bowl import Bowl, bowls_holding
from ...pieces.outline import Circle
from ...pieces.piece import Batch, Category, Face, Lot, Piece, Rim
from ...pieces.stack import Band, Side, Stack
from ..derived import layers_of
from ..design import Design
from ..kit import Drawn, Game, Kit, Rules
from ..printer import settings_of

COUNTERS = Category("counters", "counter", "counters", sized_by="bed", is_played=True)
BOWL = Category("bowl", "bowl", "bowls", sized_by="bed")
_FEWEST_COUNTERS = 200
_BOWL_FLOOR = 1.4
_DISH = 0.18  # of a counter's radius: the raised border on which the next one stacks


def _pieces(design: Design) -> list[Piece]:
    """The counter: bevelled edges, and a dish of one layer."""
    layers = layers_of(design)
    count = layers.count_for(design.counter_thickness)
    stack = Stack.of(layers, Band(count - 1), Band(1, side=Side.FRONT))
    dish = Face(rim=Rim(_DISH * design.counter_size / 2))
    bevel = min(0.4, stack.model_height / 4)
    outline = Circle(design.counter_size)
    return [Piece("counter", outline, stack, dish, chamfer=bevel, top_chamfer=bevel)]


def _bowls(design: Design) -> list[Bowl]:
    if design.sample:
        return []
    sides = [min(area.width, area.depth) for area in settings_of(design).room.clear_areas]
    [counter] = _pieces(design)
    volume = design.counters * math.pi * (design.counter_size / 2) ** 2 * counter.stack.height
    floor = counter.stack.layers.model_height_near(_BOWL_FLOOR)
    return bowls_holding(volume, max(sides, default=0), floor)


def _batches(design: Design, pieces: Sequence[Piece]) -> Iterator[Batch]:
    colours = (design.players[0].colour,)
    name, amount = ("sample", 1) if design.sample else ("counters", design.counters)
    yield Batch(name, COUNTERS, (Lot(pieces[0], amount, spare="counter"),), colours)
    bowls = _bowls(design)
    if bowls:
        layers = layers_of(design)
        stack = Stack.of(layers, Band(layers.count_for(bowls[0].floor + bowls[0].depth)))
        yield Batch(
            "bowl", BOWL, (Lot(Piece("bowl", bowls[0].outline, stack), len(bowls)),), colours
        )


def _finish(design: Design, pen: Pen, kit: Kit) -> Kit:
    bowls = _bowls(design)
    return replace(kit, models={**kit.models, "bowl": bowls[0]}) if bowls else kit


def _notices(design: Design, pen: Pen) -> Iterator[Message]:
    if len(design.players) > 1 and design.players != Design.players:
        yield Message(
            "Solitaire has one player, so only the first colour is used.", field="players"
        )
    if design.sample:
        return
    if design.counters < _FEWEST_COUNTERS:
        yield Message(
            f"The solitaire game needs at least {_FEWEST_COUNTERS} counters.", field="counters"
        )
    bowls = len(_bowls(design))
    if bowls == 0:
        text = "No bowl that a hand gets into fits this bed, so it is left out. Use any low dish."
        yield Message(text, field="bed")
    if bowls > 1:
        text = f"One low bowl on this bed cannot hold them all, so print {bowls}."
        yield Message(text, field="counters")


def _rules(design: Design, drawn: Drawn) -> Rules:
    return Rules(design.game, design.paper, design.language, design.large_print, design.players, {})


SOLITAIRE = Game(_pieces, _batches, _notices, _finish, _rules)
