"""Hold a build's folder against its design. The manifest only says which file is which, and its checksum."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..design.derived import machine, tile_layers, two_parts
from ..design.file import load_design
from ..design.parameters import Design
from ..errors import DesignError, TentilesError
from ..faces.artwork import marks_by_value
from ..formats.contents import Contents
from ..geometry.regions import Region
from ..models.box_plan import plan_box
from ..output import manifest
from ..output.manifest import DESIGN_FILE
from ..plates.kit import bowls_for
from ..slicers.registry import SLICERS, slicer_of
from ..validator.check_file import check_file, read_file
from ..validator.findings import Finding, Verdict, found
from ..validator.meshes import Setup
from . import tiles
from .tiles import Stack

Verdicts = Mapping[Path, Verdict]
_DAMAGE = (
    TentilesError,
    OSError,
    ValueError,
    TypeError,
    LookupError,
    OverflowError,
    RuntimeError,
    EOFError,
)


@dataclass(frozen=True)
class _Seen:
    entry: manifest.PlateEntry
    path: Path
    stacks: list[Stack] | None  # None if the file is missing or faulty


def audit(folder: Path, setup: Setup, verdicts: Verdicts) -> None:
    own = verdicts[folder / manifest.NAME]
    try:
        listing = manifest.read(folder)
        if listing is None:
            raise TentilesError("it has gone")
        _check_checksums(folder, listing, verdicts)
        design = load_design(folder / DESIGN_FILE)
        others = _pieces_but_tiles(design)  # refuses a design that could not have been built
    except TentilesError as error:
        own.add([Finding("bad-manifest", detail=str(error).rstrip("."))])
        return
    setup = replace(
        setup, bed=setup.bed or machine(design).bed, nozzle=setup.nozzle or design.nozzle
    )
    plates, spares = (
        [seen for entry in entries for seen in _check_plate(folder, entry, design, setup, verdicts)]
        for entries in (listing.plates, listing.spares)
    )
    _check_profiles(folder, listing, design, verdicts)
    _check_counts(plates, spares, design, others, own, verdicts)
    all_tiles = [seen for seen in plates + spares if seen.entry.kind == "tiles" and seen.stacks]
    if all_tiles:
        by_volume = sorted(
            (s for seen in all_tiles for s in seen.stacks or ()),
            key=lambda s: s.base.solid.volume(),
        )
        for seen in all_tiles:
            verdicts[seen.path].add(
                tiles.backs_differ(seen.stacks or (), by_volume[len(by_volume) // 2])
            )


def _check_checksums(folder: Path, listing: manifest.Manifest, verdicts: Verdicts) -> None:
    named = dict.fromkeys(
        (name for entry in listing.plates + listing.spares for name in entry.files), ""
    )
    for name, checksum in (named | listing.files).items():
        try:
            actual = manifest.checksum_of(folder / name)
        except OSError as error:
            verdicts[folder / name].add([Finding("unreadable", detail=error.strerror or "")])
            continue
        if actual is None and name.startswith("gcode/"):  # sliced files get moved to the printer
            continue
        if actual != checksum:
            verdicts[folder / name].add([Finding("altered-file" if actual else "missing-file")])


def _check_plate(
    folder: Path, entry: manifest.PlateEntry, design: Design, setup: Setup, verdicts: Verdicts
) -> Iterator[_Seen]:
    marks = entry.file("-marks.stl")
    for name in (name for name in entry.files if name.endswith((".3mf", ".stl")) and name != marks):
        path, beside = folder / name, None
        if (
            marks and name.endswith(".stl") and (folder / marks).exists()
        ):  # by themselves they would float
            beside = read_file(folder / marks, verdicts[folder / marks])
            verdicts[folder / marks].leave_out(f"by itself: it is checked with {path.name}")
        if not path.exists() or (marks and name.endswith(".stl") and not beside):
            yield _Seen(entry, path, None)
            continue
        contents, bodies = check_file(path, setup, verdicts[path], beside.parts if beside else ())
        stacks = None if bodies is None else tiles.stacks(bodies)
        if contents and stacks and name.endswith(".3mf"):
            verdicts[path].add(_project_findings(contents, stacks, entry, design))
        elif stacks and entry.kind in ("tiles", "lid"):
            verdicts[path].add(_change_findings(stacks, design, entry, None))
        yield _Seen(entry, path, stacks)


def _project_findings(
    contents: Contents, stacks: list[Stack], entry: manifest.PlateEntry, design: Design
) -> Iterator[Finding]:
    slicer, is_marked = slicer_of(design), entry.kind in ("tiles", "lid")
    try:
        project = slicer.read_project(contents.metadata, tile_layers(design))
    except _DAMAGE as error:
        yield Finding(
            "broken-package",
            detail=f"its {slicer.title} settings cannot be read: {str(error)[:80]}",
        )
        return
    wanted = slicer.settings(design)
    for settings in project.settings:
        yield from _mismatches(
            settings, {k: v for k, v in wanted.items() if k in settings or k == "layer_height"}
        )
    if project.extruders is not None and not project.settings:
        yield Finding("profile-mismatch", detail="it carries no print settings")
    if is_marked and not two_parts(design):
        yield from _change_findings(
            stacks, design, entry, project.change_layers if slicer.carries_change(design) else None
        )
    elif project.change_layers:
        yield Finding("colour-change", detail="it stops for a change that this plate does not need")
    elif is_marked and project.extruders is not None and set(project.extruders) != {("1", "2")}:
        yield Finding(
            "colour-change", detail="the body and the marks are not set to filaments 1 and 2"
        )


def _change_findings(
    stacks: list[Stack], design: Design, entry: manifest.PlateEntry, in_file: tuple[int, ...] | None
) -> Iterator[Finding]:
    """Against the 3MF's own change if it should have one, and against the layer that users are told."""
    changes = {"the manifest": (entry.change_layer,)} | (
        {} if in_file is None else {"the file": in_file}
    )
    for source, layers in changes.items():
        starts = [
            (stack, tile_layers(design).first_cut_above(stack.marks_start)) for stack in stacks
        ]
        if wrong := [(stack, layer) for stack, layer in starts if layers != (layer,)]:
            says = (
                "changes at layer " + " and ".join(map(str, layers))
                if any(layers)
                else "has no change"
            )
            places = [(*stack.centre[:2], stack.marks_start) for stack, _ in wrong]
            yield from found(
                "colour-change",
                places,
                detail=f"the marks begin at layer {wrong[0][1]}, and {source} {says}",
            )


