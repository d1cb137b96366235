"""`tentiles slice`, with the real PrusaSlicer."""

import math
import re
import shutil
import sys

import prusa
import pytest
import shapely
import trimesh
from support import cli, members, resign, rules, section, snapshot, write_zip

import tentiles


def gcode(folder, name, change="M600"):
    return prusa.Toolpaths((folder / f"gcode/{name}.gcode").read_text(), change)


@pytest.mark.parametrize(
    ("printer", "model", "middle"),
    [("prusa-mk3s", "MK3S", (125, 105)), ("prusa-mini", "MINI", (90, 90))],
)
def test_the_default_set_goes_to_gcode_with_the_makers_presets(
    copied, prusaslicer, printer, model, middle
):
    folder = copied()
    run = cli("slice", folder, *prusaslicer.flags, "--printer", printer)
    assert run.returncode == 0
    for name in ("black", "white"):
        paths = gcode(folder, name)
        assert f'M862.3 P "{model}"' in paths.text  # from the maker's start G-code
        assert (paths.changes, paths.steps, {line.z for line in paths.after_change}) == (
            1,
            {0.15},
            {4.1},
        )
        assert prusa.plastic(paths.after_change).envelope.centroid.coords[0] == pytest.approx(
            middle, abs=0.1
        )
        said = re.search(
            rf"{name}.gcode: (\d) h (\d+) min, ([\d.]+) g; change the filament after (\d) h (\d+)",
            run.stdout,
        )
        hours, minutes, grams, change_hours, change_minutes = map(float, said.groups())
        assert (60 * hours + minutes, grams) == (paths.minutes, pytest.approx(16.5, abs=1))
        assert 1 <= paths.minutes - (60 * change_hours + change_minutes) <= 8
    assert rules(folder) == set()
    tentiles.build(tentiles.Design(sample=True), folder)
    assert not (folder / "gcode").exists()  # stale G-code would print the old design


@pytest.mark.parametrize(
    ("at_build", "at_slice"), [({"change_gcode": "M0"}, []), ({}, ["--change-gcode", "m0"])]
)
def test_an_ender_3_gets_the_users_own_command(copied, prusaslicer, at_build, at_slice):
    folder = copied(printer="ender-3", sample=True, **at_build)
    assert "change the filament after" in cli("slice", folder, *prusaslicer.flags, *at_slice).stdout
    paths = gcode(folder, "sample", "M0")
    assert (paths.changes, {line.z for line in paths.after_change}) == (1, {4.1})
    assert "; printer_model = ENDER3\n" in paths.text
    assert not re.search(r"^(M600|M25|M73)\b", paths.text, re.M)


@pytest.mark.parametrize(
    "changes", [{"style": "inlay"}, {"multi_material": True, "slicer": "orca", "sample": True}]
)
def test_only_the_marks_use_the_second_tool(copied, prusaslicer, changes):
    folder = copied(printer="prusa-mk3s", players="black", mark_layers=2, **changes)
    assert cli("slice", folder, *prusaslicer.flags).returncode == 0
    stl = next(folder.glob("plates/*-marks.stl"))
    paths, marks = (
        gcode(folder, stl.name.removesuffix("-marks.stl")),
        section(trimesh.load_mesh(stl), 4.1),
    )
    second = [line for line in paths.lines if line.tool == 1]
    assert (paths.changes, {line.z for line in second}) == (0, {4.1, 4.25})
    assert prusa.plastic(second).symmetric_difference(marks).area < 0.06 * marks.area
    assert (
        prusa.plastic([line for line in paths.lines if line.tool != 1 and line.z > 4])
        .intersection(marks)
        .area
        < 0.03 * marks.area
    )
    x0, x1, y0, y1 = map(
        float,
        re.search(
            r"X (\S+) to (\S+), Y (\S+) to (\S+) mm", (folder / "PRINT.md").read_text()
        ).groups(),
    )
    tower = shapely.multilinestrings(
        [line.points for line in paths.all_lines if line.kind == "Wipe tower"]
    )
    assert shapely.box(x0, y0, x1, y1).buffer(4).covers(tower)


