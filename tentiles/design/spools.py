"""What the summary, the card and the page say of a set's filament."""

from collections.abc import Iterator

from ..colours import contrast, hex_of
from ..errors import Message
from ..pieces.batch import Inventory
from ..pieces.cover import covering_layers, thin_colours
from .needs import has_values
from .notices import BUILD_AGAIN
from .parameters import Parameters

_PALE = 4.5  # the contrast with black from which a colour is light


def spool_remarks(design: Parameters, inventory: Inventory) -> Iterator[Message]:
    """Remarks on a set of over two spools, and on layers that were asked for and do not cover."""
    colours = {hex_of(colour): colour for batch in inventory for colour in batch.colours}
    if len(colours) > 2:
        text = f"The set takes {len(colours)} spools: {', '.join(colours.values())}."
        if has_values(design) and len(design.players) == 2:
            one, other = (player.colour for player in design.players)
            typed = f"For two, give --players {one}/{other},{other}/{one}"
            yield Message(text, typed, "For two, give each player's marks the other's colour.")
        else:
            yield Message(text)
    if design.mark_layers and (thin := _thin_colour(inventory)):
        text, needed = thin
        typed = f"For solid colour, give --mark-layers {needed}"
        yield Message(text, typed, f"For solid colour, use {needed} layers of the second colour.")


def spool_tips(inventory: Inventory) -> Iterator[str]:
    """For the print card, how to get solid colour where a light one is thin."""
    if thin := _thin_colour(inventory):
        text, needed = thin
        yield f"{text} For solid colour, run `{BUILD_AGAIN} --mark-layers {needed}` in this folder."


def _thin_colour(inventory: Inventory) -> tuple[str, int] | None:
    """A sentence on the first light colour that does not cover a dark one, and what would."""
    for batch in inventory:
        body = batch.colours[batch.stack.core.slots[0]]
        for slot, (under, count) in thin_colours(batch.stack, batch.colours).items():
            over = batch.colours[slot]
            needed = covering_layers(over, under, batch.stack.layers.height)
            if count < needed and contrast(under, "black") < _PALE < contrast(over, "black"):
                layers = "One layer" if count == 1 else f"{count} layers"
                look = "greyish" if hex_of(body) == hex_of("black") else "dull"
                return f"{layers} of {over} on {body} will look {look}.", needed
    return None
