"""Printers, and each slicer's files. Orca and Bambu Studio are not run: their loaders' rules are."""

import json
import re
from xml.etree import ElementTree

import prusa
import pytest
import shapely
from support import bodies, cli, each, members, rules, strict_model

from tentiles import Design
from tentiles.pipeline.files import profile_files
from tentiles.pipeline.plan import make_plan
from tentiles.printers.listed import PRINTERS

SETTINGS = {"layer_height": "0.15", "sparse_infill_density": "15%", "enable_support": "0"}
PROJECTS = [("bambu", name) for name in PRINTERS if name.startswith("bambu")]
PROJECTS += [("orca", name) for name in ("bambu-p1s", "ender-3", "ender-3-v3-se", "creality-k1")]


def test_printers_lists_them_all():
    names = "generic prusa-mk3s prusa-mk4s prusa-mini prusa-core-one prusa-xl bambu-a1-mini bambu-a1 bambu-p1s"
    names += " bambu-x1c ender-3 ender-3-v3-se creality-k1 neptune-4 voron-2.4"
    assert [line.split()[0] for line in cli("printers").stdout.splitlines()[1:]] == names.split()


def footprint(plate):
    return shapely.union_all([shapely.box(*own.footprint) for own in plate.placements])


@pytest.mark.parametrize("name", PRINTERS)
def test_plates_are_centred_and_full_ones_keep_clear(name):
    printer = PRINTERS[name]
    assert footprint(make_plan(Design(printer=name)).plates[0]).centroid.coords[0] == pytest.approx(
        printer.bed.area.centre
    )
    for style in ("raised", "inlay"):
        full = make_plan(
            Design().replace(printer=name, values="1:400", margin=0, style=style)
        ).plates[0]
        assert shapely.box(*printer.bed.area).covers(footprint(full))
        assert footprint(full).area > 0.45 * printer.bed.size[0] * printer.bed.size[1]
        assert (full.tower is not None) == (style == "inlay")
        for area in filter(None, (*printer.bed.excluded, *printer.bed.purge_lines, full.tower)):
            assert shapely.box(*area).distance(footprint(full)) >= 1.99


def test_a_printer_of_ones_own(built):
    folder = built(bed="120x100", excluded="50-70x40-60", change_gcode="M0", slicer="prusa")
    tiles = [
        shapely.box(*tile.bounds[:, :2].ravel())
        for stl in folder.glob("plates/black*.stl")
        for tile in bodies(stl)
    ]
    assert len(tiles) == 15
    assert not any(tile.intersects(shapely.box(50, 40, 70, 60)) for tile in tiles)
    text = prusa.sliced(next(folder.glob("plates/black*.3mf"))).text
    assert {line.z for line in prusa.Toolpaths(text, "M0").after_change} == {4.1}
    assert prusa.Toolpaths(text).changes == 0


@pytest.mark.parametrize("slicer", ["prusa", "orca", "bambu", "cura"])
@pytest.mark.parametrize(
    "changes", [{}, {"printer": "bambu-x1c"}, {"printer": "bambu-a1", "multi_material": True}]
)
def test_every_dialect_passes_lib3mf_strictly_and_the_validator(built, slicer, changes):
    folder = built(slicer=slicer, values="1:2,2:1", players="red", **changes)
    for path in folder.rglob("*.3mf"):
        assert all(
            mesh.IsManifoldAndOriented()
            for mesh in each(strict_model(path).GetMeshObjects(), "GetCurrentMeshObject")
        )
    assert strict_model(folder / "plates/red.3mf").GetBuildItems().Count() == 3
    assert rules(folder) == set()


def entries(node):
    return {entry.get("key"): entry.get("value") for entry in node.findall("metadata")}


def load_as_orca(path):
    """What both loaders take from a file. It fails where they would fail, crash or use default G-code."""
    inside = members(path)
    model = ElementTree.fromstring(inside["3D/3dmodel.model"])
    metadata = {entry.get("name"): entry.text for entry in model.findall("{*}metadata")}
    config = ElementTree.fromstring(inside["Metadata/model_settings.config"])
    assert "PrusaSlicer" not in str(metadata)  # it would be classed as that program's
    items = [item.get("objectid") for item in model.findall("{*}build/{*}item")]
    assert items == [found.get("id") for found in config.findall("object")]
    assert len(set(items)) == len(items)
    for found in config.findall("object"):
        components = model.findall(f".//{{*}}object[@id='{found.get('id')}']//{{*}}component")
        assert [part.get("id") for part in found.findall("part")] == [
            c.get("objectid") for c in components
        ]
        assert {part.get("subtype") for part in found.findall("part")} == {"normal_part"}
        assert entries(found).items() >= (SETTINGS | {"extruder": "1"}).items()
    extruders = {
        tuple(entries(part)["extruder"] for part in found.findall("part"))
        for found in config.findall("object")
    }
    if not re.fullmatch(r"BambuStudio-\d\d(\.\d\d){3}", metadata["Application"]):
        assert (
            not {"Metadata/project_settings.config", "Metadata/custom_gcode_per_layer.xml"}
            & inside.keys()
        )
        return None, [], extruders

    project = json.loads(inside["Metadata/project_settings.config"])
    count = len(project["filament_colour"])
    assert all(
        isinstance(v, str)
        for value in project.values()
        for v in (value if isinstance(value, list) else [value])
    )
    for key in (
        "filament_settings_id",
        "filament_diameter",
        "filament_extruder_variant",
        "filament_self_index",
    ):
        assert len(project[key]) == count
    assert all(
        project[key]
        for key in ("printer_settings_id", "print_settings_id", "printer_model", "nozzle_diameter")
    )
    assert project["curr_bed_type"] != "Cool Plate"
    assert project["inherits_group"] == [""] * (count + 2)
    process, *others = project["different_settings_to_system"]
    assert others == [""] * (count + 1)  # so the printer, with its start G-code, is the system's
    assert not [key for key in project if key.endswith("gcode")]
    assert max(int(n) for parts in extruders for n in parts) <= count
    [plate] = config.findall("plate")
    assert entries(plate)["plater_id"] == "1"
    assert entries(plate)["thumbnail_file"] in inside
    assert [
        (entries(i)["object_id"], entries(i)["instance_id"])
        for i in plate.findall("model_instance")
    ] == [(i, "0") for i in items]
    events = ElementTree.fromstring(
        inside.get("Metadata/custom_gcode_per_layer.xml", "<none/>")
    ).findall("plate/layer")
    assert all(
        {"top_z", "type", "extruder", "color", "extra"} <= set(event.keys()) for event in events
    )
    kept = {key: project[key] for key in process.split(";")}  # a key that is not listed is reset
    return (
        project | {"kept": kept},
        [(e.get("type"), float(e.get("top_z")), e.get("extra")) for e in events],
        extruders,
    )


