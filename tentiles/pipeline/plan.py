"""From a design to checked plates."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..design.derived import machine
from ..design.parameters import Design
from ..errors import DesignError, TentilesError
from ..formats.stl import binary_corners
from ..geometry.mesh import Mesh
from ..models import kernel
from ..plates.arrange import arrange
from ..plates.cache import MeshCache, default_folder, key_of
from ..plates.gate import require_on_bed, require_sound
from ..plates.kit import Item, Kit, kit_for
from ..plates.plate import Piece, Plate

Progress = Callable[[str], None]
MOST_PLATES = 200
MOST_TRIANGLES = 12_000_000  # in all plates: 600 MB of STL


@dataclass(frozen=True)
class Plan:
    design: Design
    kit: Kit
    pieces: dict[Item, Piece]
    plates: list[Plate]
    spares: list[Plate]  # one for each distinct tile or counter, by itself


def make_plan(design: Design, *, cache: bool = True, progress: Progress = lambda _: None) -> Plan:
    kit = kit_for(design)
    store = MeshCache(default_folder()) if cache else None
    font = kit.font.digest if kit.font else ""
    items = dict.fromkeys(item for batch in kit.batches for item, _ in batch.counts)
    pieces = {item: _piece(item, font, store, progress) for item in items}
    plates, spares = [], []
    for batch in kit.batches:
        plates += arrange(
            design, batch, [pieces[item] for item, count in batch.counts for _ in range(count)]
        )
        for item, _ in batch.counts if batch.kind in ("tiles", "counters") else ():
            name = "counter" if item.value is None else f"{batch.name}-{item.value}"
            spares += arrange(design, replace(batch, name=name), [pieces[item]])
    triangles = sum(len(piece.whole.faces) for plate in plates for piece, _, _ in plate.placements)
    if len(plates) > MOST_PLATES or triangles > MOST_TRIANGLES:
        raise DesignError(
            f"values: that makes {len(plates)} plates and {triangles:,} triangles; the limits are {MOST_PLATES} "
            f"and {MOST_TRIANGLES:,}. Build the set in parts.",
            "values",
        )
    for plate in plates + spares:
        require_on_bed(plate, machine(design))
    return Plan(design, kit, pieces, plates, spares)


def _piece(item: Item, font: str, store: MeshCache | None, progress: Progress) -> Piece:
    key = key_of(item.model, font) if store else ""
    if store and (parts := store.get(key)):
        return Piece(item.name, item.value, parts, item.model.layers)
    progress(f"Modelling and checking {item.name}")
    try:
        parts = tuple(_tidy(kernel.triangles(solid)) for solid in item.model.solids())
    except TentilesError:
        raise
    except Exception as error:  # the kernel has hundreds of exception types, with no common base
        raise DesignError(
            f"The CAD kernel could not model the {item.name} ({type(error).__name__}), so nothing was written. "
            "A slightly different size, corner radius or chamfer avoids this; please report the design."
        ) from error
    piece = Piece(item.name, item.value, parts, item.model.layers)
    require_sound(piece)
    if store:
        store.put(key, parts)
    return piece


def _tidy(stl: bytes) -> Mesh:
    """Welded on a grid that 3MF text and STL floats both keep, in an order that does not depend on the run."""
    mesh = Mesh.welded(binary_corners(stl).astype(np.float64).round(4))
    faces = mesh.faces[mesh.has_three_corners]
    faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    return Mesh(mesh.vertices, faces[np.lexsort(faces.T[::-1])])
