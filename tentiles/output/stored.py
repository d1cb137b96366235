"""Open a build that is already in its folder."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ..design.design import Design
from ..design.file import load_design
from ..design.printer import room_for
from ..errors import DesignError, TentilesError
from ..formats import mesh_file
from ..games.registry import game_of
from ..geometry.mesh import Mesh
from ..plates.plate import Piece, Placement, Plate
from ..slicers.prusa.dialect import DIALECT
from .manifest import Manifest, PlateEntry, checksum_of, read_manifest
from .names import DESIGN_FILE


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
        batch = entry.batch_in(game_of(self.design).inventory(self.design))
        if batch is None:
            raise _changed(self.folder, DESIGN_FILE)
        names = iter(entry.pieces)
        pieces: dict[tuple[Mesh, ...], Piece] = {}
        placements = []
        contents = mesh_file.read(self.project_of(entry), [DIALECT])
        for _, group in groupby(contents.parts, key=lambda placed: placed.item):
            placed = list(group)
            meshes = tuple(own.mesh for own in placed)
            if len(meshes) != len(batch.parts):
                raise _changed(self.folder, DESIGN_FILE)
            if meshes not in pieces:
                parts = dict(zip(batch.parts, meshes, strict=True))
                pieces[meshes] = Piece(next(names, entry.kind), parts, batch.layers)
            x, y = placed[0].matrix[:2, 3].tolist()
            placements.append(Placement(pieces[meshes], batch.colours, x, y))
        return Plate(
            name=entry.name,
            category=batch.category,
            placements=tuple(placements),
            filaments=batch.filaments,
            changes=batch.changes,
            player=entry.player,
            copies=entry.copies,
            tower=room_for(self.design, tower=batch.is_multi_material).tower,
        )


def open_build(folder: Path) -> StoredBuild:
    """Refuses a folder whose design or plates have changed since the build."""
    manifest = read_manifest(folder)
    if manifest is None:
        remedy = "Run `tentiles build` first, or give its folder."
        raise DesignError(f"{folder} holds no build. {remedy}")
    projects = [entry.file(".3mf") or entry.name for entry in manifest.plates]
    for name in (DESIGN_FILE, *projects):
        if checksum_of(folder / name) != manifest.files.get(name, ""):
            raise _changed(folder, name)
    return StoredBuild(folder, manifest, load_design(folder / DESIGN_FILE))


def _changed(folder: Path, name: str) -> TentilesError:
    return TentilesError(
        f"{folder / name} is missing or has changed since the build. "
        f"Run: tentiles build {folder / DESIGN_FILE} --out {folder}"
    )