@pytest.mark.parametrize(("slicer", "printer"), PROJECTS)
def test_a_project_has_the_settings_and_a_pause(built, slicer, printer):
    project, events, _ = load_as_orca(
        built(slicer=slicer, printer=printer, sample=True) / "plates/sample.3mf"
    )
    assert project["kept"].items() >= (SETTINGS | {"initial_layer_print_height": "0.2"}).items()
    assert events == [("1", 4.1, "")]


def test_a_project_takes_the_users_command(built):
    assert load_as_orca(built(printer="creality-k1", change_gcode="M600") / "plates/black.3mf")[
        1
    ] == [("4", 4.1, "M600")]


def test_an_ams_project_has_two_filaments_and_no_pause(built):
    project, events, extruders = load_as_orca(
        built(printer="bambu-a1", style="inlay") / "plates/black.3mf"
    )
    assert (project["filament_colour"], events, extruders) == (
        ["#000000", "#FFFFFF"],
        [],
        {("1", "2")},
    )
    assert (project["wipe_tower_x"], project["wipe_tower_y"]) == (["187"], ["202"])


@pytest.mark.parametrize(
    "changes",
    [
        {"slicer": "orca"},
        {"printer": "voron-2.4"},
        {"printer": "prusa-mk4s", "slicer": "orca"},
        {"printer": "ender-3", "slicer": "bambu"},
        {"printer": "bambu-a1", "nozzle": 0.6},
        {"printer": "bambu-a1", "bed": "200x200"},
    ],
)
def test_without_a_sure_preset_the_file_is_safe_and_the_card_gives_the_step(built, changes):
    folder = built(sample=True, **changes)
    assert load_as_orca(folder / "plates/sample.3mf")[:2] == (None, [])
    assert re.search(
        r"holds no pause, so add it.*layer \*\*27\*\* \(4.1 mm\)", (folder / "PRINT.md").read_text()
    )


def test_process_presets_meet_the_import_rules():
    presets = {
        name: json.loads(data)
        for name, data in profile_files(Design()).items()
        if name.endswith(".json")
    }
    assert {
        "orcaslicer-generic.json",
        "orcaslicer-voron-2.4.json",
        "bambustudio-bambu-a1.json",
    } <= presets.keys()
    assert presets["bambustudio-bambu-p1s.json"]["inherits"] == "0.20mm Standard @BBL X1C"
    for preset in presets.values():
        assert re.fullmatch(r"\d+(\.\d+){2,3}", preset["version"])
        assert "printer_settings_id" not in preset
        assert preset["print_settings_id"] == preset["name"] != preset["inherits"]
        assert preset.items() >= SETTINGS.items()


def test_the_bundle_is_one_print_preset_that_prusaslicer_accepts(built, tmp_path):
    _, header, body = (
        (built() / "profiles/prusaslicer-bundle.ini")
        .read_text()
        .partition("[print:tentiles 0.15mm]\n")
    )
    assert header
    assert "[" not in body
    (tmp_path / "preset.ini").write_text(body)
    text = prusa.sliced(
        built() / "tiles/black-1.stl", [tmp_path / "preset.ini"], layer_height=0.3
    ).text
    assert all(f"; {line}\n" in text for line in body.splitlines())
    assert (
        not {line.split(" = ")[0] for line in body.splitlines()}
        & prusa.preset(prusa.MK3S[0]).keys()
    )


def test_profile_writes_them_alone_and_keeps_what_it_replaces(tmp_path):
    assert cli(
        "profile", "--slicer", "cura", "--printer", "ender-3", cwd=tmp_path
    ).stdout.split() == ["profiles/tentiles-creality.curaprofile"]
    (tmp_path / "profiles/prusaslicer.ini").write_text("mine")
    cli("profile", "--infill", "30", cwd=tmp_path)
    assert "fill_density = 30%" in (tmp_path / "profiles/prusaslicer.ini").read_text()
    assert (tmp_path / "profiles/prusaslicer.ini.bak").read_text() == "mine"
