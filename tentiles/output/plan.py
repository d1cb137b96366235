"""From a compiled design to checked plates."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..design.kit import MOST_PLATES, Kit
from ..errors import refusal
from ..plates.grams import grams_of, volumes_of
from ..plates.meshing import meshed, require_on_bed
from ..plates.plate import MeshedPiece, Plate
from ..plates.prints import Prints
from ..slicers.registry import slicer_of
from ..workshop import PLAIN, Workshop

_MOST_TRIANGLES_IN_A_BUILD = 12_000_000  # 600 MB of STL


@dataclass(frozen=True)
class Plan:
    """All of a build but its files."""

    kit: Kit
    pieces: Mapping[str, MeshedPiece]  # by name
    plates: list[Plate]
    spares: list[Plate]  # one for each distinct playing piece, by itself
    workshop: Workshop

    @cached_property
    def grams(self) -> dict[Plate, dict[str, float]]:
        """The weight of one copy of each plate and spare, by colour."""
        volumes = volumes_of(self.pieces.values(), self.kit.settings, self.workshop)
        return {plate: grams_of(plate, volumes) for plate in self.plates + self.spares}


def make_plan(kit: Kit, workshop: Workshop = PLAIN) -> Plan:
    """Model, check and arrange the pieces of a design. Nothing is written but the cache."""
    settings = kit.settings
    sorts = {lot.sort.name: lot.sort for batch in kit.inventory for lot in batch.lots}
    pieces = meshed(list(sorts.values()), kit.drawn, workshop)
    prints = Prints(kit.inventory, pieces, settings, slicer_of(settings).prints_by_object(settings))
    plates = prints.plates()
    spares = prints.spares(plates)
    _require_within_limits(plates, kit.counted_by)
    for plate in plates + spares:
        require_on_bed(plate, settings.printer.bed)
    return Plan(kit, pieces, plates, spares, workshop)


def _require_within_limits(plates: list[Plate], counted_by: str) -> None:
    triangles = 0
    for plate in plates:
        triangles += sum(len(placement.piece.whole.faces) for placement in plate.placements)
    if len(plates) > MOST_PLATES or triangles > _MOST_TRIANGLES_IN_A_BUILD:
        raise refusal(
            counted_by,
            f"that makes {len(plates)} plates and {triangles:,} triangles; the limits are "
            f"{MOST_PLATES} and {_MOST_TRIANGLES_IN_A_BUILD:,}. Build the set in parts.",
        )
