"""From a design to checked plates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..design.design import Design
from ..design.games.game import Kit
from ..design.games.registry import game_of, inventory_of
from ..design.notices import spools_warning
from ..design.printer import room_for
from ..design.settings import PrintSettings, settings_of
from ..errors import DesignError
from ..pieces.inventory import Batch, Inventory
from ..plates.arrange import arrange
from ..plates.cache import MeshCache, default_folder
from ..plates.gate import require_on_bed
from ..plates.grams import grams_of
from ..plates.meshing import Progress, meshed
from ..plates.one_job import by_layer, by_object
from ..plates.plate import Piece, Plate
from ..slicers.registry import slicer_of

_MOST_PLATES = 200
_MOST_TRIANGLES_IN_A_BUILD = 12_000_000  # 600 MB of STL


@dataclass(frozen=True)
class Plan:
    """All of a build but its files."""

    design: Design
    settings: PrintSettings
    inventory: Inventory
    kit: Kit
    pieces: Mapping[str, Piece]  # by name
    plates: list[Plate]
    spares: list[Plate]  # one for each distinct playing piece, by itself

    @property
    def warning(self) -> str:
        """What must be read before all else, in Markdown; mostly nothing."""
        return spools_warning(self.design)

    @cached_property
    def grams(self) -> dict[Plate, dict[str, float]]:
        """For one copy of each plate and spare, by colour."""
        return {plate: grams_of(plate, self.settings) for plate in self.plates + self.spares}


def silent(text: str) -> None:
    """A `Progress` that tells nobody."""


def make_plan(design: Design, *, cache: bool = True, progress: Progress = silent) -> Plan:
    """Model, check and arrange the pieces of a design. Nothing is written but the cache."""
    kit = game_of(design).kit(design)
    inventory = inventory_of(design)
    settings = settings_of(design)
    pieces = _pieces(inventory, kit, MeshCache(default_folder()) if cache else None, progress)
    shared = [batch for batch in inventory if design.one_job and batch.player]
    if len(shared) < 2:
        shared = []
    plates = [_one_job(design, settings, shared, pieces)] if shared else []
    spares = []
    for batch in inventory:
        room = room_for(design, tower=batch.is_multi_material)
        every_copy = []
        for lot in batch.lots:
            every_copy += [pieces[lot.piece]] * lot.amount
            if lot.spare:
                spares += arrange(replace(batch, name=lot.spare), [pieces[lot.piece]], room)
        if batch not in shared:
            plates += arrange(batch, every_copy, room)
    _require_within_limits(plates)
    for plate in plates + spares:
        require_on_bed(plate, settings.printer.bed)
    return Plan(design, settings, inventory, kit, pieces, plates, spares)


def _one_job(
    design: Design, settings: PrintSettings, batches: list[Batch], pieces: Mapping[str, Piece]
) -> Plate:
    """By object wherever the slicer and the head allow, since that takes far fewer changes."""
    if slicer_of(settings).prints_by_object(settings):
        plate = by_object(batches, pieces, room_for(design), settings.printer)
        if plate:
            return plate
    return by_layer(batches, pieces, room_for(design, tower=True))


def _pieces(
    inventory: Inventory, kit: Kit, cache: MeshCache | None, progress: Progress
) -> dict[str, Piece]:
    layers = {lot.piece: batch.layers for batch in inventory for lot in batch.lots}
    return {name: meshed(name, kit.models[name], layers[name], cache, progress) for name in layers}


def _require_within_limits(plates: list[Plate]) -> None:
    triangles = 0
    for plate in plates:
        triangles += sum(len(placement.piece.whole.faces) for placement in plate.placements)
    if len(plates) > _MOST_PLATES or triangles > _MOST_TRIANGLES_IN_A_BUILD:
        raise DesignError(
            f"values: that makes {len(plates)} plates and {triangles:,} triangles; the limits are "
            f"{_MOST_PLATES} and {_MOST_TRIANGLES_IN_A_BUILD:,}. Build the set in parts.",
            "values",
        )
