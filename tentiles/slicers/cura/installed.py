"""A settings folder of Cura."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import WrongValue, quoted
from ...geometry.area import Area
from ...geometry.bed import covering, ellipse
from ...kinds import Length
from ...plates.pauses import usual_pause
from ...plates.printer import listed_model
from ..installed.installation import (
    DamagedError,
    Entry,
    Installation,
    Opener,
    files_in,
    settings_roots,
    table_at,
)
from ..installed.own_gcode import has_klippers_start, purge_lines
from ..installed.privacy import public_name
from ..installed.record import Record
from .resources import CuraResources, Sections, read_container

# A machine or an extruder is a stack of containers, and the lower number wins.
_QUALITY = "3"
_VARIANT = "5"
_USERS_CHANGES = "6"
_DEFINITION = "7"
_STOCK = "definition:"  # before the key of a printer that the user has not added
_FLAVOURS = {  # where the other slicers have another name
    "reprap (marlin/sprinter)": "marlin",
    "reprap (volumetric)": "marlin",
    "reprap (reprap)": "reprapfirmware",
}
_SIZE = Length(0, 100_000)
_MOST_OFF_CENTRE = 5000  # mm


def installations() -> dict[Path, Opener]:
    """See `Slicer`. An upgrade copies the settings, so only the latest version's count."""
    found: dict[Path, Opener] = {}
    for config, data in settings_roots():
        for path in files_in(config / "cura", "*/cura.cfg"):
            found[path] = partial(CuraInstallation, path, data / "cura" / path.parent.name)
    return {path: found[path] for path in sorted(found, key=_recency)[-1:]}


def _recency(main_file: Path) -> tuple[float, list[int]]:
    version = [int(part) for part in main_file.parent.name.split(".") if part.isdecimal()]
    return main_file.stat().st_mtime, version


@dataclass(frozen=True)
class _Machine:
    name: str
    path: Path
    definition: str
    values: dict[str, Any]
    quality: str = ""  # the id of the selected one


