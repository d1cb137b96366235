"""What tentiles knows of one printer, and the printers of listed.toml."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..errors import Message
from ..geometry.area import Area, Point
from ..geometry.bed import Bed
from ..geometry.layers import USUAL_NOZZLE
from ..kinds import folded

SlicerName = Literal[
    "prusa",
    "orca",
    "bambu",
    "cura",
    "creality",
    "elegoo",
    "anycubic",
    "qidi",
    "flashforge",
    "snapmaker",
]
SLICER_TITLES: dict[SlicerName, str] = {
    "prusa": "PrusaSlicer",
    "orca": "OrcaSlicer",
    "bambu": "Bambu Studio",
    "cura": "Cura",
    "creality": "Creality Print",
    "elegoo": "ElegooSlicer",
    "anycubic": "Anycubic Slicer Next",
    "qidi": "QIDI Studio",
    "flashforge": "Orca-Flashforge",
    "snapmaker": "Snapmaker Orca",
}
READ_FROM_CORNER = ("cura",)  # they read a 3MF from the bed's corner, wherever its origin is
Spools = Literal["one", "several"]

Setting = str | tuple[str, ...]
OwnSettings = Mapping[str, Mapping[str, Setting]]


@dataclass(frozen=True)
class Presets:
    """What one slicer calls a printer and its settings. Empty where it has no sure name."""

    vendor: str = ""  # the file of profiles that it belongs to
    models: tuple[str, ...] = ()  # the best first
    printer: str = ""
    process: str = ""  # in Cura, the quality type
    filament: str = ""
    bed_type: str = ""
    pauses: bool = False  # whether the printer preset's own command is the one to stop with
    variant: str = f"{USUAL_NOZZLE}"
    nozzles: tuple[float, ...] = (USUAL_NOZZLE,)
    extruder_types: tuple[str, ...] = ()
    nozzle_flows: tuple[
        str, ...
    ] = ()  # such as "High Flow", for each nozzle; none if all are usual
    flushes_by_nozzle: bool = False  # whether this release of OrcaSlicer has volumes for each
    filament_diameter: float = 1.75
    volume: tuple[float, float, float] | None = None  # where this slicer's is not the printer's
    excluded: tuple[Area, ...] = ()  # what only this slicer bars
    excludes_whole_bed: bool = False  # by a slip in the printer preset, which a project mends
    purges_into_tower: bool = False  # whether all of a change's purge goes into the wipe tower
    # For each of "printer", "process" and "filament" that is the user's own: what it changes,
    # and under "inherits" the maker's preset that it changes.
    own: OwnSettings = field(default_factory=dict, hash=False)
    has_script: bool = False  # whether the user's process runs a program, which is left out
    # The filament's settings that a project must change, or they would spoil the tiles.
    overrides: Mapping[str, str] = field(default_factory=dict, hash=False)
    # The user's process settings that bar printing by object, each with what it turns on.
    against_by_object: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Printer:
    """Plain data: abilities are stated here, and never guessed from a name."""

    name: str  # as given to --printer
    title: str
    bed: Bed
    change_gcode: str
    slicer: SlicerName  # the one that its owners mostly use, or that it was found in
    makers_slicer: SlicerName | None = None  # the one that comes with it, if that is another
    nozzle: float = USUAL_NOZZLE  # of its preset
    pause_note: Message | None = None  # what its owner must know about the change, as Markdown
    flavour: str | None = None  # of its firmware, as a preset's gcode_flavor names it
    maker: str = ""  # text that begins with the maker's name
    pause_notice: Message | None = None  # if its preset's command was replaced, or may not stop it
    has_mixed_boards: bool = False  # whether only some of this model's boards know M600
    pause_warning: Message | None = None  # how to tell whether it stops; the card begins with it
    setting_notices: tuple[str, ...] = ()  # of what else in its presets may spoil a print
    layer_range: tuple[float, float] | None = None  # the least and greatest that its preset allows
    spools: Spools | None = None  # that it feeds by itself; None if an AMS or the like is optional
    # The most filaments that it is known to hold at once, with one feeder if that is optional.
    filament_slots: int | None = None
    takes_feeders: bool = False  # whether units such as an AMS can add to its slots
    changes_filament: bool = False  # by itself: with several tools, or its maker's AMS or MMU
    feeds_filaments: bool = False  # whether its preset in a project takes several filaments
    purges_without_tower: bool = False  # whether its change G-code flushes the old colour out
    head_clearance: float | None = None  # the radius that printing by object keeps free
    gantry_height: float | None = None  # the tallest finished piece that it can pass over
    has_stock_bed: bool = True  # if not, the slicers' own presets do not describe it
    is_listed: bool = True  # if not, it was found in the user's slicer
    tower: Point | None = None  # where the maker's presets put the wipe tower
    presets: Mapping[str, Presets] = field(default_factory=dict, hash=False)  # by slicer


def listed_as(name: str) -> Printer | None:
    """The printer of this name, in any letter case and with spaces for dashes."""
    return PRINTERS.get(re.sub(r"[\s_]+", "-", folded(name)))


def listed_model(model: str) -> Printer | None:
    """The listed printer that some slicer has under this model's name."""
    for printer in PRINTERS.values():
        if any(model in presets.models for presets in printer.presets.values()):
            return printer
    return None


def _printer(name: str, row: dict[str, Any]) -> Printer:
    bed = Bed(
        area=Area(0, 0, *row.pop("bed")).moved(*row.pop("corner", (0, 0))),
        height=row.pop("height"),
        excluded=_areas(row.pop("excluded", [])),
        purge_lines=_areas(row.pop("purge_lines", [])),
    )
    presets = {}
    for slicers, names in row.pop("presets", {}).items():
        excluded = _areas(names.pop("excluded", []))
        for slicer in slicers.split("_and_"):
            presets[slicer] = Presets(excluded=excluded, **_frozen(names))
    notes = [Message(**_NOTES[name]) for name in row.pop("notes", [])]
    note = Message.joined(notes) if notes else None
    row["maker"] = row["title"]
    return Printer(name=name, bed=bed, presets=presets, pause_note=note, **_frozen(row))


def _areas(rows: list[list[float]]) -> tuple[Area, ...]:
    return tuple(Area(*row) for row in rows)


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


_ROWS = tomllib.loads(Path(__file__).with_name("listed.toml").read_text(encoding="utf-8"))
_NOTES = _ROWS.pop("notes")
PRINTERS = {name: _printer(name, row) for name, row in _ROWS.items()}