@pytest.mark.parametrize("block", ["M300\nM600", "G91\nG1 Z10\nG90\nM600\nG91\nG1 Z-10\nG90"])
def test_a_change_of_several_lines_counts_once(copied, prusaslicer, block):
    folder = copied(printer="prusa-mk3s", sample=True, change_gcode=block)
    assert cli("slice", folder, *prusaslicer.flags).returncode == 0
    assert block in re.sub(r"M73 .*\n", "", gcode(folder, "sample").text)  # the slicer's clock
    assert "The pause is `M600`" in (folder / "PRINT.md").read_text()


def test_a_voron_gets_its_own_presets(copied, prusaslicer):
    folder = copied(printer="voron-2.4", sample=True)
    assert "mm 0.4nozzle V2" in cli("slice", folder, *prusaslicer.flags).stdout
    assert {line.z for line in gcode(folder, "sample", "PAUSE").after_change} == {4.1}


def test_the_users_exported_config_is_used(copied, prusaslicer, tmp_path):
    folder = copied(printer="bambu-a1", sample=True)
    config = prusaslicer.write_config(
        tmp_path / "mine.ini", start_gcode="G28 ; my own", layer_height=0.3, complete_objects=1
    )
    run = cli("slice", folder, *prusaslicer.flags, "--config", config)
    assert "'M400 U1', which does not stop this firmware" in run.stderr  # the config is an MK3S's
    paths = gcode(folder, "sample")
    assert "G28 ; my own\n" in paths.text
    assert (paths.steps, {line.z for line in paths.after_change}) == ({0.15}, {4.1})


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("changes", "marks_at", "said"),
    [
        ({"z_offset": 0.05}, 4.15, ""),
        ({"z_offset": -0.05}, 4.05, ""),
        ({"post_process": "/bin/false"}, 4.1, "does not run your post-processing script"),
        ({"filament_shrinkage_compensation_z": "5%"}, 4.1, "compensation_z is left out"),
        ({"end_gcode": "M0"}, 4.1, "also stops for 'M0', in your start or end G-code"),
        ({"scarf_seam_placement": "everywhere", "scarf_seam_only_on_smooth": 0}, 4.1, ""),
    ],
)
def test_a_config_with_a_harmless_habit_gives_gcode(built, tmp_path, changes, marks_at, said):
    folder = shutil.copytree(built(sample=True), tmp_path / "mine; [new]")
    config = prusa.NEW.write_config(tmp_path / "c.ini", **changes)
    run = cli("slice", folder, *prusa.NEW.flags, "--config", config)
    assert (run.returncode, said in run.stderr) == (0, True), run.stderr
    assert max(line.z for line in gcode(folder, "sample").after_change) == marks_at


def test_the_first_stroke_after_a_change_is_fed_rightly(copied, prusaslicer, tmp_path):
    """As with PrusaSlicer's own Sovol SV01, whose priming move is meant for relative extrusion."""
    folder = copied(sample=True)
    absolute = {"use_relative_e_distances": 0, "start_gcode": "G28", "before_layer_gcode": ""}
    absolute["color_change_gcode"] = "M600\\nG1 E0.4 F1500"
    config = prusaslicer.write_config(tmp_path / "c.ini", **absolute)
    assert cli("slice", folder, *prusaslicer.flags, "--config", config).returncode == 0
    first = gcode(folder, "sample").after_change[0]
    assert first.filament / math.dist(*first.points) == pytest.approx(0.027, rel=0.3)


@pytest.mark.slicer
def test_a_bambus_plates_are_sent_to_bambu_studio(copied):
    said = refused(copied(sample=True, printer="bambu-a1"), status=2)
    assert "Slice these plates in Bambu Studio" in said


