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

from ...colours import hex_of
from ...errors import TentilesError
from ...plates.settings import PrintSettings
from ...slicers.registry import SLICERS, slicer_of
from ...slicers.slicer import Instructions, Values
from ...validator.findings import Finding, found
from ..manifest import GENERATOR, PlateEntry
from ..stored import runs_in
from .found import FoundPiece
from .pieces import PlateFile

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


def manifest_findings(pieces: Sequence[FoundPiece], entry: PlateEntry) -> Iterator[Finding]:
    """Hold the meshes against the layers that the manifest tells its users."""
    starts = [piece.stack.second_colour_layer for piece in pieces]
    if first := min(filter(None, starts), default=None):
        later = [change.get("layer") for change in entry.changes[1:]]
        told = (entry.change_layer, *later) if entry.change_layer else ()
        earliest = [piece for piece in pieces if piece.stack.second_colour_layer == first]
        yield from _misplaced(earliest, told, "the manifest")


def change_findings(
    file: PlateFile, instructions: Instructions, carries_change: bool
) -> Iterator[Finding]:
    """Hold the meshes against what the 3MF tells its slicer."""
    pieces = file.pieces or []
    if any(piece.stack.changes for piece in pieces):
        if carries_change:
            yield from _misplaced(pieces, instructions.change_layers, "the file")
    elif instructions.change_layers:
        yield Finding("colour-change", detail="it stops for a change that this plate does not need")
    elif file.loaded:
        yield from _filament_findings(file, Counter(instructions.filaments))


def _filament_findings(file: PlateFile, actual: Counter[tuple[int, ...]]) -> Iterator[Finding]:
    """Where pieces differ in their colours, each set of them must also have its number."""
    slots = {hex_of(colour): number for number, colour in enumerate(file.loaded, 1)}
    wanted: Counter[tuple[int, ...]] = Counter()
    for sort, colours, count in runs_in(file.entry, file.batches):
        wanted[tuple(slots.get(hex_of(colours[part.slot]), 0) for part in sort.stack.parts)] += (
            count
        )
    if actual.keys() != wanted.keys() or (len(wanted) > 1 and actual != wanted):
        pairs = ", or ".join(" and ".join(map(str, numbers)) for numbers in wanted)
        detail = f"the body and the marks are not set to filaments {pairs}, as the design has them"
        yield Finding("colour-change", detail=detail)


def _misplaced(
    pieces: Sequence[FoundPiece], change_layers: tuple[Any, ...], source: str
) -> Iterator[Finding]:
    highest = max(piece.stack.count for piece in pieces)

    def layers_told(piece: FoundPiece) -> tuple[Any, ...]:
        """A lower piece is finished before the later changes."""
        later = range(piece.stack.count + 1, highest + 1)
        return tuple(layer for layer in change_layers if layer not in later)

    wrong = [piece for piece in pieces if layers_told(piece) != _layers_in_mesh(piece)]
    if not wrong:
        return
    claim = "has no change"
    if change_layers:
        claim = "changes at layer " + " and ".join(map(str, change_layers))
    begin = " and ".join(map(str, _layers_in_mesh(wrong[0])))
    of_piece = f"the marks begin at layer {begin}" if begin else "a piece has one colour"
    places = [(*piece.centre[:2], piece.marks_start) for piece in wrong]
    yield from found("colour-change", places, detail=f"{of_piece}, and {source} {claim}")


def _layers_in_mesh(piece: FoundPiece) -> tuple[int, ...]:
    """Only where a band of the front's marks begins does a step in the mesh show a change."""
    stack = piece.stack
    planned = tuple(stack.changes) or filter(None, [stack.second_colour_layer])
    starts = (band.first for band in stack.marked)
    measured = dict(zip(starts, map(stack.layers.first_cut_above, piece.steps), strict=False))
    return tuple(measured.get(layer, layer) for layer in planned)
