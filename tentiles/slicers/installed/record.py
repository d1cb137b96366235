"""What was found out about a printer in the user's slicer, as a design file keeps it.

A record may come from a stranger's design file, so every field is checked as it is made.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, get_args

from ...checking import Entries, ReadBy, checked
from ...errors import Message, WrongValue, quoted
from ...geometry.area import Area, Point
from ...geometry.bed import Bed, is_rectangle
from ...geometry.layers import USUAL_NOZZLE
from ...kinds import Choice, Commands, Length, OneLine, Switch, Whole, folded
from ...plates.boards import has_mixed_boards
from ...plates.pauses import flavour_by_model, sure_pause, untried_note
from ...plates.printer import (
    OwnSettings,
    Presets,
    Printer,
    Setting,
    SlicerName,
    Spools,
    listed_as,
    listed_model,
)
from ..orca.variants import VARIANTS
from .feeders import feeder_slots
from .privacy import is_private
from .spoilers import against_by_object, gantry_height, noted_in, overrides, spoiler_notices

INSTALLED = "installed"
KINDS = ("process", "filament", "printer")
_MOST_ENTRIES = 720
_MOST_OWN_TEXT = 150_000  # characters, so that the design file can be read again
_LEAST_SIDE = 20  # mm
_KEY = re.compile(r"\w{1,80}", re.ASCII)
_NAME_OR_NOTHING = OneLine(200, "a name", may_be_empty=True)


def _outline(points: tuple[Point, ...]) -> tuple[Point, ...]:
    around = Area.around(points)
    if min(around.width, around.depth) < _LEAST_SIDE:
        raise WrongValue(f"a bed of {around.describe()} is too small.")
    return points


def _area(sides: tuple[float, ...]) -> Area:
    area = Area(*sides)
    if area.width < 0 or area.depth < 0:
        raise WrongValue(f"{quoted(list(sides))} runs backwards.")
    return area


def _layer_range(heights: tuple[float, ...]) -> tuple[float, ...]:
    if heights and not (len(heights) == 2 and 0 < heights[1] >= heights[0]):
        raise WrongValue(f"{quoted(list(heights))} is not a least and a greatest height.")
    return heights


def _key(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise WrongValue(f"{quoted(key)} is not the name of a setting.")
    return key


def _own_settings(own: dict[str, dict[str, object]]) -> OwnSettings:
    if len(str(own)) > _MOST_OWN_TEXT:
        raise WrongValue(f"it has over {_MOST_OWN_TEXT:,} characters.")
    return {kind: {key: _setting(key, own[kind][key]) for key in sorted(own[kind])} for kind in own}


def _setting(key: str, value: object) -> Setting:
    if is_private(key):
        raise WrongValue(f"{quoted(key)} is not a setting that a plate may hold.")
    if key == "inherits":
        return _NAME_OR_NOTHING.read(value)
    return value if isinstance(value, str) else checked(tuple[str, ...], value, key)


_Name = Annotated[str, ReadBy(OneLine(200, "a name").read)]
_NameOrNothing = Annotated[str, ReadBy(_NAME_OR_NOTHING.read)]
_Switch = Annotated[bool, ReadBy(Switch().read)]
_Nozzle = Annotated[float, ReadBy(Length(0.05, 20).read)]
_LayerHeight = Annotated[float, ReadBy(Length(0, 100).read)]
_Coordinate = Annotated[float, ReadBy(Length(-5000, 5000).read)]
_Point = Annotated[tuple[_Coordinate, ...], Entries(2, 2)]
_Points = Annotated[tuple[_Point, ...], Entries(3, _MOST_ENTRIES)]
_Sides = Annotated[tuple[_Coordinate, ...], Entries(4, 4)]
_Area = Annotated[Area, ReadBy(_area, _Sides)]
_Areas = Annotated[tuple[_Area, ...], Entries(0, _MOST_ENTRIES)]
_Key = Annotated[str, ReadBy(_key, str)]
_Kind = Annotated[str, ReadBy(Choice(KINDS).read)]
_Own = Annotated[OwnSettings, ReadBy(_own_settings, dict[_Kind, dict[_Key, object]])]


@dataclass(frozen=True, kw_only=True)
class Record:
    """The names are the keys in a design file. A wrong value raises WrongValue."""

    name: _Name
    slicer: Annotated[SlicerName, ReadBy(Choice(get_args(SlicerName)).read)]
    model: _NameOrNothing = ""
    variant: _NameOrNothing = ""
    nozzles: Annotated[tuple[_Nozzle, ...], Entries(1, 16)] = (USUAL_NOZZLE,)
    extruder_types: Annotated[tuple[_Name, ...], Entries(0, 16)] = ()
    nozzle_flows: Annotated[tuple[_Name, ...], Entries(0, 16)] = ()
    flushes_by_nozzle: _Switch = False
    process: _NameOrNothing = ""
    filament: _NameOrNothing = ""
    filament_diameter: Annotated[float, ReadBy(Length(0.5, 5).read)] = Presets.filament_diameter
    bed_type: _NameOrNothing = ""
    outline: Annotated[tuple[Point, ...], ReadBy(_outline, _Points)]
    height: Annotated[float, ReadBy(Length(1, 100_000).read)]
    excluded: _Areas = ()
    excludes_whole_bed: _Switch = False
    purge_lines: _Areas = ()
    layer_range: Annotated[tuple[float, ...], ReadBy(_layer_range, tuple[_LayerHeight, ...])] = ()
    head_clearance: Annotated[float, ReadBy(Length(0, 1000).read)] = 0.0  # 0 if unknown
    changes_filament: _Switch = False
    has_feeder: _Switch = False  # a built-in one, or an AMS that the user's slicer has seen
    filament_slots: Annotated[int, ReadBy(Whole(0, 999).read)] = 0  # if the slicer counted them
    purges_without_tower: _Switch = False
    purges_into_tower: _Switch = False
    flavour: _NameOrNothing = ""
    maker: _NameOrNothing = ""
    change_gcode: Annotated[str, ReadBy(Commands().read)]
    preset_pauses: _Switch = False
    users_pause: _Switch = False  # whether they wrote it themselves
    noted: dict[_Key, _Coordinate] = field(default_factory=dict, hash=False)
    has_script: _Switch = False
    own: _Own = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for declared in fields(self):
            value = checked(declared.type, getattr(self, declared.name), declared.name)
            object.__setattr__(self, declared.name, value)
        if self.slicer in VARIANTS and not (self.process and self.filament):
            raise WrongValue("process and filament are both needed.")

    @classmethod
    def from_table(cls, table: object) -> tuple["Record", list[str]]:
        """The record that `table()` wrote, and the keys that this release does not know."""
        values = checked(dict[str, Any], table)
        own = checked(dict[str, Any], values.get("own", {}), "own")
        unknown = sorted(values.keys() - {declared.name for declared in fields(cls)})
        unknown += [f"own.{kind}" for kind in own if kind not in KINDS]
        values["own"] = {kind: own[kind] for kind in own if kind in KINDS}
        return checked(cls, values), unknown

    def table(self) -> dict[str, Any]:
        """The fields that hold something."""
        values = {declared.name: getattr(self, declared.name) for declared in fields(self)}
        return {name: value for name, value in values.items() if value}

    @property
    def printer_value(self) -> str:
        """What a design's `printer` says of it."""
        return printer_value(self.slicer, self.name)

    def answers_to(self, name: str) -> bool:
        """Whether a design's `printer` means this record."""
        return name in (self.printer_value, in_slicer(self.slicer, self.name))

    def takes(self, nozzle: float | None) -> bool:
        """Whether it holds for the nozzle that the user asked for. Cura's holds for any."""
        return self.slicer == "cura" or nozzle in (None, self.nozzles[0])

    def printer(self) -> Printer:
        """The printer that it describes, with a pause that stops it.

        What release 1.1.0 did not record is taken from the user's own settings and the model.
        """
        own = self.own.get("printer", {})
        flavour = self.flavour or str(own.get("gcode_flavor", flavour_by_model(self.model)))
        maker = self.maker or self.model or str(own.get("inherits", ""))
        is_users = self.users_pause or "machine_pause_gcode" in own
        command, pause_notice = sure_pause(self.change_gcode, flavour, maker, is_users=is_users)
        is_mixed = has_mixed_boards(self.model, flavour) and not is_users
        if is_mixed:  # its preset's M25 would leave the nozzle on a piece
            command, pause_notice = "M600", None
        is_in_preset = self.preset_pauses and command == self.change_gcode
        noted = noted_in(self.slicer, *self.own.values()) | self.noted
        return Printer(
            name=self.printer_value,
            title=self.name,
            bed=self._bed(),
            change_gcode=command,
            slicer=self.slicer,
            nozzle=self.nozzles[0],
            pause_note=self._pause_note(command, is_in_preset=is_in_preset),
            flavour=flavour or None,
            maker=maker,
            pause_notice=pause_notice,
            has_mixed_boards=is_mixed,
            setting_notices=tuple(spoiler_notices(self.slicer, noted)),
            layer_range=(self.layer_range[0], self.layer_range[1]) if self.layer_range else None,
            spools=self.spools,
            filament_slots=self._filament_slots(),
            takes_feeders=self.changes_filament and feeder_slots(self.model) is not None,
            changes_filament=self.changes_filament,
            feeds_filaments=self.changes_filament,
            purges_without_tower=self.purges_without_tower,
            head_clearance=self.head_clearance or None,
            gantry_height=gantry_height(noted),
            is_listed=False,
            presets={self.slicer: self._presets(noted, pauses=is_in_preset)},
        )

    @property
    def spools(self) -> Spools | None:
        """Only OrcaSlicer and its kin have one preset for a printer with and without AMS."""
        if not self.changes_filament:
            return "one"
        if self.has_feeder or len(self.nozzles) > 1:
            return "several"
        return None if self.slicer in VARIANTS else "several"

    def _filament_slots(self) -> int | None:
        """As many as the slicer counted, else one for each nozzle, else those of one feeder."""
        if not self.changes_filament:
            return None
        counted = max(self.filament_slots, len(self.nozzles))
        return counted if counted > 1 else feeder_slots(self.model)

    def _bed(self) -> Bed:
        return Bed(
            area=Area.around(self.outline),
            height=self.height,
            excluded=self.excluded,
            purge_lines=self.purge_lines,
            shape=() if is_rectangle(self.outline) else self.outline,
        )

    def _presets(self, noted: Mapping[str, float], *, pauses: bool) -> Presets:
        return Presets(
            models=(self.model,),
            printer=self.name,
            process=self.process,
            filament=self.filament,
            bed_type=self.bed_type,
            pauses=pauses,
            variant=self.variant,
            nozzles=self.nozzles,
            extruder_types=self.extruder_types,
            nozzle_flows=self.nozzle_flows,
            # No release that has only one set of volumes knows Bambu Lab's printers of two nozzles.
            flushes_by_nozzle=self.flushes_by_nozzle or self._is_bambus_dual,
            filament_diameter=self.filament_diameter,
            excludes_whole_bed=self.excludes_whole_bed,
            purges_into_tower=self.purges_into_tower,
            own=self.own,
            has_script=self.has_script,
            overrides=overrides(self.slicer, noted),
            against_by_object=against_by_object(self.own.get("process", {})),
        )

    @property
    def _is_bambus_dual(self) -> bool:
        return self.model.startswith("Bambu Lab") and len(self.nozzles) > 1

    def _pause_note(self, command: str, *, is_in_preset: bool) -> Message | None:
        listed = listed_model(self.model)
        if listed and listed.change_gcode == command:
            return listed.pause_note
        if is_in_preset:
            return untried_note(command, "from the printer's preset")
        return untried_note(command, "the usual command for its kind of firmware")


def in_slicer(slicer: SlicerName, name: str) -> str:
    """A value for `printer` that also says where to look."""
    return f"{slicer}: {name}"


def printer_value(slicer: SlicerName, name: str) -> str:
    """The `printer` that gives a slicer's preset, even one named like a listed printer."""
    if listed_as(name) or folded(name) == INSTALLED:
        return in_slicer(slicer, name)
    return name
