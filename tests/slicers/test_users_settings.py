"""Small likenesses of the settings that real users have, each of which once went wrong."""

import json
import re
import shutil
import subprocess

import homes
import orca
import prusa
import pytest
from homes import edit_json, needs_shared
from support import ROOT, cli, members, plan_of

import tentiles
from tentiles import Design, DesignError
from tentiles.design.parameters import origin_of
from tentiles.design.printer import printer_of

pytestmark = needs_shared
CASES = ROOT.parent / "shared/cases/settings"
A1 = "Bambu Lab A1 0.4 nozzle"
home = pytest.fixture(homes.move_home, name="home")


@pytest.fixture
def settings(home):
    def install(case):
        shutil.copytree(CASES / case, home / ".config", copy_function=shutil.copyfile)
        [folder] = (home / ".config").iterdir()
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755)
        return folder

    return install


def build(out, **changes):
    return tentiles.build(
        Design().replace(**{"printer": "installed", "sample": True} | changes), out
    )


def sliced(folder, slicer):
    run = cli("slice", folder, *slicer.flags)
    assert run.returncode == 0, run.stderr
    return (folder / "gcode/sample.gcode").read_text()


def test_bambus_pause_is_replaced_on_marlin_with_a_notice(settings, tmp_path):
    settings("bambu-pause-on-marlin")
    result = build(tmp_path / "out")
    assert orca.load(result.folder / "plates/sample.3mf").events == [("4", 4.09, "M600")]
    assert any("'M400 U1', which does not stop" in notice for notice in result.notices)


def test_a_stored_record_with_a_pause_that_does_not_stop_is_put_right():
    design = tentiles.load_design(ROOT / "tests/stored/release-1.1.0/installed-orca/design.toml")
    assert origin_of(design).record.change_gcode == "M400 U1"
    assert printer_of(design).change_gcode == "M600"


@pytest.mark.slicer
def test_a_hosts_pause_is_kept_with_a_notice(settings, tmp_path):
    settings("host-pause")
    result = build(tmp_path / "out")
    assert any("'@pause', and tentiles cannot know" in notice for notice in result.notices)
    paths = prusa.Toolpaths(sliced(result.folder, prusa.NEW), "@pause")
    assert (paths.changes, {line.z for line in paths.after_change}) == (1, {4.1})


def test_a_pause_that_the_firmware_ignores_gets_a_notice(tmp_path):
    notices = build(tmp_path, printer="ender-3", change_gcode="M601").notices
    assert any("does not stop for M601" in notice for notice in notices)


def test_a_generic_filament_has_the_parent_that_orcaslicer_takes(settings, tmp_path):
    settings("merged-generic-parent")
    loaded = orca.load(build(tmp_path / "out").folder / "plates/sample.3mf")
    assert loaded.project["inherits_group"][1] == "Generic PLA @System"
    assert loaded.kept(1)["nozzle_temperature"] == ["208"]


@pytest.mark.slicer
def test_a_short_preset_builds_and_slices(settings, tmp_path):
    settings("short-preset")
    assert "\nM600\n" in sliced(build(tmp_path / "out").folder, prusa.NEW)


@pytest.mark.parametrize(
    ("case", "notes", "name"),
    [
        ("empty-filament-notes", '""', "Red"),
        ("empty-filament-notes", "HOT", 'PLA 12" spool'),
        ("notes-as-arguments", '"SOAK=5"', "Red; dry"),
        ("notes-as-arguments", '"SOAK=5\\nFAST"', "Red"),
    ],
)
def test_slice_gives_the_start_gcode_that_prusaslicer_writes(
    settings, tmp_path, prusaslicer, case, notes, name
):
    folder = settings(case)
    filament = (folder / "filament/Red.ini").rename(tmp_path / "filament.ini")
    filament.write_text(f"filament_type = PLA\ntemperature = 205\nfilament_notes = {notes}\n")
    shutil.copy(filament, folder / f"filament/{name}.ini")
    main_file = folder / "PrusaSlicer.ini"
    main_file.write_text(main_file.read_text().replace("= Red", f"= {name}"))
    out = build(tmp_path / "out").folder
    command = [prusaslicer.path, "-g", out / "plates/sample.stl", "-o", tmp_path / "theirs.gcode"]
    command += ["--load", folder / "printer/Shed.ini", "--load", filament]
    subprocess.run(command, check=True, capture_output=True)
    start = re.compile(r"^G28\n.*?^G21", re.MULTILINE | re.DOTALL)
    ours = sliced(out, prusaslicer)
    assert start.search(ours)[0] == start.search((tmp_path / "theirs.gcode").read_text())[0]
    assert "; filament_notes = \n" in ours


def own_a1(home, kind, parent, **changes):
    folder = homes.add_orca(home / ".config", vendors=["BBL"])
    edit_json(folder / f"user/default/{kind}/Mine.json", inherits=parent, **changes)
    chosen = {"machine": A1} | {kind: "Mine"}
    edit_json(folder / "OrcaSlicer.conf", presets=chosen, orca_presets=[chosen])


@pytest.mark.parametrize(("thickness", "is_by_object"), [(4, True), (15, False)])
def test_nothing_is_printed_by_object_that_the_gantry_can_hit(home, thickness, is_by_object):
    own_a1(home, "machine", A1, extruder_clearance_height_to_rod="10")
    design = Design(printer="installed").replace(one_job=True, values="1:2", thickness=thickness)
    [plate] = plan_of(design).plates
    assert plate.is_by_object == is_by_object


def test_a_filament_that_stretches_the_tiles_is_overridden_and_named(home, tmp_path):
    key = "filament_shrinkage_compensation_z"
    own_a1(home, "filament", "Generic PLA @BBL A1", **{key: ["99%"]})
    result = build(tmp_path / "out", thickness=8)
    assert orca.load(result.folder / "plates/sample.3mf").kept(1)[key] == ["100%"]
    assert any(f"{key} = 99%" in notice for notice in result.notices)


def test_the_layers_are_those_that_the_preset_allows(home, tmp_path):
    homes.add_orca(home / ".config", "bambu")
    name = "Bambu Lab A1 mini 0.2 nozzle"
    result = build(tmp_path / "out", printer=name)
    project = json.loads(members(result.folder / "plates/sample.3mf")[orca.PROJECT])
    assert float(project["layer_height"]) == float(project["initial_layer_print_height"]) == 0.14
    assert any("allows layers of 0.04 to 0.14 mm" in notice for notice in result.notices)
    asked = build(tmp_path / "asked", printer=name, layer_height=0.15)
    assert (
        json.loads((asked.folder / "manifest.json").read_text())["settings"]["layer_height"] == 0.15
    )
    assert any("allows layers of 0.04 to 0.14 mm" in notice for notice in asked.notices)


def test_a_cycle_of_parents_is_blamed_on_its_own_file(home):
    folder = homes.add_orca(home / ".config")
    for name, parent in {"Aa": "Ab", "Ab": "Aa", "Ya": "Yb", "Yb": "Ya"}.items():
        edit_json(folder / f"user/default/machine/{name}.json", inherits=parent)
    edit_json(folder / "OrcaSlicer.conf", presets={"machine": "Ya"})
    for printer in ("installed", "Ya"):
        with pytest.raises(DesignError, match=r"Y[ab]\.json"):
            Design(printer=printer)
