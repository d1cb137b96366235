"""PrusaSlicer. The 3MF has no Slic3r_PE.config, since even a partial one replaces the user's printer."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from ...design.derived import machine, two_parts
from ...design.parameters import Design
from ...formats.archive import document, element
from ...formats.safe_xml import tree
from ...formats.threemf_write import Package
from ...geometry.layers import Layers
from ...inputs.colours import hex_of
from ...plates.plate import Piece, Plate
from ..slicer import APPLICATION, PART_NAMES, Project, metadata_of, per_layer, preset_name, tower_of
from .names import BUNDLE, EVENTS, MODEL_CONFIG, PROFILE

_COLOUR_CHANGE, _CUSTOM = "0", "4"
_NOT_PER_OBJECT = ("nozzle_diameter", "first_layer_height", "complete_objects", "spiral_vase")


def own_command(design: Design) -> str | None:
    """The command to write out; None leaves it to the colour change G-code of the user's printer."""
    command = machine(design).change_gcode
    return command if design.change_gcode or command != "M600" else None


def ini(values: Mapping[str, str]) -> str:
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def read_ini(text: str) -> dict[str, dict[str, str]]:
    """Values by section, still escaped. Those before any section are under ""."""
    sections: dict[str, dict[str, str]] = {"": {}}
    values = sections[""]
    for line in map(str.strip, text.lstrip("\ufeff").split("\n")):
        if line.startswith("[") and line.endswith("]"):
            values = sections.setdefault(line[1:-1], {})
        elif "=" in line and not line.startswith(("#", ";")):
            key, _, value = line.partition("=")
            values[key.strip()] = value.strip()
    return sections


