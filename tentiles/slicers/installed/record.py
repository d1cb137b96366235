"""What was found out about a printer in the user's slicer, as a design file keeps it.

A record may come from a stranger's design file, so every field is checked as it is made.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, get_args

from ...errors import quoted
from ...geometry import polygon
from ...geometry.area import Area, Point
from ...geometry.bed import Bed
from ...kinds import Choice, Commands, Length, Refusal, Switch, Text, folded
from ...plates.listed import listed_as, listed_model
from ...plates.pauses import flavour_by_model, sure_pause, untried_note
from ...plates.printer import (
    USUAL_NOZZLE,
    OwnSettings,
    Presets,
    Printer,
    Setting,
    SlicerName,
    Spools,
)
from .privacy import is_private
from .spoilers import gantry_height, noted_in, overrides, spoiler_notices

INSTALLED = "installed"
KINDS = ("process", "filament", "printer")
_MOST_ENTRIES = 720
_MOST_OWN_TEXT = 150_000  # characters, so that the design file can be read again
_LEAST_SIDE = 20  # mm
_NAME = Text(200, "a name")
_KEY = re.compile(r"\w{1,80}", re.ASCII)
_COORDINATE = Length(-5000, 5000)

Reader = Callable[[Any], Any]


def _name_or_nothing(raw: object) -> str:
    return "" if raw == "" else _NAME.read(raw)


def _list_of(read: Reader, least: int = 0, most: int = _MOST_ENTRIES) -> Reader:
    def read_all(raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple) or not least <= len(raw) <= most:
            raise Refusal(f"{quoted(raw)} is not a list of {least} to {most} entries.")
        return tuple(map(read, raw))

    return read_all


def _outline(raw: object) -> tuple[Point, ...]:
    points: tuple[Point, ...] = _list_of(_list_of(_COORDINATE.read, 2, 2), least=3)(raw)
    around = Area.around(points)
    if min(around.width, around.depth) < _LEAST_SIDE:
        raise Refusal(f"a bed of {around.describe()} is too small.")
    return points


def _area(raw: object) -> Area:
    area = Area(*_list_of(_COORDINATE.read, 4, 4)(raw))
    if area.width < 0 or area.depth < 0:
        raise Refusal(f"{quoted(raw)} runs backwards.")
    return area


def _layer_range(raw: object) -> tuple[float, ...]:
    heights: tuple[float, ...] = _list_of(Length(0, 100).read, most=2)(raw)
    if heights and not (len(heights) == 2 and 0 < heights[1] >= heights[0]):
        raise Refusal(f"{quoted(raw)} is not a least and a greatest height.")
    return heights


def _own_settings(raw: object) -> OwnSettings:
    if not isinstance(raw, Mapping) or len(str(raw)) > _MOST_OWN_TEXT:
        raise Refusal(f"it is not a table of at most {_MOST_OWN_TEXT:,} characters.")
    own = {}
    for kind, settings in raw.items():
        if kind not in KINDS or not isinstance(settings, Mapping):
            raise Refusal(f"{quoted(kind)} is not a table for one of {', '.join(KINDS)}.")
        own[kind] = {key: _setting(key, value) for key, value in sorted(settings.items())}
    return own


def _setting(key: str, value: object) -> Setting:
    if not _KEY.fullmatch(key) or is_private(key):
        raise Refusal(f"{quoted(key)} is not a setting that a plate may hold.")
    if key == "inherits":
        return _name_or_nothing(value)
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return tuple(value)
    raise Refusal(f"{key} is neither text nor a list of texts.")


def _noted(raw: object) -> dict[str, float]:
    if not isinstance(raw, Mapping) or not all(map(_KEY.fullmatch, raw)):
        raise Refusal(f"{quoted(raw)} is not a table of settings.")
    return {key: _COORDINATE.read(value) for key, value in raw.items()}


def _checked(read: Reader, default: Any = MISSING) -> Any:
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True, kw_only=True)
class Record:
    """The names are the keys in a design file. A wrong value raises Refusal."""

    name: str = _checked(_NAME.read)
    slicer: SlicerName = field(metadata={"read": Choice(get_args(SlicerName)).read})
    model: str = _checked(_name_or_nothing, "")
    variant: str = _checked(_name_or_nothing, "")
    nozzles: tuple[float, ...] = _checked(_list_of(Length(0.05, 20).read, 1, 16), (USUAL_NOZZLE,))
    extruder_types: tuple[str, ...] = _checked(_list_of(_NAME.read, most=16), ())
    process: str = _checked(_name_or_nothing, "")
    filament: str = _checked(_name_or_nothing, "")
    filament_diameter: float = _checked(Length(0.5, 5).read, Presets.filament_diameter)
    bed_type: str = _checked(_name_or_nothing, "")
    outline: tuple[Point, ...] = _checked(_outline)
    height: float = _checked(Length(1, 100_000).read)
    excluded: tuple[Area, ...] = _checked(_list_of(_area), ())
    excludes_whole_bed: bool = _checked(Switch().read, False)
    purge_lines: tuple[Area, ...] = _checked(_list_of(_area), ())
    layer_range: tuple[float, ...] = _checked(_layer_range, ())
    head_clearance: float = _checked(Length(0, 1000).read, 0.0)  # 0 if unknown
    changes_filament: bool = _checked(Switch().read, False)
    has_feeder: bool = _checked(Switch().read, False)  # an AMS that the user's slicer has seen
    purges_without_tower: bool = _checked(Switch().read, False)
    purges_into_tower: bool = _checked(Switch().read, False)
    flavour: str = _checked(_name_or_nothing, "")
    maker: str = _checked(_name_or_nothing, "")
    change_gcode: str = _checked(Commands().read)
    preset_pauses: bool = _checked(Switch().read, False)
    users_pause: bool = _checked(Switch().read, False)  # whether they wrote it themselves
    noted: Mapping[str, float] = field(default_factory=dict, hash=False, metadata={"read": _noted})
    has_script: bool = _checked(Switch().read, False)
    own: OwnSettings = field(default_factory=dict, hash=False, metadata={"read": _own_settings})

    def __post_init__(self) -> None:
        for declared in fields(self):
            try:
                value = declared.metadata["read"](getattr(self, declared.name))
            except Refusal as refusal:
                raise Refusal(f"{declared.name}: {refusal}") from None
            object.__setattr__(self, declared.name, value)
        if self.slicer in ("orca", "bambu") and not (self.process and self.filament):
            raise Refusal("process and filament are both needed.")

    @classmethod
    def from_table(cls, table: object) -> tuple["Record", list[str]]:
        """The record that `table()` wrote, and the keys that this release does not know."""
        if not isinstance(table, Mapping):
            raise Refusal(f"{quoted(table)} is not a table.")
        names = [declared.name for declared in fields(cls)]
        for declared in fields(cls):
            is_needed = declared.default is MISSING and declared.default_factory is MISSING
            if is_needed and declared.name not in table:
                raise Refusal(f"{declared.name} is missing.")
        known = {key: value for key, value in table.items() if key in names}
        unknown = sorted(table.keys() - names)
        own = known.get("own")
        if isinstance(own, Mapping):
            known["own"] = {kind: own[kind] for kind in own if kind in KINDS}
            unknown += [f"own.{kind}" for kind in own if kind not in KINDS]
        return cls(**known), unknown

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
        is_in_preset = self.preset_pauses and command == self.change_gcode
        noted = noted_in(self.slicer, *self.own.values()) | dict(self.noted)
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
            setting_notices=tuple(spoiler_notices(self.slicer, noted)),
            layer_range=(self.layer_range[0], self.layer_range[1]) if self.layer_range else None,
            spools=self._spools(),
            changes_filament=self.changes_filament,
            feeds_filaments=self.changes_filament,
            purges_without_tower=self.purges_without_tower,
            head_clearance=self.head_clearance or None,
            gantry_height=gantry_height(noted),
            is_listed=False,
            presets={self.slicer: self._presets(noted, pauses=is_in_preset)},
        )

    def _spools(self) -> Spools | None:
        """Only OrcaSlicer and Bambu Studio have one preset for a printer with and without AMS."""
        if self.has_feeder or len(self.nozzles) > 1:
            return "several"
        if not self.changes_filament:
            return "one"
        return None if self.slicer in ("orca", "bambu") else "several"

    def _bed(self) -> Bed:
        return Bed(
            area=Area.around(self.outline),
            height=self.height,
            excluded=self.excluded,
            purge_lines=self.purge_lines,
            shape=() if polygon.is_rectangle(self.outline) else self.outline,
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
            filament_diameter=self.filament_diameter,
            excludes_whole_bed=self.excludes_whole_bed,
            purges_into_tower=self.purges_into_tower,
            own=self.own,
            has_script=self.has_script,
            overrides=overrides(self.slicer, noted),
        )

    def _pause_note(self, command: str, *, is_in_preset: bool) -> str:
        listed = listed_model(self.slicer, self.model)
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
