"""How plates numbered their filaments while manifests did not say so."""

from collections.abc import Sequence

from ...colours import hex_of
from ..needs import has_values, is_multi_material
from ..parameters import Parameters


def earlier_slots(design: Parameters, spools: Sequence[str]) -> tuple[str, ...]:
    """The colours by filament number: in one job those of all players, and else the plate's own."""
    if not (design.one_job and has_values(design)):
        return tuple(spools) if is_multi_material(design) else ()
    by_hex: dict[str, str] = {}
    for player in design.players[:1] if design.sample else design.players:
        by_hex.setdefault(hex_of(player.colour), player.colour)
        by_hex.setdefault(hex_of(player.mark_colour), player.mark_colour)
    return tuple(by_hex.values())
