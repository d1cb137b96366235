"""Cura. Neither a 3MF nor a profile can carry a post-processing script, so the user adds the change."""

import io
import zipfile
from collections.abc import Mapping

from ...design.derived import machine
from ...design.parameters import Design
from ...formats.archive import zipped
from ...formats.threemf_write import Package
from ...geometry.layers import Layers
from ...plates.plate import Plate
from ..prusa.project import ini, read_ini
from ..slicer import APPLICATION, PART_NAMES, Project, per_layer, preset_name

# Cura refuses a profile whose quality type the active printer lacks, so each family has its file.
QUALITY_TYPES = {"generic": "normal", "creality": "standard", "neptune-4": "Elegoo_layer_015"}
_SETTING_VERSION = 19  # Cura 4.13's; later releases upgrade it
_PAUSE_METHODS = {
    "M0": "Marlin (M0)",
    "M25": "BQ (M25)",
    "M226": "RepRap (M226)",
    "PAUSE": "Klipper (PAUSE)",
}


def _family(design: Design) -> str:
    presets = machine(design).presets.get("cura")
    return presets.vendor if presets else "generic"


def _profile_name(family: str) -> str:
    return f"tentiles-{family}.curaprofile"  # Cura names the profile after its file


class Cura:
    title = "Cura"

    def settings(self, design: Design) -> dict[str, str]:
        return {
            "layer_height": f"{design.layer_height:g}",
            "layer_height_0": f"{design.first_layer:g}",
            "infill_sparse_density": str(design.infill),
            "support_enable": "False",
        }

    def project(self, plate: Plate, design: Design, thumbnail: bytes) -> bytes:
        package, numbers = Package(plate.colours), {}
        for piece in plate.pieces:
            if plate.has_parts:
                parts = [
                    package.add_mesh(
                        f"{piece.name} {PART_NAMES[n]}", part, n, {"cura:extruder_nr": str(n)}
                    )
                    for n, part in enumerate(piece.parts)
                ]
                numbers[piece] = package.add_assembly(piece.name, parts)
            else:
                numbers[piece] = package.add_mesh(piece.name, piece.whole)
        for piece, x, y in plate.placements:
            package.place(numbers[piece], x, y)
        return package.finish({"Title": plate.name, "Application": APPLICATION}, {}, thumbnail)

    def carries_change(self, design: Design) -> bool:
        return False

    def profiles(self, design: Design, *, every_printer: bool) -> dict[str, bytes]:
        # A raft or adaptive layers would change the layer's number.
        values = self.settings(design) | {
            "adhesion_type": "skirt",
            "adaptive_layer_height_enabled": "False",
        }
        values |= {"print_sequence": "all_at_once", "fill_outline_gaps": "True"}
        files = {}
        for family in QUALITY_TYPES if every_printer else [_family(design)]:
            sections = {
                "general": {
                    "version": "4",
                    "name": preset_name(design),
                    "definition": "fdmprinter",
                },
                "metadata": {
                    "type": "quality_changes",
                    "quality_type": QUALITY_TYPES[family],
                    "setting_version": str(_SETTING_VERSION),
                },
                "values": values,
            }
            text = "\n".join(f"[{name}]\n{ini(entries)}" for name, entries in sections.items())
            files[_profile_name(family)] = zipped({f"tentiles_{family}": text.encode()})
        return files

    def steps(self, design: Design, plates: list[Plate]) -> list[str]:
        printer = machine(design)
        steps = [
            f"Select your own printer. Import `profiles/{_profile_name(_family(design))}` under "
            "**Preferences > Configure Cura > Profiles > Import**, and activate it.",
            "Open a plate's `.3mf` or `.stl`.",
        ]
        if any(plate.has_parts for plate in plates):
            steps[1] = (
                "Open a plate's `.3mf`. Check that each body uses extruder 1, and the part on it extruder 2."
            )
        if not any(plate.has_change for plate in plates):
            return steps
        layer = per_layer(plates, "**{layer}**")
        script = f"add **Filament Change** and set *Layer* to {layer}"
        if method := _PAUSE_METHODS.get(printer.change_gcode):
            script = (
                f"add **Pause at height**, set *Pause at* to *Layer Number*, *Method* to *{method}* and "
                f"*Pause Layer* to {per_layer(plates, '**{layer}**', -1)} (the last layer before the change). "
                f"If your firmware knows M600, you may instead {script}"
            )
        elif printer.change_gcode != "M600":
            command = printer.change_gcode.replace("\n", "\\n")
            script += (
                ", with *Use Firmware Configuration* on. After it add **Search and Replace**, with "
                f"*Use Regular Expressions* on, to replace `M600.*` with `{command}`"
            )
        return [
            *steps,
            "**The file holds no change, so add it.** Under **Extensions > Post Processing > Modify G-Code**, "
            f"{script}.",
            "Slice. Cura keeps the script for later prints, so remove it before a plate with no change.",
        ]

    def read_project(self, members: Mapping[str, bytes], layers: Layers) -> Project:
        return Project()

    def read_profile(self, name: str, data: bytes) -> dict[str, str] | None:
        if not name.endswith(".curaprofile"):
            return None
        with (
            zipfile.ZipFile(io.BytesIO(data)) as archive,
            archive.open(archive.infolist()[0]) as member,
        ):
            return read_ini(member.read(1 << 20).decode()).get("values", {})
