"""What the summary and the page say of a set's filament."""

from collections.abc import Iterator

from ..colours import contrast, hex_of
from ..errors import Message
from ..pieces.batch import Inventory
from .needs import has_values
from .parameters import Parameters

_FEWEST_OPAQUE = 3  # layers of a light colour on a dark one
_PALE = 4.5  # the contrast with black from which a colour is light


def spool_remarks(design: Parameters, inventory: Inventory) -> Iterator[Message]:
    """How many spools it takes, if that is over two; and whether a thin top will look grey."""
    colours = {hex_of(colour): colour for batch in inventory for colour in batch.colours}
    if len(colours) > 2:
        text = f"The set takes {len(colours)} spools: {', '.join(colours.values())}."
        if has_values(design) and len(design.players) == 2:
            one, other = (player.colour for player in design.players)
            typed = f"For two, give --players {one}/{other},{other}/{one}"
            yield Message(text, typed, "For two, give each player's marks the other's colour.")
        else:
            yield Message(text)
    for batch in inventory:
        band = next(iter(batch.stack.marked), None)
        if band and band.count < _FEWEST_OPAQUE and _is_pale_on_dark(*batch.colours[:2]):
            layers = "One layer" if band.count == 1 else f"{band.count} layers"
            under, over = batch.colours[:2]
            look = "greyish" if hex_of(under) == hex_of("black") else "dull"
            yield Message(
                f"{layers} of {over} on {under} will look {look}.",
                typed=f"For solid colour, give --mark-layers {_FEWEST_OPAQUE}",
                plain=f"For solid colour, use {_FEWEST_OPAQUE} layers of the second colour.",
            )
            return


def _is_pale_on_dark(under: str, over: str) -> bool:
    return contrast(under, "black") < _PALE < contrast(over, "black")
