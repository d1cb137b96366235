"""Open a build that is already in its folder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ..colours import hex_of
from ..commands import tentiles_command
from ..design.design import Design
from ..design.file import load_design
from ..design.inventory import inventory_of
from ..design.legacy.filaments import earlier_slots
from ..design.needs import is_multi_material
from ..design.paths import DESIGN_FILE
from ..design.printer import settings_of
from ..disk import recover
from ..errors import DesignError, TentilesError
from ..geometry.area import Area
from ..geometry.files import mesh_file
from ..geometry.mesh import Mesh
from ..pieces.batch import Batch, Colours, Sort
from ..plates.by_object import by_colours
from ..plates.plate import MeshedPiece, Placement, Plate
from ..slicers.prusa.dialect import DIALECT
from .manifest import MANIFEST, Manifest, PlateEntry, matches, read_manifest


@dataclass(frozen=True)
class StoredBuild:
    """A folder whose design and plates are as they were written."""

    folder: Path
    manifest: Manifest
    design: Design

    def project_of(self, entry: PlateEntry) -> Path:
        """A plate's 3MF."""
        return self.folder / (entry.file(".3mf") or "")

    def plate_of(self, entry: PlateEntry) -> Plate:
        """A plate with the meshes and places of its 3MF, and the colours of the design."""
        batches = entry.batches_in(inventory_of(self.design))
        if not batches:
            raise _changed(self.folder, DESIGN_FILE)
        placements = tuple(self._placements(entry, batches))
        loaded = loaded_for(entry, self.design)
        plate = Plate(entry.name, batches[0].category, placements, loaded, copies=entry.copies)
        if loaded and not set(map(hex_of, plate.colours)) <= set(map(hex_of, loaded)):
            raise _changed(self.folder, MANIFEST)
        if len(entry.tower) == len(Area._fields):
            return replace(plate, tower=Area(*entry.tower))
        return replace(plate, tower=settings_of(self.design).room_with(len(plate.filaments)).tower)

    def _placements(self, entry: PlateEntry, batches: list[Batch]) -> Iterator[Placement]:
        """The copies in a plate's 3MF."""
        runs = runs_in(entry, batches)
        placed = mesh_file.read(self.project_of(entry), [DIALECT]).parts
        if len(placed) != sum(len(sort.stack.parts) * count for sort, _, count in runs):
            raise _changed(self.folder, MANIFEST)
        in_turn = iter(placed)
        pieces: dict[tuple[Mesh, ...], MeshedPiece] = {}
        for sort, colours, count in runs:
            for _ in range(count):
                found = [next(in_turn) for _ in sort.stack.parts]
                meshes = tuple(part.mesh for part in found)
                if meshes not in pieces:
                    parts = dict(zip(sort.stack.parts, meshes, strict=True))
                    pieces[meshes] = MeshedPiece(sort.name, parts, sort.stack, sort.look)
                x, y = found[0].matrix[:2, 3].tolist()
                yield Placement(pieces[meshes], colours, x, y)


def loaded_for(entry: PlateEntry, design: Design) -> tuple[str, ...]:
    """The colour in each slot for a plate; none if the printer does not change filament."""
    if not is_multi_material(design):
        return ()
    return tuple(entry.loaded) or earlier_slots(design, entry.spools)


def runs_in(entry: PlateEntry, batches: list[Batch]) -> list[tuple[Sort, Colours, int]]:
    """A plate's copies in the order of its 3MF, less any that the design does not have.

    Where the manifest lists no runs, the plate holds some of one batch, or all of every player's.
    """
    runs = [(run.piece, tuple(run.colours), run.count) for run in entry.runs]
    if not runs and len(batches) == 1:
        runs = [(name, batches[0].colours, count) for name, count in entry.pieces.items()]
    elif not runs:
        in_order = chain(*by_colours(tuple(batches)))
        runs = [
            (lot.sort.name, batch.colours, lot.amount) for batch in in_order for lot in batch.lots
        ]
    sorts = {(lot.sort.name, batch.colours): lot.sort for batch in batches for lot in batch.lots}
    known = (run for run in runs if run[:2] in sorts)
    return [(sorts[name, colours], colours, count) for name, colours, count in known]


def open_build(folder: Path) -> StoredBuild:
    """Refuses a folder whose design or plates have changed since the build."""
    recover(folder)
    manifest = read_manifest(folder)
    if manifest is None:
        remedy = "Run `tentiles build` first, or give its folder."
        raise DesignError(f"{folder} holds no build. {remedy}")
    projects = [entry.file(".3mf") or entry.name for entry in manifest.plates]
    for name in (DESIGN_FILE, *projects):
        if not matches(folder / name, manifest.files.get(name)):
            raise _changed(folder, name)
    return StoredBuild(folder, manifest, load_design(folder / DESIGN_FILE))


def holds_whole_set(folder: Path) -> bool:
    """Whether a folder has a build that is neither spares nor a sample, even after edits."""
    recover(folder)
    manifest = read_manifest(folder)
    if manifest is None:
        return False
    try:
        design = load_design(folder / DESIGN_FILE)
        whole = inventory_of(design.replace(only=None, sample=False))
    except DesignError:
        return True
    if not (design.only or design.sample):
        return True
    if matches(folder / DESIGN_FILE, manifest.files.get(DESIGN_FILE)):
        return False
    # The edit may be what asks for a few tiles, so the plates decide.
    built = sum(entry.copies * sum(entry.pieces.values()) for entry in manifest.plates)
    return built >= sum(batch.count for batch in whole)


def _changed(folder: Path, name: str) -> TentilesError:
    return TentilesError(
        f"{folder / name} is missing or has changed since the build. "
        f"Run: {tentiles_command('build', folder / DESIGN_FILE, '--out', folder)}"
    )
