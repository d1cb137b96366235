"""Which colour goes in which slot, when a whole game is one job."""

from ..colours import hex_of
from .needs import has_tiles
from .parameters import Parameters


def loaded_colours(design: Parameters) -> tuple[str, ...]:
    """Filament 1, 2 and so on for the whole build; empty if each plate numbers its own."""
    if not (design.one_job and has_tiles(design)):
        return ()
    by_hex: dict[str, str] = {}
    for player in design.players[:1] if design.sample else design.players:
        by_hex.setdefault(hex_of(player.colour), player.colour)
        by_hex.setdefault(hex_of(player.mark_colour), player.mark_colour)
    return tuple(by_hex.values())