def refused(folder, *flags, status, env=None):
    before = snapshot(folder)
    run = cli("slice", folder, *flags, env=env)
    assert (run.returncode, snapshot(folder)) == (status, before)
    return run.stderr


@pytest.mark.slicer
@pytest.mark.parametrize("flags", [[], ["--printer", "bambu-a1"], ["--printer", "neptune-4"]])
def test_start_gcode_is_never_invented(copied, flags):
    assert "Export Config" in refused(copied(sample=True), *flags, status=2)


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        ({"start_gcode": ""}, 2, "no start_gcode"),
        ({"nozzle_diameter": 0.6}, 2, "0.6 mm nozzle"),
        ({"bed_shape": "0x0,15x0,15x15,0x15"}, 2, "does not fit"),
        ({"layer_gcode": "G92 E0\\n{if layer_num == 5}M600{endif}"}, 1, "2 filament changes"),
        ({"layer_gcode": "G92 E0\\n{if layer_num == 5}M601{endif}"}, 1, "also stops with 'M601'"),
        ({"color_change_gcode": "; nothing"}, 1, "stops no such printer"),
        ({"color_change_gcode": "M104 S215"}, 1, "'M104 S215', which stops no such printer"),
        ({"start_gcode": "G28\\nM83\\nG1 Y105 Z0.2\\nG1 X240 E20"}, 1, "a purge line through"),
        ({"start_gcode": "{no_such_name}"}, 1, "start_gcode Parsing error at line 1"),
    ],
)
def test_a_config_that_would_print_wrong_is_refused(copied, tmp_path, changes, status, said):
    assert said in refused(
        copied(sample=True),
        "--config",
        prusa.write_config(tmp_path / "c.ini", **changes),
        status=status,
    )


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("changes", "old", "new", "said"),
    [
        ({}, b'print_z="4.027"', b'print_z="3.95"', "changes colour above 3.8 mm"),
        (
            {"style": "inlay"},
            b'key="extruder" value="2"',
            b'key="extruder" value="1"',
            "never uses the second tool",
        ),
        (
            {"style": "inlay"},
            b'key="extruder" value="1"',
            b'key="extruder" value="2"',
            "second tool on the body",
        ),
    ],
)
def test_wrong_colours_in_the_gcode_are_caught(copied, changes, old, new, said):
    folder = copied(printer="prusa-mk3s", sample=True, **changes)
    plate = folder / "plates/sample.3mf"
    write_zip(plate, {name: data.replace(old, new) for name, data in members(plate).items()})
    assert "has changed since the build" in refused(folder, status=1)
    resign(folder)
    assert said in refused(folder, status=1)


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("print('out of memory'); exit(3)", "exit status 3.*out of memory"),
        ("pass", "failed"),
        ("import time; time.sleep(300)", "did not finish in 2 s"),
    ],
)
def test_a_failing_or_hanging_slicer(copied, tmp_path, script, said):
    (tmp_path / "slicer").write_text(f"#!{sys.executable}\n{script}")
    (tmp_path / "slicer").chmod(0o755)
    flags = [
        "--prusa-slicer",
        tmp_path / "slicer",
        "--timeout",
        "2",
        "--config",
        prusa.write_config(tmp_path / "c.ini"),
    ]
    assert re.search(said, refused(copied(sample=True), *flags, status=1))


def test_a_missing_slicer(copied):
    assert "PrusaSlicer was not found. Install it" in refused(
        copied(sample=True), status=1, env={"PATH": ""}
    )


@pytest.mark.slicer
@pytest.mark.parametrize("changes", [{"multi_material": True}, {"style": "inlay"}])
def test_a_plate_of_one_colour_needs_no_second_filament(copied, changes):
    folder = copied(game="solitaire", sample=True, printer="prusa-mini", **changes)
    assert cli("slice", folder).returncode == 0
    assert {line.tool for line in gcode(folder, "sample").lines} == {0}
