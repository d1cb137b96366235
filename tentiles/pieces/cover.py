"""How a thin layer of plastic looks over another colour, and how many layers it takes to cover.

Light passes a layer as 10^(-thickness / reach), and reaches far deeper into white than into black.
The two reaches are estimates for usual PLA. Nothing here was measured on a print.
"""

import math
from collections.abc import Sequence

from ..colours import luminance, mixed
from ..geometry.layers import layers_in
from .stack import Stack

_COVERING = 0.45  # mm of a colour that hide a darker one
_UNNOTICED = 0.02  # of the light from a lighter colour
_REACH_IN_BLACK = 0.05  # mm that let a tenth of the light through
_REACH_IN_WHITE = 0.6


def _reach(colour: str) -> float:
    return _REACH_IN_BLACK + (_REACH_IN_WHITE - _REACH_IN_BLACK) * luminance(colour)


def as_seen(colour: str, under: str, thickness: float) -> str:
    """What a layer of one colour looks like on another."""
    return mixed(colour, under, 10 ** (-thickness / _reach(colour)))


def covering_layers(colour: str, under: str, layer_height: float) -> int:
    """How many layers a colour needs on another. A dark one on a lighter may do with fewer."""
    thickness = _COVERING
    if luminance(colour) <= luminance(under):
        thickness = min(-math.log10(_UNNOTICED) * _reach(colour), _COVERING)
    return layers_in(thickness, layer_height)


def thin_colours(stack: Stack, colours: Sequence[str]) -> dict[int, tuple[str, int]]:
    """By slot, each colour of the front that lies on another: that one as it looks, and layers."""
    under = colours[stack.core.slots[0]]
    thin: dict[int, tuple[str, int]] = {}
    for band in stack.marked:
        on_top = [slot for slot in band.slots if slot != stack.core.slots[0]]
        thin |= dict.fromkeys(on_top, (under, band.count))
        if on_top:  # the next terrace lies on this one
            under = as_seen(colours[on_top[-1]], under, band.count * stack.layers.height)
    return thin


def as_they_look(stack: Stack, colours: Sequence[str]) -> list[str]:
    """A piece's colours by slot, each as it will look in its layers."""
    looks = list(colours)
    for slot, (under, count) in thin_colours(stack, colours).items():
        looks[slot] = as_seen(colours[slot], under, count * stack.layers.height)
    return looks
