"""OrcaSlicer and Bambu Studio are not run. Here are their loaders' rules, and their real profiles.

Nothing here shares code with tentiles.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import homes
import shapely
from support import members

SETTINGS = {"layer_height": "0.15", "sparse_infill_density": "15%", "enable_support": "0"}
PROJECT = "Metadata/project_settings.config"
EVENTS = "Metadata/custom_gcode_per_layer.xml"
PER_FILAMENT = ("settings_id", "colour", "diameter", "extruder_variant", "self_index")


@dataclass
class Loaded:
    project: dict | None  # None for a plain 3MF
    events: list  # of (type, height, G-code)
    extruders: set  # of each object's parts
    centres: list
    application: str

    def kept(self, group):
        """What survives of the process (0), a filament or the printer (-1): the listed keys."""
        keys = self.project["different_settings_to_system"][group].split(";")
        return {key: self.project[key] for key in keys if key}


def entries(node):
    return {entry.get("key"): entry.get("value") for entry in node.findall("metadata")}


def load(path, layer_height=0.15):
    """What both loaders take from a file. It fails where they would fail or crash."""
    inside = members(path)
    model = ElementTree.fromstring(inside["3D/3dmodel.model"])
    metadata = {entry.get("name"): entry.text for entry in model.findall("{*}metadata")}
    config = ElementTree.fromstring(inside["Metadata/model_settings.config"])
    assert "PrusaSlicer" not in str(metadata)  # it would be classed as that program's
    items = model.findall("{*}build/{*}item")
    ids = [item.get("objectid") for item in items]
    centres = [tuple(map(float, item.get("transform").split()[9:11])) for item in items]
    extruders = _extruders(model, config, ids, SETTINGS | {"layer_height": f"{layer_height:g}"})
    if not re.fullmatch(r"(Bambu|QIDI)Studio-\d\d(\.\d\d){3}", metadata["Application"]):
        assert not {PROJECT, EVENTS} & inside.keys()
        return Loaded(None, [], extruders, centres, metadata["Application"])

    project = json.loads(inside[PROJECT])
    _check_project(project, max(int(max(parts)) for parts in extruders))
    [plate] = config.findall("plate")
    assert entries(plate)["plater_id"] == "1"
    assert entries(plate)["thumbnail_file"] in inside
    instances = map(entries, plate.findall("model_instance"))
    assert [(own["object_id"], own["instance_id"]) for own in instances] == [(i, "0") for i in ids]
    events = []
    for event in ElementTree.fromstring(inside.get(EVENTS, "<none/>")).findall("plate/layer"):
        assert {"top_z", "type", "extruder", "color", "extra"} <= set(event.keys())
        events.append((event.get("type"), float(event.get("top_z")), event.get("extra")))
    return Loaded(project, events, extruders, centres, metadata["Application"])


def _extruders(model, config, ids, settings):
    assert ids == [found.get("id") for found in config.findall("object")]
    assert len(set(ids)) == len(ids)
    extruders = set()
    for found in config.findall("object"):
        parts = found.findall("part")
        components = model.findall(f".//{{*}}object[@id='{found.get('id')}']//{{*}}component")
        assert [part.get("id") for part in parts] == [own.get("objectid") for own in components]
        assert {part.get("subtype") for part in parts} == {"normal_part"}
        assert entries(found).items() >= settings.items()
        extruders.add(tuple(entries(part)["extruder"] for part in parts))
    return extruders


def _check_project(project, filaments_used):
    count = len(project["filament_colour"])
    assert filaments_used <= count
    for value in project.values():
        assert isinstance(value, str) or all(isinstance(item, str) for item in value)
    assert {len(project[f"filament_{key}"]) for key in PER_FILAMENT} == {count}
    for key in ("printer_settings_id", "print_settings_id", "printable_area", "printable_height"):
        assert project[key]
    assert len(project["inherits_group"]) == count + 2
    assert len(project["different_settings_to_system"]) == count + 2
    listed = ";".join(project["different_settings_to_system"]).split(";")
    assert all(key in listed for key in project if key.endswith("gcode"))  # or it would be reset


@cache
def system_presets(slicer, kind):
    """The presets that can be selected, by name, each with its vendor and all that it inherits."""
    files = homes.archive(slicer)
    written = {}
    for vendor in (name.removesuffix(".json") for name in files if "/" not in name):
        for entry in json.loads(files[f"{vendor}.json"]).get(f"{kind}_list", []):
            own = json.loads(files[f"{vendor}/{entry['sub_path']}"])
            written[vendor, own["name"]] = own  # the loaders do not use the list's name

    def whole(vendor, name):
        own = written.get((vendor, name)) or written["OrcaFilamentLibrary", name]
        values = {}
        for parent in filter(None, [own.get("inherits"), *own.get("include", [])]):
            values |= whole(vendor, parent)
        return values | own | {"vendor": vendor}

    shown = [key for key, own in written.items() if own.get("instantiation") != "false"]
    return {name: whole(vendor, name) for vendor, name in shown}


def suits(preset, printer):
    if preset.get("compatible_printers"):
        return printer["name"] in preset["compatible_printers"]
    notes = "".join(printer.get("printer_notes", ""))
    for term in filter(None, preset.get("compatible_printers_condition", "").split(" and ")):
        pattern = re.fullmatch(r"printer_notes([=!])~/(.*)/", term)
        if pattern:
            is_met = bool(re.fullmatch(pattern[2], notes, re.DOTALL)) == (pattern[1] == "=")
        else:
            is_met = float(term.removeprefix("nozzle_diameter[0]==")) == nozzles(printer)[0]
        if not is_met:
            return False
    return True


def nozzles(printer):
    return [float(number) for number in re.findall(r"[\d.]+", str(printer["nozzle_diameter"]))]


def points(value):
    pairs = re.findall(r"([-\d.e]+)x([-\d.e]+)", str(value))
    return [(float(x), float(y)) for x, y in pairs]


def usable_bed(printer):
    """Less what any nozzle cannot reach, and the excluded boxes, which are four points each."""
    bed = shapely.Polygon(points(printer["printable_area"]))
    for reach in printer.get("extruder_printable_area", []):
        bed &= shapely.Polygon(points(reach))
    barred = points(printer.get("bed_exclude_area"))
    for first in range(0, len(barred) - 3, 4):
        bed -= shapely.MultiPoint(barred[first : first + 4]).envelope
    return bed


def bed_temperature(slicer, filament, bed_type):
    """None where the filament leaves it to the program. It fails for a bed that is not offered."""
    keys = {"High Temp Plate": "hot", "Textured PEI Plate": "textured"}
    if slicer == "creality":
        keys |= {"Epoxy Resin Plate": "epoxy_resin", "Customized Plate": "customized"}
    else:
        keys |= {"Cool Plate": "cool", "Engineering Plate": "eng", "Supertack Plate": "supertack"}
    value = filament.get(f"{keys[bed_type]}_plate_temp")
    return value[0] if isinstance(value, list) else value


def check_presets(slicer, loaded, side=20):
    """The three presets exist and suit each other, and the tiles are on that printer's bed."""
    project = loaded.project
    printer = system_presets(slicer, "machine")[project["printer_settings_id"]]
    process = system_presets(slicer, "process")[project["print_settings_id"]]
    filament = system_presets(slicer, "filament")[project["filament_settings_id"][0]]
    assert loaded.application.startswith("QIDIStudio-02." if slicer == "qidi" else "BambuStudio-")
    assert suits(process, printer)
    assert bed_temperature(slicer, filament, project["curr_bed_type"]) != "0"
    assert suits(filament, printer)
    assert "PLA" in str(filament.get("filament_type", "PLA"))
    assert project["printer_model"] == printer["printer_model"]
    assert nozzles(project) == nozzles(printer)
    assert project["inherits_group"] == [""] * len(project["inherits_group"])
    assert float(project["printable_height"]) == float("".join(printer["printable_height"]))
    outline = shapely.Polygon(points(printer["printable_area"]))
    assert outline.hausdorff_distance(shapely.Polygon(points(project["printable_area"]))) < 0.01

    tiles = shapely.MultiPoint(loaded.centres).buffer(side / 2, cap_style="square")
    assert usable_bed(printer).covers(tiles)
    barred = points((printer | loaded.kept(-1)).get("bed_exclude_area"))
    if len(barred) > 2:  # OrcaSlicer 2.3.1 also reads them as one polygon
        assert not shapely.make_valid(shapely.Polygon(barred)).intersects(tiles)
    return printer


def check_against_profiles(slicer, loaded, side=20):
    """As `check_presets`, and it stops. Gives the printer preset, and the G-code of the stop."""
    printer = check_presets(slicer, loaded, side)
    project = loaded.project
    [(kind, height, gcode)] = loaded.events
    layer = float(project["layer_height"])
    first = float(project["initial_layer_print_height"])
    top = first + layer * (
        round((3.95 - first) / layer) + 1
    )  # of one layer of marks on a body of 3.95 mm
    assert top - layer / 2 < height < top
    stop = {"1": printer.get("machine_pause_gcode", ""), "4": gcode}[kind]
    assert re.search(r"^[A-Z]", stop, re.MULTILINE)
    return printer, stop