def _mismatches(values: Mapping[str, str], wanted: Mapping[str, str]) -> Iterator[Finding]:
    for key, value in wanted.items():
        if values.get(key) != value:
            detail = (
                f"its {key} is {str(values.get(key, 'not set'))[:40]}, and the design's is {value}"
            )
            yield Finding("profile-mismatch", detail=detail)


def _check_profiles(
    folder: Path, listing: manifest.Manifest, design: Design, verdicts: Verdicts
) -> None:
    for path in (folder / name for name in listing.files if name.startswith("profiles/")):
        for slicer in SLICERS.values() if path.is_file() else ():
            try:
                with path.open("rb") as file:
                    values = slicer.read_profile(path.name, file.read(1 << 20))
            except (*_DAMAGE, zipfile.BadZipFile, zlib.error):
                values = {}
            if values is not None:
                wanted = slicer.settings(design)
                if "bundle" in path.name:  # a print preset has no say in the nozzle
                    wanted.pop("nozzle_diameter", None)
                verdicts[path].add(_mismatches(values, wanted))


def _check_counts(
    plates: list[_Seen],
    spares: list[_Seen],
    design: Design,
    others: Counter[str],
    own: Verdict,
    verdicts: Verdicts,
) -> None:
    if any(seen.stacks is None for seen in plates):
        own.leave_out("tile-count: a plate is missing or faulty")
        return
    marks = _design_marks(design, own)
    wanted = others + _tiles(design, by_value=marks is not None)
    for seen in plates + spares:
        split = [
            stack.centre for stack in seen.stacks or () if stack.tops and not two_parts(design)
        ]
        verdicts[seen.path].add(found("tile-count", split, detail="a piece is in several bodies"))
    for suffix in (".3mf", ".stl"):
        actual: Counter[str] = Counter()
        for seen in (seen for seen in plates if seen.path.suffix == suffix):
            for stack in seen.stacks or ():
                actual[_what(stack, seen.entry, design, marks)] += seen.entry.copies
        for what in sorted(what for what in actual | wanted if actual[what] != wanted[what]):
            detail = f"the {suffix} plates hold {actual[what]} of {what}, and the design has {wanted[what]}"
            own.add([Finding("tile-count", abs(actual[what] - wanted[what]), detail=detail)])


def _design_marks(design: Design, own: Verdict) -> dict[int, Region] | None:
    if design.game != "ten":
        return None
    try:
        return marks_by_value(design)
    except DesignError as error:
        own.leave_out(f"tile-count by value, since the marks cannot be drawn here: {error}")
        return None


def _what(
    stack: Stack, entry: manifest.PlateEntry, design: Design, marks: dict[int, Region] | None
) -> str:
    if entry.kind != "tiles":
        return entry.kind
    value = tiles.value_of(tiles.mark_of(stack, design), marks) if marks else ""
    return f"{entry.player}'s tile {'with an unknown mark' if value is None else value}".strip()


def _pieces_but_tiles(design: Design) -> Counter[str]:
    if design.game == "solitaire":
        return (
            Counter(counters=1)
            if design.sample
            else Counter(counters=design.counters, bowl=len(bowls_for(design)))
        )
    boxes = plan_box(design).boxes if design.box and not design.sample else 0
    return Counter(box=boxes, lid=boxes)


def _tiles(design: Design, *, by_value: bool) -> Counter[str]:
    wanted: Counter[str] = Counter()
    if design.game != "ten":
        return wanted
    for player in design.players[:1] if design.sample else design.players:
        for value in design.values[-1:] if design.sample else design.values:
            name = f"{player.name}'s tile {value.number if by_value else ''}".strip()
            wanted[name] += 1 if design.sample else value.count
    return wanted
