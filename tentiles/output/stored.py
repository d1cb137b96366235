"""Open a build that is already in its folder."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from ..commands import tentiles_command
from ..design.design import Design
from ..design.file import load_design
from ..design.inventory import inventory_of
from ..design.paths import DESIGN_FILE
from ..design.printer import settings_of
from ..disk import recover
from ..errors import DesignError, TentilesError
from ..geometry.files import mesh_file
from ..geometry.mesh import Mesh
from ..pieces.batch import Batch
from ..plates.one_job import colour_groups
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
        plate = Plate.of(batches, entry.name, self._placements(entry, batches))
        tower = settings_of(self.design).room_for(plate.stack).tower
        return replace(plate, copies=entry.copies, tower=tower)

    def _placements(self, entry: PlateEntry, batches: list[Batch]) -> list[Placement]:
        """The copies in a plate's 3MF, in the order of the manifest, or of `colour_groups`."""
        batch = batches[0]
        groups = {batch.colours: list(Counter(entry.pieces).elements())}
        if len(batches) > 1:
            groups = colour_groups(batches)
        copies = [(name, colours) for colours, names in groups.items() for name in names]
        placed = mesh_file.read(self.project_of(entry), [DIALECT]).parts
        if len(placed) != len(copies) * len(batch.stack.parts):
            raise _changed(self.folder, MANIFEST)
        pieces: dict[tuple[Mesh, ...], MeshedPiece] = {}
        looks = {lot.sort.name: lot.sort.look for shared in batches for lot in shared.lots}
        placements = []
        for index, (name, colours) in enumerate(copies):
            found = placed[index * len(batch.stack.parts) :][: len(batch.stack.parts)]
            meshes = tuple(part.mesh for part in found)
            if meshes not in pieces:
                parts = dict(zip(batch.stack.parts, meshes, strict=True))
                pieces[meshes] = MeshedPiece(name, parts, batch.stack, looks.get(name))
            x, y = found[0].matrix[:2, 3].tolist()
            placements.append(Placement(pieces[meshes], colours, x, y))
        return placements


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
    return built >= sum(len(batch.copies) for batch in whole)


def _changed(folder: Path, name: str) -> TentilesError:
    return TentilesError(
        f"{folder / name} is missing or has changed since the build. "
        f"Run: {tentiles_command('build', folder / DESIGN_FILE, '--out', folder)}"
    )
