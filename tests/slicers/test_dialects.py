"""Listed printers, and each slicer's files."""

import json
import re
import zipfile

import orca
import prusa
import pytest
import shapely
from homes import SHARED, needs_shared
from orca import SETTINGS
from support import bodies, cli, each, plan_of, rules, strict_model

from tentiles import Design
from tentiles.design.printer import settings_of
from tentiles.output.files import profile_files
from tentiles.plates.printer import PRINTERS


def footprint(plate):
    return shapely.union_all([shapely.box(*own.footprint) for own in plate.placements])


@pytest.mark.parametrize("name", PRINTERS)
def test_plates_are_centred_and_full_ones_keep_clear(name):
    printer = PRINTERS[name]
    assert footprint(plan_of(Design(printer=name)).plates[0]).centroid.coords[0] == pytest.approx(
        printer.bed.area.centre
    )
    for style in ("raised", "inlay"):
        full = plan_of(
            Design().replace(
                printer=name,
                values="1:2000",
                players="red",
                margin=0,
                style=style,
                spools="several",
                multi_material=style == "inlay",
            )
        ).plates[0]
        assert shapely.box(*printer.bed.area).covers(footprint(full))
        assert footprint(full).area > 0.45 * printer.bed.size[0] * printer.bed.size[1]
        assert (full.tower is not None) == (style == "inlay")
        for area in filter(None, (*printer.bed.excluded, *printer.bed.purge_lines, full.tower)):
            assert shapely.box(*area).distance(footprint(full)) >= 1.99


@pytest.mark.slicer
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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("slicer", "printer", "event"),
    [
        ("bambu", "bambu-a1", ("1", 4.09, "")),
        ("bambu", "bambu-h2d", ("1", 4.09, "")),
        ("orca", "creality-k1", ("1", 4.09, "")),
        ("orca", "ender-3", ("4", 4.09, "M600")),  # its preset's M25 does not park
        ("orca", "sovol-sv06", ("4", 4.09, "M600")),  # its firmware lacks its preset's M601
    ],
)
def test_a_project_has_the_settings_and_a_pause(built, slicer, printer, event):
    folder = built(slicer=slicer, printer=printer, sample=True, multi_material=False)
    loaded = orca.load(folder / "plates/sample.3mf")
    assert loaded.kept(0).items() >= (SETTINGS | {"initial_layer_print_height": "0.2"}).items()
    assert loaded.kept(1) == loaded.kept(-1) == {}  # so the start G-code is the maker's
    assert loaded.project["curr_bed_type"] != "Cool Plate"
    assert loaded.events == [event]


@needs_shared
def test_a_project_has_the_layout_of_one_that_sliced_right(built):
    folder = built(printer="bambu-h2d", sample=True, multi_material=False)
    ours = orca.load(folder / "plates/sample.3mf")
    with zipfile.ZipFile(SHARED / "projects/bambu-h2d.3mf") as file:
        theirs = json.loads(file.read(orca.PROJECT))
    del theirs["different_settings_to_system"]
    assert ours.project.items() >= theirs.items()


def test_a_project_takes_the_users_command(built):
    folder = built(printer="creality-k1", change_gcode="M600", sample=True)
    assert orca.load(folder / "plates/sample.3mf").events == [("4", 4.09, "M600")]


@pytest.mark.parametrize(
    ("slicer", "printer", "multiplier", "volumes"),
    [
        ("bambu", "bambu-a1", ["1"], 4),
        ("orca", "bambu-a1", "1", 4),
        ("bambu", "bambu-h2d", ["1", "1"], 8),
    ],
)
def test_an_ams_project_has_two_filaments_and_no_pause(built, slicer, printer, multiplier, volumes):
    folder = built(printer=printer, slicer=slicer, style="inlay", sample=True)
    loaded = orca.load(folder / "plates/sample.3mf")
    project = loaded.project
    assert project["filament_colour"] == ["#000000", "#FFFFFF"]
    assert loaded.events == []
    assert loaded.extruders == {("1", "2")}
    assert project["flush_multiplier"] == multiplier
    assert len(project["flush_volumes_matrix"]) == volumes
    corner = shapely.Point(float(project["wipe_tower_x"][0]), float(project["wipe_tower_y"][0]))
    assert shapely.box(*PRINTERS[printer].bed.area).contains(corner)
    assert corner.distance(shapely.MultiPoint(loaded.centres)) > 20


@pytest.mark.parametrize(
    "changes",
    [
        {"slicer": "orca"},
        {"printer": "ender-3", "slicer": "bambu"},
        {"printer": "bambu-a1", "nozzle": 0.6},
        {"printer": "bambu-a1", "bed": "200x200"},
    ],
)
def test_without_a_sure_preset_the_file_is_safe_and_the_card_gives_the_step(built, changes):
    folder = built(sample=True, **changes)
    assert orca.load(folder / "plates/sample.3mf").project is None
    card = (folder / "PRINT.md").read_text()
    assert re.search(r"holds no pause, so add it.*layer 27 \(4.1 mm\)", card)


def test_process_presets_meet_the_import_rules():
    presets = {
        name: json.loads(data)
        for name, data in profile_files(settings_of(Design())).items()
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


@pytest.mark.slicer
def test_the_bundle_is_one_print_preset_that_prusaslicer_accepts(built, tmp_path):
    _, header, body = (
        (built() / "profiles/prusaslicer-bundle.ini")
        .read_text()
        .partition("[print:tentiles 0.15mm]\n")
    )
    assert header
    assert "[" not in body
    (tmp_path / "preset.ini").write_text(body)
    text = prusa.NEW.sliced(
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


@pytest.mark.parametrize("slicer", ["prusa", "orca", "bambu", "cura"])
@pytest.mark.parametrize("changes", [{"bed": "300x300"}, {"printer": "ender-3"}], ids=str)
def test_the_first_steps_say_what_to_look_for_and_each_named_file_is_there(built, slicer, changes):
    folder = built(slicer=slicer, sample=True, **changes)
    card = (folder / "PRINT.md").read_text()
    assert re.search(r"^[12]\. .*(layer slider must show|preview shows none)", card, re.MULTILINE)
    named = re.findall(r"(?:profiles|plates)/[\w.-]+\w", card)
    assert len(named) > 1
    assert [name for name in named if not (folder / name).exists()] == []
