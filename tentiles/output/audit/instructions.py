"""Whether projects, profiles and the manifest give the design's settings and changes.

Each release adds settings of its own to the design's. So a folder of another release is held only
against the design's.
"""

import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...errors import TentilesError
from ...pieces.batch import Batch
from ...plates.settings import PrintSettings
from ...slicers.registry import SLICERS, slicer_of
from ...slicers.slicer import Instructions, Values
from ...validator.findings import Finding, found
from ..manifest import GENERATOR, PlateEntry
from .pieces import FoundPiece

# What reading a damaged file may raise.
DAMAGE = (
    TentilesError,
    OSError,
    ValueError,
    TypeError,
    LookupError,
    OverflowError,
    RuntimeError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
)
_LARGEST_PROFILE = 1 << 20


def project_findings(
    instructions: Instructions, settings: PrintSettings, generator: str
) -> Iterator[Finding]:
    """What is wrong with the settings in a 3MF."""
    if instructions.settings is None:
        return
    if not instructions.settings:
        yield Finding("profile-mismatch", detail="it carries no print settings")
    wanted = _wanted(settings, generator)
    for values in instructions.settings:
        yield from _mismatches(values, wanted, required=["layer_height"])


def profile_findings(path: Path, settings: PrintSettings, generator: str) -> Iterator[Finding]:
    """What is wrong with a file in profiles/, of whichever slicer."""
    if not path.is_file():
        return
    for name, slicer in SLICERS.items():
        try:
            with path.open("rb") as file:
                values = slicer.read_profile(path.name, file.read(_LARGEST_PROFILE))
        except DAMAGE:
            values = {}
        if values is not None:
            in_slicer = settings.for_slicer(name)
            wanted = _wanted(in_slicer, generator)
            yield from _mismatches(values, wanted, slicer.core_settings(in_slicer))
            return


def _wanted(settings: PrintSettings, generator: str) -> Values:
    slicer = slicer_of(settings)
    if generator == GENERATOR:
        return slicer.all_settings(settings)
    return slicer.core_settings(settings)


def _mismatches(values: Values, wanted: Values, required: Collection[str]) -> Iterator[Finding]:
    for key, value in wanted.items():
        if (key in values or key in required) and values.get(key) != value:
            actual = str(values.get(key, "not set"))[:40]
            detail = f"its {key} is {actual}, and the design's is {value}"
            yield Finding("profile-mismatch", detail=detail)


def manifest_findings(
    pieces: Sequence[FoundPiece], batch: Batch, entry: PlateEntry
) -> Iterator[Finding]:
    """Hold the meshes against the layers that the manifest tells its users."""
    if batch.stack.second_colour_layer:
        later = [change.get("layer") for change in entry.changes[1:]]
        told = (entry.change_layer, *later) if entry.change_layer else ()
        yield from _misplaced(pieces, batch, told, "the manifest")


def change_findings(
    pieces: Sequence[FoundPiece],
    batches: Sequence[Batch],
    instructions: Instructions,
    carries_change: bool,
) -> Iterator[Finding]:
    """Hold the meshes against what the 3MF tells its slicer."""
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
    pieces: Sequence[FoundPiece], batch: Batch, change_layers: tuple[Any, ...], source: str
) -> Iterator[Finding]:
    stack = batch.stack
    planned = tuple(stack.changes) or (stack.second_colour_layer,)

    def layers_in_mesh(piece: FoundPiece) -> tuple[int | None, ...]:
        """Only where a band of the front's marks begins does a step in the mesh show a change."""
        starts = (band.first for band in stack.marked)
        measured = dict(zip(starts, map(stack.layers.first_cut_above, piece.steps), strict=False))
        return tuple(measured.get(layer or 0, layer) for layer in planned)

    wrong = [piece for piece in pieces if change_layers != layers_in_mesh(piece)]
    if not wrong:
        return
    claim = "has no change"
    if change_layers:
        claim = "changes at layer " + " and ".join(map(str, change_layers))
    begin = " and ".join(map(str, layers_in_mesh(wrong[0])))
    detail = f"the marks begin at layer {begin}, and {source} {claim}"
    places = [(*piece.centre[:2], piece.marks_start) for piece in wrong]
    yield from found("colour-change", places, detail=detail)