class CuraInstallation(Installation):
    """The printers that the user has added, and all others that the program describes."""

    def __init__(self, main_file: Path, data: Path) -> None:
        self.slicer = "cura"
        self.main_file = main_file
        self.selected = read_container(main_file).get("cura", {}).get("active_machine", "")
        self._resources = CuraResources(data, version=data.name)
        self._stacks = self._resources.paths("machine_instances", ".global.cfg")
        self._definitions = self._resources.paths("definitions", ".def.json")

    def keys(self) -> list[str]:
        """The ids of the user's machines, then those of the definitions."""
        return [*self._stacks, *(_STOCK + name for name in self._definitions)]

    def entry(self, key: str) -> Entry | None:
        """None for a definition that Cura does not offer."""
        machine = self._machine(key)
        if machine is None:
            return None
        definition = self._resources.definition(machine.definition)
        return Entry(
            slicer="cura",
            name=machine.name,
            key=key,
            model=definition["name"],
            vendor=str(definition["metadata"].get("manufacturer", "")),
            nozzle=_number(machine, "machine_nozzle_size"),
            bed=f"{_number(machine, 'machine_width'):g} x {_number(machine, 'machine_depth'):g}",
            takes_any_nozzle=True,
            is_selected=key == self.selected,
            is_added=key in self._stacks,
            is_own=key in self._stacks and machine.name != definition["name"],
        )

    def record(self, entry: Entry, notices: list[str]) -> Record:
        """Cura reads a 3MF from the bed's front left corner, wherever the printer's origin is."""
        machine = self._machine(entry.key)
        assert machine, "an entry's machine has been read"
        bed = Area(0, 0, _number(machine, "machine_width"), _number(machine, "machine_depth"))
        is_round = machine.values.get("machine_shape") == "elliptic"
        listed = listed_model(machine.definition)
        start_gcode = str(machine.values.get("machine_start_gcode", ""))
        flavour = str(machine.values.get("machine_gcode_flavor", "")).casefold()
        flavour = _FLAVOURS.get(flavour, flavour)
        pause = usual_pause(flavour)
        extruders = int(_number(machine, "machine_extruder_count"))
        if has_klippers_start(start_gcode):
            flavour, pause = "klipper", usual_pause("klipper")
        elif listed:
            flavour, pause = listed.flavour or flavour, listed.change_gcode
        return Record(
            name=entry.name,
            slicer="cura",
            model=machine.definition,
            nozzles=(entry.nozzle,),
            process=self._quality_type(machine),
            outline=ellipse(bed) if is_round else bed.corners,
            height=_number(machine, "machine_height"),
            excluded=_disallowed(machine, bed),
            purge_lines=_purge_lines(machine, start_gcode, bed),
            changes_filament=extruders > 1,
            filament_slots=extruders if extruders > 1 else 0,
            flavour=flavour,
            change_gcode=pause,
        )

    def _machine(self, key: str) -> _Machine | None:
        if key in self._stacks:
            return self._added(key)
        name = key.removeprefix(_STOCK)
        if name not in self._definitions:
            return None
        definition = self._resources.definition(name)
        metadata = definition["metadata"]
        if metadata.get("type") != "machine" or not metadata.get("visible"):
            return None
        values = dict(definition["values"])
        extruder = str(table_at(metadata, "machine_extruder_trains").get("0"))
        if extruder in self._resources.paths("extruders", ".def.json"):
            values |= _nozzle(self._resources.definition(extruder)["values"])
        return _Machine(definition["name"], self._definitions[name], name, values)

    def _added(self, key: str) -> _Machine:
        path = self._stacks[key]
        stack = read_container(path)
        values = self._values(stack, path)
        for extruder_path in self._resources.paths("extruders", ".extruder.cfg").values():
            extruder = read_container(extruder_path)
            metadata = extruder.get("metadata", {})
            if metadata.get("machine") == key and metadata.get("position") == "0":
                values |= _nozzle(self._values(extruder, extruder_path))
        name = public_name(stack.get("general", {}).get("name", key), {})
        containers = stack["containers"]
        return _Machine(name, path, containers[_DEFINITION], values, containers.get(_QUALITY, ""))

    def _values(self, stack: Sections, path: Path) -> dict[str, Any]:
        containers = stack.get("containers", {})
        if _DEFINITION not in containers:
            raise DamagedError("cura", path, "is damaged or half-written")
        values = dict(self._resources.definition(containers[_DEFINITION])["values"])
        for slot, folder in ((_USERS_CHANGES, "definition_changes"), (_VARIANT, "variants")):
            name = containers.get(slot, "empty")
            if name.startswith("empty"):
                continue
            container = self._resources.paths(folder, ".inst.cfg").get(name)
            if container is None:
                raise DamagedError("cura", path, f"needs the missing file {quoted(name)}")
            sections = read_container(container)
            if "values" not in sections:
                raise DamagedError("cura", container, "is damaged or half-written")
            values |= {key: text for key, text in sections["values"].items() if text[:1] != "="}
        return values

    def _quality_type(self, machine: _Machine) -> str:
        """Cura refuses a profile whose type the printer lacks."""
        types = self._resources.quality_types(machine.definition)
        metadata = self._resources.definition(machine.definition)["metadata"]
        preferred = str(metadata.get("preferred_quality_type", ""))
        if machine.quality in types:
            return types[machine.quality]
        if preferred in types.values():
            return preferred
        return next(iter(types.values()), preferred)


def _nozzle(extruder: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in extruder.items() if key == "machine_nozzle_size"}


def _number(machine: _Machine, key: str) -> float:
    try:
        return _SIZE.read(machine.values.get(key))
    except WrongValue:
        raise DamagedError("cura", machine.path, f"gives no number for {key}") from None


def _disallowed(machine: _Machine, bed: Area) -> tuple[Area, ...]:
    """Cura measures them from the bed's middle, with Y towards the front."""
    middle_x, middle_y = bed.centre
    polygons = machine.values.get("machine_disallowed_areas", [])
    areas = []
    try:
        for points in json.loads(polygons) if isinstance(polygons, str) else polygons:
            if not all(abs(x) + abs(y) < _MOST_OFF_CENTRE for x, y in points):
                raise ValueError(points)
            areas += covering([(middle_x + x, middle_y - y) for x, y in points])
    except (ValueError, TypeError):
        raise DamagedError("cura", machine.path, "gives unreadable disallowed areas") from None
    return tuple(areas)


def _purge_lines(machine: _Machine, start_gcode: str, bed: Area) -> tuple[Area, ...]:
    if str(machine.values.get("machine_center_is_zero")) != "True":
        return purge_lines(machine.definition, start_gcode, bed)
    about_middle = Area.centred(bed.width, bed.depth)
    lines = purge_lines(machine.definition, start_gcode, about_middle)
    return tuple(line.moved(*bed.centre) for line in lines)
