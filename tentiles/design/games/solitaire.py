"""Ten, the solitaire counting game: a heap of counters in a bowl."""

from collections.abc import Iterator

from ...errors import Notice
from ...pieces.faces.lettering import design_font
from ...pieces.inventory import Batch, Category, Colours, Inventory, Lot
from ...pieces.models.kernel import Model
from ...pieces.models.solitaire import Bowl, Coin, bowls_holding
from ...pieces.parts import PLAIN
from ..derived import layers_for
from ..design import Design
from ..notices import idle_notices, override_notices, preset_notices, snapping_notices
from ..printer import room_for
from .game import Game, Kit

COUNTERS = Category("counters", "counter", "counters", sized_by="bed", is_played=True)
BOWL = Category("bowl", "bowl", "bowls", sized_by="bed")
_FEWEST_COUNTERS = 200
_BOWL_FLOOR = 1.4


def _coin(design: Design) -> Coin:
    return Coin(design.counter_size, layers_for(design, design.counter_thickness))


def _bowls(design: Design) -> list[Bowl]:
    if design.sample:
        return []
    sides = [min(area.width, area.depth) for area in room_for(design).clear_areas]
    volume = design.counters * _coin(design).loose_volume
    return bowls_holding(volume, max(sides, default=0), layers_for(design, _BOWL_FLOOR))


def _inventory(design: Design) -> Inventory:
    colours = Colours(design.players[0].colour)

    def counters(name: str, amount: int) -> Batch:
        lot = Lot("counter", amount, spare="counter")
        return Batch(name, COUNTERS, (lot,), colours, PLAIN, _coin(design).layers)

    if design.sample:
        return (counters("sample", 1),)
    batches = [counters("counters", design.counters)]
    bowls = _bowls(design)
    if bowls:
        lot = Lot("bowl", len(bowls))
        batches.append(Batch("bowl", BOWL, (lot,), colours, PLAIN, bowls[0].layers))
    return tuple(batches)


def _kit(design: Design) -> Kit:
    models: dict[str, Model] = {"counter": _coin(design)}
    bowls = _bowls(design)
    if bowls:
        models["bowl"] = bowls[0]
    return Kit(
        models=models,
        font=design_font(design) if design.font else None,
        notices=tuple(_notices(design, len(bowls))),
        has_rules=not design.sample,
    )


def _notices(design: Design, bowls: int) -> Iterator[Notice]:
    yield from idle_notices(design)
    yield from override_notices(design)
    yield from preset_notices(design)
    yield from snapping_notices(design, "counter_thickness")
    if len(design.players) > 1 and design.players != Design.players:
        yield Notice("players", "Solitaire has one player, so only the first colour is used.")
    if design.sample:
        return
    if design.counters < _FEWEST_COUNTERS:
        yield Notice("counters", f"The solitaire game needs at least {_FEWEST_COUNTERS} counters.")
    if bowls == 0:
        text = "No bowl that a hand gets into fits this bed, so it is left out. Use any low dish."
        yield Notice("bed", text)
    if bowls > 1:
        text = f"One low bowl on this bed cannot hold them all, so print {bowls}."
        yield Notice("counters", text)


def _rules(design: Design) -> bytes:
    from ...output.leaflets.solitaire import solitaire_rules

    return solitaire_rules(design)


SOLITAIRE = Game(inventory=_inventory, faces=lambda design: {}, kit=_kit, rules=_rules)
