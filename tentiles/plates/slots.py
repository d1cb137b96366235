"""Which colour each slot of an AMS, an MMU or the like holds, from plate to plate."""

from collections.abc import Sequence
from dataclasses import replace

from ..colours import hex_of
from .plate import Plate


def loaded_in_turn(plates: Sequence[Plate], colours: Sequence[str], spools: int) -> list[Plate]:
    """The plates in an order that keeps the swaps few, each with what is loaded for it.

    The slots are filled in the order of the set's `colours`. A colour stays until another needs
    its slot. The one to go is the one that is needed last, which takes the fewest swaps.
    """
    names = {hex_of(colour): colour for colour in reversed(colours)}
    codes = {plate: [hex_of(colour) for colour in plate.colours] for plate in plates}
    spools = max(spools, *map(len, codes.values()))
    order = _with_few_swaps(codes, spools) if len(names) > spools else list(plates)
    needs = [codes[plate] for plate in order]
    first_needed = list(dict.fromkeys(code for needed in needs for code in needed))[:spools]
    slots = sorted(first_needed, key=[hex_of(colour) for colour in colours].index)
    loaded = []
    for turn, plate in enumerate(order):
        for code in needs[turn]:
            if code not in slots:
                waits = [_wait_for(held, needs[turn:]) for held in slots]
                slots[waits.index(max(waits))] = code
        loaded.append(replace(plate, loaded=tuple(names[code] for code in slots)))
    return loaded


def _wait_for(code: str, needs: Sequence[list[str]]) -> int:
    return next((turn for turn, needed in enumerate(needs) if code in needed), len(needs))


def _with_few_swaps(codes: dict[Plate, list[str]], spools: int) -> list[Plate]:
    """Always the plate next that lacks the fewest of the colours that were last used."""
    left = {plate: set(needed) for plate, needed in codes.items()}
    order = []
    recent: list[str] = next(iter(codes.values()))
    while left:
        at_hand = set(recent)
        plate = min(left, key=lambda other: len(left[other] - at_hand))
        recent = list(dict.fromkeys([*codes[plate], *recent]))[:spools]
        order.append(plate)
        del left[plate]
    return order