class Prusa:
    title = "PrusaSlicer"

    def settings(self, design: Design) -> dict[str, str]:
        # One nozzle_diameter would turn a printer with several extruders into one with a single one.
        return ({} if two_parts(design) else {"nozzle_diameter": f"{design.nozzle:g}"}) | {
            "layer_height": f"{design.layer_height:g}",
            "first_layer_height": f"{design.first_layer:g}",
            "fill_density": f"{design.infill}%",
            "support_material": "0",
        }

    def all_settings(self, design: Design) -> dict[str, str]:
        """With those that would otherwise drop a stroke or the change, or stop the slicer."""
        values = self.settings(design) | {
            "raft_layers": "0",
            "complete_objects": "0",
            "spiral_vase": "0",
        }
        values["perimeter_generator"] = (
            "arachne"  # the classic one drops strokes as wide as the nozzle
        )
        return values | ({"fill_pattern": "rectilinear"} if design.infill == 100 else {})

    def project(self, plate: Plate, design: Design, thumbnail: bytes) -> bytes:
        package, numbers, objects = Package(plate.colours), {}, []
        overrides = {k: v for k, v in self.all_settings(design).items() if k not in _NOT_PER_OBJECT}
        for piece in plate.pieces:
            numbers[piece] = package.add_mesh(piece.name, piece.whole)
            entries = _metadata("object", {"name": piece.name} | overrides)
            count = plate.pieces[piece]
            objects.append(
                element(
                    "object", *entries, *_volumes(piece), id=numbers[piece], instances_count=count
                )
            )
        for piece, x, y in plate.placements:
            package.place(numbers[piece], x, y)
        members = {MODEL_CONFIG: document(element("config", *objects))}
        if plate.has_change:
            members[EVENTS] = _events(plate, own_command(design))
        # Without Version3mf only the first instance of each object keeps its settings.
        metadata = {"slic3rpe:Version3mf": "1", "Title": plate.name, "Application": APPLICATION}
        return package.finish(metadata, members, thumbnail)

    def carries_change(self, design: Design) -> bool:
        return True

    def profiles(self, design: Design, *, every_printer: bool) -> dict[str, bytes]:
        values = self.all_settings(design)
        if tower := tower_of(design):
            values |= {"wipe_tower_x": f"{tower.x0:g}", "wipe_tower_y": f"{tower.y0:g}"}
        # A bundle's preset starts from the program's defaults, whose three top layers are too few when thin.
        preset = {key: value for key, value in values.items() if key != "nozzle_diameter"}
        preset |= {"top_solid_min_thickness": "0.9", "bottom_solid_min_thickness": "0.6"}
        return {
            PROFILE: f"# For prusa-slicer --load, after your printer's own settings.\n{ini(values)}".encode(),
            BUNDLE: (
                "# For File > Import > Import Config Bundle. It adds one print preset.\n\n"
                f"[print:{preset_name(design)}]\n{ini(preset)}"
            ).encode(),
        }

    def steps(self, design: Design, plates: list[Plate]) -> list[str]:
        steps = [
            "Select your own printer and filament, then open a plate's `.3mf` with **File > Open Project**. "
            "The print settings come with the pieces, and your printer stays as it is. "
            "Importing only the geometry drops the colour change."
        ]
        if any(plate.has_parts for plate in plates):
            steps.append(
                "Use a printer preset with two or more extruders, and load 1 and 2 as in the table. "
                "The parts are already set to them."
            )
        where = per_layer(plates, "layer {layer} ({z} mm)")
        steps.append(
            "Press **Slice now**."
            + (
                f" The preview must show one change, at {where}, if your first layer is as above."
                if where
                else ""
            )
        )
        steps.append(
            f"If you use an `.stl` instead: import `profiles/{BUNDLE}` with **File > Import > Import Config "
            f"Bundle** and select *{preset_name(design)}*, or give `--load profiles/{PROFILE}` on the command line."
            + (
                f" An STL holds no colour change: add one at {where} with the slider's plus sign."
                if where
                else ""
            )
        )
        return steps

    def read_project(self, members: Mapping[str, bytes], layers: Layers) -> Project:
        codes = tree(members.get(EVENTS), EVENTS).iterfind("code")
        changes = [
            c
            for c in codes
            if c.get("type") == _COLOUR_CHANGE or (c.get("type") == _CUSTOM and c.get("extra"))
        ]
        objects = tree(members.get(MODEL_CONFIG), MODEL_CONFIG).findall("object")
        return Project(
            tuple(layers.first_ending_above(float(code.get("print_z", 0))) for code in changes),
            tuple(
                tuple(metadata_of(part).get("extruder", "1") for part in o.iterfind("volume"))
                for o in objects
            ),
            tuple(map(metadata_of, objects)),
        )

    def read_profile(self, name: str, data: bytes) -> dict[str, str] | None:
        if name not in (PROFILE, BUNDLE):
            return None
        return {
            key: value
            for section in read_ini(data.decode()).values()
            for key, value in section.items()
        }


def _metadata(owner: str, values: Mapping[str, str]) -> list[Element]:
    return [element("metadata", type=owner, key=key, value=value) for key, value in values.items()]


def _volumes(piece: Piece) -> list[Element]:
    volumes, first = [], 0
    for number, part in enumerate(piece.parts):
        values = {"name": piece.name, "volume_type": "ModelPart"}
        if len(piece.parts) > 1:
            values |= {"name": PART_NAMES[number], "extruder": str(number + 1)}
        last = first + len(part.faces) - 1
        volumes.append(element("volume", *_metadata("volume", values), firstid=first, lastid=last))
        first = last + 1
    return volumes


def _events(plate: Plate, command: str | None) -> bytes:
    code = element(
        "code",
        print_z=plate.layers.change_plane,
        type=_CUSTOM if command else _COLOUR_CHANGE,
        extruder=1,
        color=hex_of(plate.colours[1]),
        extra=command or "",
        gcode=command or "M600",
    )
    return document(
        element("custom_gcodes_per_print_z", code, element("mode", value="SingleExtruder"))
    )
