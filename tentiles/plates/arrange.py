"""Spread a batch of pieces over as many plates as the bed needs."""

from itertools import groupby

from ..design.derived import machine, room_for
from ..design.parameters import Design
from ..errors import DesignError
from .kit import Batch
from .plate import Piece, Placement, Plate

MOST_TRIANGLES = 2_000_000  # on one plate, so that a slicer and the validator open it


def arrange(design: Design, batch: Batch, pieces: list[Piece]) -> list[Plate]:
    """Plates that would be identical become one, with a number of copies."""
    printer, has_parts = machine(design), len(pieces[0].parts) > 1
    bed = room_for(design, tower=has_parts)
    (x0, y0, _), (x1, y1, height) = pieces[0].whole.bounds.tolist()
    width, depth = 2 * max(-x0, x1), 2 * max(-y0, y1)
    field = {"tiles": "size", "box": "box", "lid": "box"}.get(batch.kind, "bed")
    if height > printer.bed.height:
        raise DesignError(
            f"max_height: the {pieces[0].name} is {height:.1f} mm tall, and the printer reaches "
            f"{printer.bed.height:g} mm. Make it lower, or raise max_height.",
            "max_height",
        )
    capacity = bed.capacity(width, depth)
    if not capacity:
        kept = "its margin, excluded areas and purge line" + (
            " and the wipe tower" if has_parts else ""
        )
        raise DesignError(
            f"{field}: {width:.1f} x {depth:.1f} mm does not fit a {printer.bed.describe()} mm bed beside {kept}. "
            "Use a smaller size or margin, or a larger bed.",
            field,
        )
    capacity = min(capacity, MOST_TRIANGLES // max(len(piece.whole.faces) for piece in pieces))
    loads = [tuple(pieces[start : start + capacity]) for start in range(0, len(pieces), capacity)]
    runs = [(load, len(list(same))) for load, same in groupby(loads)]
    plates = []
    for number, (load, copies) in enumerate(runs, 1):
        places = bed.places(width, depth, len(load))
        placements = tuple(
            Placement(piece, x, y) for piece, (x, y) in zip(load, places, strict=True)
        )
        name = batch.name if len(runs) == 1 else f"{batch.name}-{number}"
        plates.append(
            Plate(name, batch.kind, placements, batch.colours, batch.player, copies, bed.tower)
        )
    return plates
