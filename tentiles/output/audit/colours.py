"""Whether the second colour begins where the marks do."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...pieces.inventory import Batch
from ...slicers.slicer import Instructions
from ...validator.findings import Finding, found
from ..manifest import PlateEntry
from .tiles import FoundPiece


def manifest_findings(
    pieces: Sequence[FoundPiece], batch: Batch, entry: PlateEntry
) -> Iterator[Finding]:
    """Against the layer that users are told."""
    if batch.stack.second_colour_layer:
        told = (entry.change_layer,) if entry.change_layer else ()
        yield from _misplaced(pieces, batch, told, "the manifest")


def project_findings(
    pieces: Sequence[FoundPiece],
    batches: Sequence[Batch],
    instructions: Instructions,
    carries_change: bool,
) -> Iterator[Finding]:
    """Against what the 3MF tells its slicer."""
    batch = batches[0]
    if batch.changes:
        if carries_change:
            yield from _misplaced(pieces, batch, instructions.change_layers, "the file")
    elif instructions.change_layers:
        yield Finding("colour-change", detail="it stops for a change that this plate does not need")
    elif batch.stack.is_multi_material:
        yield from _filament_findings(batches, Counter(instructions.filaments))


def _filament_findings(
    batches: Sequence[Batch], actual: Counter[tuple[int, ...]]
) -> Iterator[Finding]:
    """On a plate of several players, each must also have their number of tiles."""
    wanted: Counter[tuple[int, ...]] = Counter()
    for batch in batches:
        numbers = tuple(filament.number for filament in batch.filaments)
        wanted[numbers] += len(batch.copies)
    if actual.keys() != wanted.keys() or (len(batches) > 1 and actual != wanted):
        pairs = ", or ".join(" and ".join(map(str, numbers)) for numbers in wanted)
        detail = f"the body and the marks are not set to filaments {pairs}, as the design has them"
        yield Finding("colour-change", detail=detail)


def _misplaced(
    pieces: Sequence[FoundPiece], batch: Batch, change_layers: tuple[int, ...], source: str
) -> Iterator[Finding]:
    def first_layer_of_marks(piece: FoundPiece) -> int | None:
        if batch.stack.marked is None:  # no step in the mesh shows where the colour changes
            return batch.stack.second_colour_layer
        return batch.stack.layers.first_cut_above(piece.marks_start)

    wrong = [piece for piece in pieces if change_layers != (first_layer_of_marks(piece),)]
    if not wrong:
        return
    claim = "has no change"
    if change_layers:
        claim = "changes at layer " + " and ".join(map(str, change_layers))
    detail = f"the marks begin at layer {first_layer_of_marks(wrong[0])}, and {source} {claim}"
    places = [(*piece.centre[:2], piece.marks_start) for piece in wrong]
    yield from found("colour-change", places, detail=detail)
