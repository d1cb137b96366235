"""The audit of one folder. The manifest only says which file is which, and its checksum."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ...design.compiler import drawn_fronts
from ...design.file import load_design
from ...design.inventory import inventory_of
from ...design.paths import DESIGN_FILE
from ...design.printer import settings_of
from ...errors import DesignError, TentilesError
from ...geometry.files.contents import Contents
from ...pieces.batch import Batch
from ...plates.settings import PrintSettings
from ...slicers.registry import slicer_of
from ...slicers.slicer import StoredProject
from ...validator.check_file import check_file, read_file
from ...validator.findings import CHECKED_WITH, Finding, Setup, Verdict
from ..manifest import (
    GCODE_FOLDER,
    MANIFEST,
    Manifest,
    PlateEntry,
    bodies_under,
    matches,
    read_manifest,
)
from ..stored import loaded_for
from .found import pieces_in
from .instructions import (
    DAMAGE,
    change_findings,
    manifest_findings,
    profile_findings,
    project_findings,
)
from .pieces import DrawnSorts, PlateFile, check_backs, check_counts

Verdicts = Mapping[Path, Verdict]


def audit(folder: Path, setup: Setup, verdicts: Verdicts) -> None:
    """Check every file of a build, and add what is found to its verdict."""
    verdict = verdicts[folder / MANIFEST]
    try:
        manifest = read_manifest(folder)
        if manifest is None:
            raise TentilesError("it has gone")
        _check_checksums(folder, manifest, verdicts)
        design = load_design(folder / DESIGN_FILE)
        inventory = inventory_of(design)
    except TentilesError as error:
        verdict.add([Finding("bad-manifest", detail=str(error).rstrip("."))])
        return
    settings = settings_of(design)
    setup = replace(
        setup, bed=setup.bed or settings.printer.bed, nozzle=setup.nozzle or settings.nozzle
    )

    def checked(entries: list[PlateEntry]) -> list[PlateFile]:
        files: list[PlateFile] = []
        for entry in entries:
            batches = entry.batches_in(inventory)
            loaded = loaded_for(entry, design)
            files += _check_plate(
                folder, entry, batches, loaded, settings, setup, verdicts, manifest.generator
            )
        return files

    plates = checked(manifest.plates)
    spares = checked(manifest.spares)
    for name in manifest.files:
        if name.startswith("profiles/"):
            verdicts[folder / name].add(
                profile_findings(folder / name, settings, manifest.generator)
            )
    drawn: DrawnSorts = {}
    try:
        drawn = drawn_fronts(design, is_judged=False)
    except DesignError as error:
        verdict.leave_out(f"tile-count by value, since the marks cannot be drawn here: {error}")
    check_counts(plates, spares, inventory, drawn, verdict)
    check_backs(plates + spares)


def _check_checksums(folder: Path, manifest: Manifest, verdicts: Verdicts) -> None:
    entries = manifest.plates + manifest.spares
    unlisted = {name: "" for entry in entries for name in entry.files}
    for name, checksum in (unlisted | manifest.files).items():
        verdict = verdicts[folder / name]
        try:
            is_intact = matches(folder / name, checksum)
        except OSError as error:
            verdict.add([Finding("unreadable", detail=error.strerror or "")])
            continue
        if not (folder / name).is_file():
            if not name.startswith(GCODE_FOLDER):  # sliced files get moved to the printer
                verdict.add([Finding("missing-file")])
        elif not is_intact:
            verdict.add([Finding("altered-file")])


def _check_plate(
    folder: Path,
    entry: PlateEntry,
    batches: list[Batch],
    loaded: tuple[str, ...],
    settings: PrintSettings,
    setup: Setup,
    verdicts: Verdicts,
    generator: str,
) -> Iterator[PlateFile]:
    """Check a plate's 3MF and STL. An STL of marks would float, so it goes with the bodies'."""
    of_marks = [name for name in entry.files if bodies_under(name) in entry.files]
    for name in entry.files:
        if name in of_marks or not name.endswith((".3mf", ".stl")):
            continue
        path = folder / name
        file = PlateFile(entry, batches, loaded, path, verdicts[path])
        beside = of_marks if path.suffix == ".stl" else []
        read = [_read_marks(folder / marks, path, verdicts) for marks in beside]
        if None in read:
            yield file
            continue
        marks = tuple(part for contents in read if contents for part in contents.parts)
        if path.exists():
            contents, bodies = check_file(path, setup, file.verdict, marks)
            if contents and bodies is not None:
                file = replace(file, pieces=pieces_in(bodies, batches))
                file.verdict.add(_printing_findings(file, contents, settings, generator))
        yield file


def _read_marks(path: Path, bodies_path: Path, verdicts: Verdicts) -> Contents | None:
    if not path.exists():
        return None
    contents = read_file(path, verdicts[path])
    verdicts[path].leave_out(f"{CHECKED_WITH} {bodies_path.name}")
    return contents


def _printing_findings(
    file: PlateFile, contents: Contents, settings: PrintSettings, generator: str
) -> Iterator[Finding]:
    """Whether a sound file tells the slicer, and the manifest the user, the right things."""
    if not file.pieces or not file.batches:  # the count will report it
        return
    yield from manifest_findings(file.pieces, file.entry)
    if file.path.suffix != ".3mf":
        return
    slicer = slicer_of(settings)
    stored = StoredProject(file.path, contents.metadata, file.batches[0].stack.layers)
    try:
        instructions = slicer.read_project(stored)
    except DAMAGE as error:
        detail = f"its {slicer.title} settings cannot be read: {str(error)[:80]}"
        yield Finding("broken-package", detail=detail)
        return
    yield from project_findings(instructions, settings, generator)
    carries_change = slicer.carries_change(settings) and not instructions.is_plain
    yield from change_findings(file, instructions, carries_change)
