"""OrcaSlicer and Bambu Studio, which share a format. docs/slicers.md gives the loaders' rules.

A project names three system presets and lists the keys that it changes. The loader resets every
other key, start G-code included, to those presets. Where the names cannot be relied on, the file is
a plain 3MF with per-object settings, and the user adds the pause.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from ...design.derived import machine, two_parts
from ...design.parameters import Design
from ...formats.archive import document, element
from ...formats.safe_xml import tree
from ...formats.threemf_write import Package
from ...geometry.layers import Layers
from ...inputs.colours import hex_of
from ...plates.plate import Plate
from ...printers.listed import PRINTERS
from ...printers.printer import Presets, Printer
from ..slicer import APPLICATION, PART_NAMES, Project, metadata_of, per_layer, preset_name
from .names import EVENTS, MODEL_SETTINGS, PROJECT_SETTINGS, THUMBNAIL

_VERSION = "02.00.00.00"  # older ones are migrated on load, and newer ones bring up a dialog
_PAUSE, _CUSTOM = "1", "4"  # their colour change, type 0, emits nothing
_NOT_PER_OBJECT = ("initial_layer_print_height", "print_sequence")


@dataclass
class Orca:
    title: str
    stem: str

    def settings(self, design: Design) -> dict[str, str]:
        return {
            "layer_height": f"{design.layer_height:g}",
            "initial_layer_print_height": f"{design.first_layer:g}",
            "sparse_infill_density": f"{design.infill}%",
            "enable_support": "0",
        }

    def _all_settings(self, design: Design) -> dict[str, str]:
        # Classic walls, Bambu's default, drop strokes that are only as wide as the nozzle.
        values = self.settings(design) | {"wall_generator": "arachne", "print_sequence": "by layer"}
        return values | ({"sparse_infill_pattern": "zig-zag"} if design.infill == 100 else {})

    def _presets(self, printer: Printer, design: Design) -> Presets | None:
        """Those that this program has for the printer and the nozzle."""
        name = "orca" if self.stem == "orcaslicer" else "bambu"
        return printer.presets.get(name) if design.nozzle == 0.4 else None

    def _project_presets(self, design: Design) -> Presets | None:
        printer = machine(design)
        presets = self._presets(printer, design)
        is_stock = printer.has_stock_bed and (printer.feeds_filaments or not two_parts(design))
        return presets if presets and presets.printer and is_stock else None

    def carries_change(self, design: Design) -> bool:
        return self._project_presets(design) is not None

    def project(self, plate: Plate, design: Design, thumbnail: bytes) -> bytes:
        package, presets = Package(plate.colours), self._project_presets(design)
        overrides = {
            k: v for k, v in self._all_settings(design).items() if k not in _NOT_PER_OBJECT
        }
        meshes = {
            piece: [package.add_mesh(piece.name, part, n) for n, part in enumerate(piece.parts)]
            for piece in plate.pieces
        }
        objects, instances = [], []
        for (
            piece,
            x,
            y,
        ) in (
            plate.placements
        ):  # an object each: copies split off on load lose their parts' settings
            number = package.add_assembly(piece.name, meshes[piece])
            package.place(number, x, y)
            names = PART_NAMES if plate.has_parts else (piece.name,)
            parts = [
                element(
                    "part",
                    *_metadata(name=names[n], extruder=n + 1),
                    id=mesh,
                    subtype="normal_part",
                )
                for n, mesh in enumerate(meshes[piece])
            ]
            entries = _metadata(name=piece.name, extruder=1, **overrides)
            objects.append(element("object", *entries, *parts, id=number))
            instances.append(
                element(
                    "model_instance",
                    *_metadata(object_id=number, instance_id=0, identify_id=number),
                )
            )
        metadata, members = {"Application": APPLICATION, "Title": plate.name}, {}
        if presets:
            # Bambu Studio reads a project's settings only under this name, and OrcaSlicer accepts it too.
            metadata = {"Application": f"BambuStudio-{_VERSION}", "BambuStudio:3mfVersion": "1"}
            objects.append(
                element("plate", *_metadata(plater_id=1, thumbnail_file=THUMBNAIL), *instances)
            )
            members[PROJECT_SETTINGS] = _json(self._project_settings(plate, design, presets))
            if plate.has_change:
                members[EVENTS] = _events(plate, design.change_gcode)
        members[MODEL_SETTINGS] = document(element("config", *objects))
        return package.finish(metadata, members, thumbnail, THUMBNAIL)

    def _project_settings(self, plate: Plate, design: Design, presets: Presets) -> dict[str, Any]:
        colours = [hex_of(colour) for colour in plate.colours[: 1 + plate.has_parts]]
        count, changed = len(colours), self._all_settings(design)
        values: dict[str, Any] = {
            "name": "project_settings",
            "from": "project",
            "version": _VERSION,
            "printer_settings_id": presets.printer,
            "print_settings_id": presets.process,
            "filament_settings_id": [presets.filament] * count,
            "printer_model": presets.models[0],
            "printer_variant": "0.4",
            "printer_technology": "FFF",
            "nozzle_diameter": ["0.4"],
            "filament_colour": colours,
            "filament_diameter": ["1.75"] * count,
            "filament_extruder_variant": ["Direct Drive Standard"] * count,
            "filament_self_index": [str(n + 1) for n in range(count)],
            # It belongs to the project, and left out it is the cool plate, with a cool bed.
            "curr_bed_type": presets.bed_type,
            "inherits_group": [""] * (count + 2),
            "different_settings_to_system": [";".join(sorted(changed))] + [""] * (count + 1),
        }
        if plate.tower:
            values |= {
                "flush_volumes_matrix": [
                    "0",
                    "600",
                    "600",
                    "0",
                ],  # mm³: white after black needs much
                "flush_volumes_vector": ["140"] * 4,
                "filament_map": ["1", "1"],
                "wipe_tower_x": [f"{plate.tower.x0:g}"],
                "wipe_tower_y": [f"{plate.tower.y0:g}"],
            }
        return values | changed

    def profiles(self, design: Design, *, every_printer: bool) -> dict[str, bytes]:
        files = {}
        for key in PRINTERS if every_printer else [design.printer]:
            presets = self._presets(PRINTERS[key], design)
            name = preset_name(design) + (f" @{key}" if presets else "")
            preset = {"type": "process", "from": "User", "version": _VERSION, "name": name}
            preset |= {"print_settings_id": name, "inherits": presets.process if presets else ""}
            files[self._profile_name(key, design)] = _json(preset | self._all_settings(design))
        return files

    def _profile_name(self, printer: str, design: Design) -> str:
        return (
            f"{self.stem}-{printer if self._presets(PRINTERS[printer], design) else 'generic'}.json"
        )

    def steps(self, design: Design, plates: list[Plate]) -> list[str]:
        where, presets = (
            per_layer(plates, "layer **{layer}** ({z} mm)"),
            self._project_presets(design),
        )
        has_parts = any(plate.has_parts for plate in plates)
        if presets:
            steps = [
                f"Have the {machine(design).title} among your printers in {self.title} (2.0 or later), then "
                "open a plate's `.3mf` with **File > Open Project**. Loading only the geometry drops the settings.",
                f"Check that the printer reads *{presets.printer}*. If a preset's name ends in `.3mf)`, select "
                "your own in its place. Select your build plate and filament.",
                "Slice." + (f" The layer slider must show the pause at {where}." if where else ""),
            ]
        else:
            steps = [
                "Select your own printer"
                + (" and two filaments" if has_parts else "")
                + ", then open a plate's "
                "`.3mf` with **File > Open Project**. The print settings come with the pieces, and your printer "
                f"stays as it is. Check that the first layer is {design.first_layer:g} mm."
            ]
            if where:
                command = " then ".join(
                    f"`{line}`" for line in machine(design).change_gcode.splitlines()
                )
                action = f"**Add Custom G-code** and enter {command}"
                if design.printer == "generic" and not design.change_gcode:
                    action = "**Add Pause**"
                steps.append(
                    f"**This file holds no pause, so add it.** Slice, drag the layer slider to {where}, the first "
                    f"of the second colour, right-click its handle, choose {action}, and slice again."
                )
        if has_parts:
            steps.append(
                "Load filaments 1 and 2 as in the table. The parts are already set to them."
            )
        steps.append(
            f"If you use an `.stl` instead: import `profiles/{self._profile_name(design.printer, design)}` with "
            "**File > Import > Import Configs** and select it as the process."
            + (f" An STL holds no pause: add one at {where}." if where else "")
        )
        return steps

    def read_project(self, members: Mapping[str, bytes], layers: Layers) -> Project:
        objects = tree(members.get(MODEL_SETTINGS), MODEL_SETTINGS).findall("object")
        settings, pauses = [metadata_of(found) for found in objects], []
        if PROJECT_SETTINGS in members:  # without them the events are dropped
            settings.append(dict(json.loads(members[PROJECT_SETTINGS])))
            events = tree(members.get(EVENTS), EVENTS).iter("layer")
            pauses = [
                e
                for e in events
                if e.get("type") == _PAUSE or (e.get("type") == _CUSTOM and e.get("extra"))
            ]
        return Project(
            tuple(layers.nearest(float(event.get("top_z", 0))) for event in pauses),
            tuple(
                tuple(metadata_of(part).get("extruder", "1") for part in o.iterfind("part"))
                for o in objects
            ),
            tuple(settings),
        )

    def read_profile(self, name: str, data: bytes) -> dict[str, str] | None:
        return dict(json.loads(data)) if name.startswith(self.stem) else None


def _json(values: Mapping[str, Any]) -> bytes:
    return (json.dumps(values, indent=4) + "\n").encode()


def _metadata(**values: object) -> list[Element]:
    return [element("metadata", key=key, value=value) for key, value in values.items()]


def _events(plate: Plate, command: str | None) -> bytes:
    kind = _CUSTOM if command else _PAUSE
    layer = element(
        "layer", top_z=plate.layers.change_z, type=kind, extruder=1, color="", extra=command or ""
    )
    entries = [element("plate_info", id=1), layer, element("mode", value="SingleExtruder")]
    return document(element("custom_gcodes_per_layer", element("plate", *entries)))
